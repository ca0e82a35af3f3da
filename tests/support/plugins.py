"""Write small plugins for a test."""

import textwrap


def hook(name, item):
    return f"@hookimpl\ndef montecarlo_{name}():\n    yield {item}\n"


def write_plugin(folder, name, source):
    """The source begins on line 2, after the imports."""
    path = folder / f"{name}.py"
    path.write_text("from montecarlo_core import *\n" + textwrap.dedent(source))
    return path
