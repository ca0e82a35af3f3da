"""Commands that list what the plugins provide."""

import warnings
from dataclasses import dataclass, field
from itertools import chain, cycle, groupby
from typing import Annotated

import typer

import montecarlo_core as core
from montecarlo_cli.console import console, say
from montecarlo_cli.options import PLUGINS, Format, FormatOption, takes
from montecarlo_cli.request import Request
from montecarlo_cli.streams import print_json
from montecarlo_core import (
    InputError,
    PluginReport,
    PolicyError,
    Registry,
    Rules,
    Strategy,
    printable,
)
from montecarlo_core.display import Odds, about, known_odds, measure_odds, odds_in_words
from montecarlo_core.testing import check_variant

_TRIAL_GAMES = 3  # a strategy that searches would take minutes over every variant of a large plugin
_MOST_UNDECIDED = 0.05  # beyond this share, the decided deals are no guide to the others


@dataclass
class Checks:
    """Each variant's and each strategy's failure, or None, and what is only suspect."""

    variants: dict[str, str | None] = field(default_factory=dict)
    strategies: dict[str, str | None] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    @property
    def failed(self) -> bool:
        return any([*self.variants.values(), *self.strategies.values()])


@takes(PLUGINS)
def variants(
    request: Request,
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="Explain this variant's rules.")
    ] = None,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """List the variants, or explain one.

    Examples:
      montecarlo variants
      montecarlo variants weddings
    """
    registry = request.registry
    rules = None if name is None else registry.rules(name)
    if output_format is Format.JSON:
        shown = [rules] if rules else [registry.rules(each.name) for each in registry.variants]
        print_json(list(map(_facts, shown)))
    elif rules:
        _explain(rules)
    else:
        _list_variants(registry)


