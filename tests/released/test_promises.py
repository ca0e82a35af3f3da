"""A program that follows the manual of any release keeps working."""

import hashlib
from pathlib import Path

import pytest

from released import promises
from support.stores import restore_store

HERE = Path(__file__).parent


def test_no_promise_is_withdrawn(cli, home):
    restore_store(home, "store-2.sql")
    today = {
        *promises.of_the_library(),
        *promises.of_the_commands(lambda line: cli(line, "--format", "json").json),
        *promises.of_the_deals(),
    }
    assert promises.broken({*promises.PROMISES.read_text("utf-8").splitlines()}, today) == []


@pytest.mark.parametrize(
    ("changed", "breaks"),
    [
        (lambda row, col=0, depth=0: None, False),
        (lambda row=0, col=0: None, False),
        (lambda row, col=0, *, depth: None, True),
        (lambda row, col=1: None, True),
        (lambda col=0, row=0: None, True),
        (lambda row: None, True),
    ],
)
def test_a_break_is_told_from_growth(changed, breaks):
    then, now = ({*promises.parameters("f", f)} for f in (lambda row, col=0: None, changed))
    assert bool(promises.broken(then, now)) == breaks


def test_what_a_release_left_is_never_rewritten():
    """A new sample gets a line in SHA256SUMS, as `sha256sum` prints it. No line ever changes."""
    listed = dict(line.split()[::-1] for line in (HERE / "SHA256SUMS").read_text().splitlines())
    assert listed == {
        f"samples/{path.name}": hashlib.sha256(path.read_bytes()).hexdigest()
        for path in (HERE / "samples").iterdir()
    }
