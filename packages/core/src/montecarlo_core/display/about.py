"""A game's rules and tips, as text."""

from montecarlo_core.display.values import Row
from montecarlo_core.rules.rules import Rules


def about(rules: Rules) -> tuple[Row, ...]:
    """The rules come first, then newcomers' questions, and then the tips, if any fit."""
    from montecarlo_core.coaching.tips import tips_for  # not needed for the first cards

    sections = *rules.explain(), ("Tips", "\n".join(tips_for(rules)))
    return tuple(Row(heading, text) for heading, text in sections if text)