@takes(PLUGINS)
def plugins(
    request: Request,
    check: Annotated[
        bool,
        typer.Option(
            "--check",
            help="Try each --plugin, or else every plugin; exit 1 on a fault.",
        ),
    ] = False,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Show what each plugin gave, and any problem.

    Examples:
      montecarlo plugins
      montecarlo plugins --check --plugin my_rules.py
    """
    registry = request.registry
    reports = registry.plugins
    # The plugins that were given come last. With any of them, the others are not checked.
    first = len(reports) - len(request.plugin) if check and request.plugin else 0
    checked = [
        (plugin, check_plugin(registry, plugin) if check and index >= first else Checks())
        for index, plugin in enumerate(reports)
    ]
    if output_format is Format.JSON:
        print_json([_plugin_facts(plugin, checks) for plugin, checks in checked])
    else:
        for plugin, checks in checked[first:]:
            _show_plugin(plugin, checks)
    if check and any(plugin.problems or checks.failed for plugin, checks in checked[first:]):
        raise typer.Exit(1)


def _odds(rules: Rules) -> Odds | None:
    """A plugin's game is measured the first time. A mix is not: there are too many to wait for."""
    if (odds := known_odds(rules)) or "+" in rules.name:
        return odds
    errors = console(stderr=True)
    try:
        with errors.status(f"Measuring {rules.name}, this time only"):
            return measure_odds(rules)
    except PolicyError as error:
        errors.print(f"'{rules.name}' cannot be measured: {error}", soft_wrap=True)
        return None


def _list_variants(registry: Registry) -> None:
    families: dict[str, list[tuple[str, str, str]]] = {}
    for variant in registry.variants:
        odds = _odds(registry.rules(variant.name))
        summary = f"{variant.summary} (by {variant.author})" if variant.author else variant.summary
        row = variant.name, odds_in_words(odds, short=True) if odds else "", summary
        families.setdefault(variant.family, []).append(row)
    names, odds_texts, _ = zip(*chain(*families.values()), strict=True)
    name_width, odds_width = max(map(len, names)), max(map(len, odds_texts))
    for family, rows in families.items():
        say(family, "bold")
        for name, odds_text, summary in rows:
            say(f"  {name:{name_width}}  {odds_text:>{odds_width}}  {summary}")
    say("Winnable means with perfect play, and every card known.", "dim")


def _explain(rules: Rules) -> None:
    say(rules.title, "bold")
    if rules.variant.author:
        say(f"A game by {rules.variant.author}.")
    say(_parts(rules), "dim")
    if odds := _odds(rules):
        say(odds_in_words(odds))
    for row in about(rules):
        console().print(f"\n{row.heading}", style="bold")
        console().print(row.text)
    if rules.variant.passes:
        say("\nWhere moves are typed, Turn and Again are both 'deal'.", "dim")


def _parts(rules: Rules) -> str:
    """The names that a mix or a plugin can use."""
    variant = rules.variant
    parts = [f"{'layout' if variant.layout else 'grid'} {rules.grid}"]
    parts += [f"{part} {getattr(variant, part)}" for part in ("adjacency", "pairing", "refill")]
    return ", ".join(parts)


def _facts(rules: Rules) -> dict[str, object]:
    variant, layout = rules.variant, rules.layout
    keys = ("name", "title", "adjacency", "pairing", "refill", "auto_refill")
    facts = {key: getattr(variant, key) for key in keys}
    facts |= {"grid": f"{layout.rows}x{layout.cols}", "cards": len(variant.deck)}
    more = ("layout", "passes", "goal", "summary", "family", "stock", "turn", "overlap")
    facts |= {key: getattr(variant, key) for key in (*more, "covered", "leftover", "author")}
    odds = _odds(rules)
    is_sound = odds and odds.undecided <= _MOST_UNDECIDED * odds.deals
    return facts | {"winnable": odds.share if odds and is_sound else None}


def _plugin_facts(plugin: PluginReport, checks: Checks) -> dict[str, object]:
    return {
        "name": plugin.name,
        "provides": [{"kind": kind, "name": name} for kind, name in plugin.provides],
        "problems": plugin.problems,
        "checks": checks.variants,
        "strategy_checks": checks.strategies,
        "warnings": _warnings(plugin, checks),
    }


def _warnings(plugin: PluginReport, checks: Checks) -> list[str]:
    """Loading and checking may give the same warning."""
    return list(dict.fromkeys([*plugin.warnings, *checks.warnings]))


def check_plugin(registry: Registry, plugin: PluginReport) -> Checks:
    checks = Checks()
    own_variants = [name for kind, name in plugin.provides if kind == "variant"]
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        for name in own_variants:
            try:
                check_variant(name, registry)
                checks.variants[name] = None
            except AssertionError as error:
                checks.variants[name] = printable(error)
    checks.warnings = [printable(warning.message) for warning in caught]
    # A strategy may be written for its plugin's games alone, so others are not held against it.
    games = [registry.rules(name) for name in own_variants[:_TRIAL_GAMES]] or [registry.rules()]
    for kind, name in plugin.provides:
        if kind == "strategy":
            checks.strategies[name] = _strategy_fault(registry.strategy(name), games)
    return checks


def _strategy_fault(strategy: Strategy, games: list[Rules]) -> str | None:
    """Play a few seeds twice. Small budgets keep the built-in strategies quick."""
    for rules, seed in zip(cycle(games), range(1, _TRIAL_GAMES + 1)):
        try:
            first, second = (
                core.play_game(rules, seed, strategy, max_nodes=1000, effort=1) for _ in range(2)
            )
        except (core.RunError, InputError) as error:
            return printable(f"in '{rules.name}', {error}")
        if first != second:
            return (
                f"it played seed {seed} of '{rules.name}' in two ways; it must take all "
                "randomness from rng, and keep no state between games"
            )
    return None


def _show_plugin(plugin: PluginReport, checks: Checks) -> None:
    say(plugin.name, "bold")
    for kind, parts in groupby(plugin.provides, key=lambda part: part[0]):
        say(f"  {kind}: {', '.join(name for _, name in parts)}")
    for problem in plugin.problems:
        say(f"  problem: {problem}", "red")
    for prefix, failures in (("check", checks.variants), ("check strategy", checks.strategies)):
        for name, failure in failures.items():
            say(f"  {prefix} {name}: {failure or 'ok'}", "red" if failure else "green")
    for warning in _warnings(plugin, checks):
        say(f"  warning: {warning}", "yellow")
