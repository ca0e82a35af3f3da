"""The snapshot of what is public may only grow.

`pytest --snapshot-update` can rewrite that snapshot, so each release leaves a copy of it in
promises/, and everything that a copy says must still be said.
"""

import ast
import hashlib
import re
from pathlib import Path

import pytest

HERE = Path(__file__).parent
SNAPSHOT = HERE / "__snapshots__/test_promises.ambr"
RELEASES = sorted((HERE / "promises").glob("*.ambr"))


def facts(snapshot):
    """A snapshot as single promises, so that one more argument, flag or key only adds to them."""
    found = set()
    for section in snapshot.split("# name: ")[1:]:
        title, *lines = section.splitlines()
        if "signatures" in title:
            found.update(signature_facts(line[2:] for line in lines if line[2:].strip("-'")))
            continue
        for name, value in re.findall(r"^ +'(.*?)': '(.*)',$", section, re.M):
            if "json" in title:
                found.update(key_paths(name, value))
            else:
                words = [value] if "deals" in title else value.split()
                found.update(f"{name} has {word}" for word in words)
    return found


def signature_facts(lines):
    owner = ""
    for line in lines:
        name, rest = re.match(r" *([.\w]+)(.*)", line).groups()
        owner = owner if name.startswith(".") else name
        name = owner + name if name.startswith(".") else name
        yield name
        if rest.startswith(" = "):
            yield from (f"{name} has {member}" for member in rest.split()[1:])
        elif rest.startswith("("):
            yield from parameter_facts(name, re.split(r", (?![^(]*\))", rest[1:-1]))
        else:
            yield name + rest


def parameter_facts(name, parameters):
    for place, parameter in enumerate(filter(None, parameters)):
        word, _, default = parameter.partition("=")
        yield f"{name} takes {word.lstrip('*')}"
        if not word.startswith("*"):
            yield f"{name} takes {word} in place {place}"
        if default:
            yield f"{name} takes {word.lstrip('*')}={default}"
        else:
            yield f"{name} requires {word.lstrip('*')}"


def key_paths(command, shape):
    def walk(path, value):
        yield path
        children = value.items() if isinstance(value, dict) else enumerate(value or ())
        for key, child in children:
            yield from walk(f"{path}.{key}", child)

    return walk(command, ast.literal_eval(re.sub(r'("\w+")(?=[,}])', r"\1: None", shape)))


def broken(then, now):
    """What is no longer so, and what callers must now give. To require less breaks nothing."""
    old, new = facts(then), facts(now)
    withdrawn = {fact for fact in old - new if " requires " not in fact}
    demanded = {fact for fact in new - old if " requires " in fact and fact.split()[0] in old}
    return sorted(withdrawn | demanded)


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_no_promise_is_withdrawn(release):
    assert broken(release.read_text("utf-8"), SNAPSHOT.read_text("utf-8")) == []


@pytest.mark.parametrize(
    ("old", "new", "breaks"),
    [
        ("Cell(row, col)", "Cell(row, col, depth=0)", False),
        ("Cell(row, col)", "Cell(row, col=0)", False),
        ("Cell(row, col)", "Cell(row, col, depth)", True),
        ("Cell(row, col)", "Cell(col, row)", True),
        ("*fair=False", "*fair=True", True),
        ("    .can_redo\n", "", True),
        ("playing won lost", "playing won", True),
        (" --overwrite", " --overwrite --quick", False),
        (" --overwrite", "", True),
        ('"losing_move"', '"losing_move", "chart": []', False),
        ('"best_unaided"', '"unaided"', True),
        ("TH 5H KS", "5H TH KS", True),
        (" /ws", "", True),
        ("montecarlo_refills", "montecarlo_fills", True),
    ],
)
def test_a_break_is_told_from_growth(old, new, breaks):
    then = RELEASES[0].read_text("utf-8")
    assert old in then
    assert bool(broken(then, then.replace(old, new))) == breaks


def test_what_a_release_left_is_never_rewritten():
    """A new file gets a line in SHA256SUMS, as `sha256sum` prints it. No line ever changes."""
    listed = dict(line.split()[::-1] for line in (HERE / "SHA256SUMS").read_text().splitlines())
    files = [*RELEASES, *(HERE / "samples").iterdir()]
    assert listed == {
        path.relative_to(HERE).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in files
    }
