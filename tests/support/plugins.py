"""Write small plugins for a test, and load the examples."""

import textwrap
from functools import cache
from pathlib import Path

from montecarlo_core import Registry

EXAMPLES = Path(__file__).parents[2] / "examples"


@cache
def example_registry():
    """With gambit (joins), wordfall (finds), carousel (Rearrange) and tomb (face down, jokers)."""
    return Registry.load(sorted(EXAMPLES.glob("games/*.py")), installed=False)


@cache
def example_rules(name):
    return example_registry().rules(name)


def hook(name, item):
    return f"@hookimpl\ndef montecarlo_{name}():\n    yield {item}\n"


def write_plugin(folder, name, source):
    """The source begins on line 2, after the imports."""
    path = folder / f"{name}.py"
    path.write_text("from montecarlo_core import *\n" + textwrap.dedent(source))
    return path
