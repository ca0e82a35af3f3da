"""A game's rules and tips, as text."""

from montecarlo_core.coaching.tips import tips_for
from montecarlo_core.common.phrases import Phrase, joined
from montecarlo_core.display.values import Row
from montecarlo_core.rules.rules import Rules


def about(rules: Rules) -> tuple[Row, ...]:
    """The rules come first, then newcomers' questions, and then the tips, if any fit."""
    sections = *rules.explain(), (Phrase("Tips"), joined("\n", tips_for(rules)))
    return tuple(Row(heading, text) for heading, text in sections if text)


def byline(rules: Rules) -> str:
    """It is empty unless the variant names its author."""
    author = rules.variant.author
    return author and Phrase("A game by {author}.", author=author)
