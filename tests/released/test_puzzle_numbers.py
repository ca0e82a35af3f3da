"""A puzzle's rules, number and level give the same position in every release."""

from pathlib import Path

import pytest

from montecarlo_core import find_puzzle

# Each line is "rules number level: layout / stock / waste".
LINES = (Path(__file__).parent / "samples" / "puzzles-1.txt").read_text("utf-8").splitlines()


@pytest.mark.parametrize("line", LINES, ids=lambda line: line.partition(":")[0])
def test_a_number_keeps_its_puzzle(registry, line):
    which, _, cards = line.partition(":")
    name, number, level = which.split()
    position = find_puzzle(registry.rules(name), int(number), level).position
    parts = position.cells, position.stock, position.waste
    assert [[str(card or "--") for card in part] for part in parts] == [
        part.split() for part in cards.split("/")
    ]
