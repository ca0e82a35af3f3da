"""What the manual promises to programs, as lines such as "solve takes max_nodes=1000000".

At a release, run this file. It adds to promises.txt the lines about names that the manual shows.
"""

import dataclasses
import enum
import inspect
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

import montecarlo_core as core
from montecarlo_cli.app import make_app
from montecarlo_core import testing
from montecarlo_core.plugins import hooks
from support.stores import restore_store

PROMISES = Path(__file__).parent / "promises.txt"
COMMANDS = [
    *("deal", "hint", "solve", "replay --hints", "stats", "variants", "plugins", "autoplay"),
    "autoplay --games 2 --strategy first --strategy random",
    "autoplay --games 2 --grid 4x4,5x5",
    *("deal --variant pyramid", "analyse --effort 1", "puzzle"),
]


def of_the_library(is_shown=lambda text: True):
    """`is_shown` says whether the manual's code has a name, or with "(" after it, calls it."""
    registry = core.Registry.load(installed=False)
    rules = registry.rules()
    with TemporaryDirectory() as folder, core.Store(folder) as store:
        made = [rules, store, core.Game(rules, 1), core.Session(registry, store)]
        attributes = {type(thing): dir(thing) for thing in made}
    for module in (core, testing):
        for name in module.__all__:
            thing = getattr(module, name)
            yield f"{name} exists"
            if inspect.isfunction(thing) and is_shown(name):
                yield from parameters(name, thing)
            elif inspect.isclass(thing):
                yield from _of_a_class(name, thing, attributes.get(thing, dir(thing)), is_shown)
    yield f"plugins are found under {hooks.PROJECT}"
    yield from (f"{name} gives {part.__name__}" for name, part in hooks.HOOKS.items())


def _of_a_class(name, kind, attributes, is_shown):
    if issubclass(kind, Exception):
        yield from (f"{name} is a {base.__name__}" for base in kind.__mro__[1:-3])
        return
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} is {member.value}" for member in kind)
        return
    if is_shown(f"{name}("):
        yield from parameters(name, kind)
    fields = (
        [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    )
    for attribute in {*attributes, *fields} - {*dir(tuple)}:
        if attribute[0] != "_" and is_shown(attribute):
            yield f"{name}.{attribute} exists"
            member = getattr(kind, attribute, None)
            if inspect.isfunction(member) or inspect.ismethod(member):
                yield from parameters(f"{name}.{attribute}", member)


def parameters(name, function):
    public = [p for p in inspect.signature(function).parameters.values() if p.name[0] != "_"]
    yield f"{name} can be called"
    for place, parameter in enumerate(public):
        yield f"{name} takes {parameter.name}"
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"{name} takes {parameter.name} in place {place}"
        if parameter.default is parameter.empty:
            yield f"{name} requires {parameter.name}"
        elif isinstance(parameter.default, int | str | None):
            yield f"{name} takes {parameter.name}={json.dumps(parameter.default)}"


def of_the_commands(json_of):
    root = typer.main.get_command(make_app())
    for name, command in {"montecarlo": root, **root.commands}.items():
        flags = (flag for parameter in command.params for flag in parameter.opts)
        yield from (f"the command {name} takes {flag}" for flag in flags if flag[0] == "-")
    for line in COMMANDS:
        yield from _keys(f"{line} prints json", json_of(line))


def _keys(path, value):
    yield path
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _keys(f"{path}.{key}", item) if not key.isdigit() else ()
    for item in value if isinstance(value, list) else ():
        yield from _keys(f"{path}[]", item) if isinstance(item, dict) else ()


def of_the_deals():
    registry = core.Registry.load(installed=False)
    for variant in registry.variants:
        edges = (0, 31_999, 10**20 - 1) * (
            variant.name in ("monte-carlo", "two-decks", "simple-tens")
        )
        for seed in (32_000, *edges):
            cards = " ".join(map(str, registry.rules(variant.name).deal(seed).cells))
            yield f"seed {seed} of {variant.name} deals {cards}"


def broken(then, now):
    """What is no longer so, and what callers must now give. To require less breaks nothing."""
    withdrawn = {line for line in then - now if " requires " not in line}
    demanded = {line for line in now - then if " requires " in line}
    return sorted(
        withdrawn | {line for line in demanded if f"{line.split()[0]} can be called" in then}
    )


def _add_todays(root):
    pages = "".join(
        path.read_text("utf-8") for path in [root / "README.md", *root.glob("docs/*.md")]
    )
    code = " ".join(re.findall(r"(?s)```.*?```|`[^`]+`", pages))

    def json_of(line):
        command = [sys.executable, "-m", "montecarlo_cli", *line.split(), "--format", "json"]
        return json.loads(subprocess.check_output(command))

    with TemporaryDirectory() as folder:
        restore_store(home := Path(folder, "home"), "store-2.sql")
        os.environ["MONTECARLO_HOME"] = str(home)
        today = {*of_the_commands(json_of), *of_the_deals()}
    today.update(
        of_the_library(lambda text: re.search(rf"\b{re.escape(text)}(?:\b|(?<=\())", code))
    )
    earlier = PROMISES.read_text("utf-8").splitlines()
    PROMISES.write_text("\n".join([*earlier, *sorted(today - {*earlier}), ""]), "utf-8")


if __name__ == "__main__":
    _add_todays(Path.cwd())
