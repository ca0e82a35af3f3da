"""Commands that list what the plugins provide."""

from itertools import groupby
from typing import Annotated

import typer

from montecarlo_cli.console import console, say, table
from montecarlo_cli.options import PLUGINS, Format, FormatOption, takes
from montecarlo_cli.request import Request
from montecarlo_cli.streams import print_json
from montecarlo_core import PluginReport, Registry, Variant, printable
from montecarlo_core.testing import check_variant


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
    shown = [rules.variant] if rules else registry.variants
    if output_format is Format.JSON:
        print_json([_facts(variant) for variant in shown])
    elif rules:
        say(rules.title, "bold")
        for heading, paragraph in rules.explain():
            console().print(f"\n{heading}", style="bold")
            console().print(paragraph)
    else:
        listing = table("Name", "Grid", "Adjacency", "Pairing", "Refill", ">Cards")
        for variant in shown:
            refill = variant.refill + ("" if variant.auto_refill else ", on deal")
            parts = variant.grid, variant.adjacency, variant.pairing, refill, len(variant.deck)
            listing.add_row(variant.name, *map(str, parts))
        console().print(listing)


@takes(PLUGINS)
def plugins(
    request: Request,
    check: Annotated[
        bool, typer.Option("--check", help="Try every variant on seeded games; exit 1 on a fault.")
    ] = False,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Show what each plugin gave, and any problem.

    Examples:
      montecarlo plugins
      montecarlo plugins --check --plugin my_rules.py
    """
    registry = request.registry
    checks = [_check(registry, plugin) if check else {} for plugin in registry.plugins]
    if output_format is Format.JSON:
        print_json(list(map(_plugin_facts, registry.plugins, checks)))
    else:
        for plugin, failures in zip(registry.plugins, checks, strict=True):
            _show_plugin(plugin, failures)
    failed = any(failure for failures in checks for failure in failures.values())
    if check and (failed or any(plugin.problems for plugin in registry.plugins)):
        raise typer.Exit(1)


def _facts(variant: Variant) -> dict[str, object]:
    keys = ("name", "title", "adjacency", "pairing", "refill", "auto_refill")
    facts = {key: getattr(variant, key) for key in keys}
    return facts | {"grid": str(variant.grid), "cards": len(variant.deck)}


def _plugin_facts(plugin: PluginReport, checks: dict[str, str | None]) -> dict[str, object]:
    provides = [{"kind": kind, "name": name} for kind, name in plugin.provides]
    return {
        "name": plugin.name,
        "provides": provides,
        "problems": plugin.problems,
        "checks": checks,
    }


def _check(registry: Registry, plugin: PluginReport) -> dict[str, str | None]:
    """Each variant's failure, or None."""
    failures: dict[str, str | None] = {}
    for kind, name in plugin.provides:
        if kind == "variant":
            try:
                check_variant(name, registry)
                failures[name] = None
            except AssertionError as error:
                failures[name] = printable(error)
    return failures


def _show_plugin(plugin: PluginReport, checks: dict[str, str | None]) -> None:
    say(plugin.name, "bold")
    for kind, parts in groupby(plugin.provides, key=lambda part: part[0]):
        say(f"  {kind}: {', '.join(name for _, name in parts)}")
    for problem in plugin.problems:
        say(f"  problem: {problem}", "red")
    for name, failure in checks.items():
        say(f"  check {name}: {failure or 'ok'}", "red" if failure else "green")
