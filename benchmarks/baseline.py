"""The C solvers that the kernel is compared with."""

import re
import subprocess
import tempfile
from pathlib import Path

from montecarlo_core import Rules, run_games

_SOURCES = Path(__file__).with_name("baselines")


def baseline_rate(source: str, rules: Rules, seeds: range, *arguments: str) -> float:
    """Deals a CPU second, as the program reports it. It gets its decks ready made."""
    deals = map(rules.deal, seeds)
    decks = "".join(" ".join(map(str, (*deal.cells, *deal.stock))) + "\n" for deal in deals)
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "baseline")
        subprocess.run(["cc", "-O2", _SOURCES / source, "-o", program], check=True)
        ran = subprocess.run(
            [program, *arguments], input=decks, capture_output=True, text=True, check=True
        )
    winnable = sum(line.startswith("1") for line in ran.stdout.splitlines())
    (ours,) = run_games(rules, seeds, engine="compiled", max_nodes=10**9).scores
    assert (ours.won, ours.unknown) == (winnable, 0), "the baseline disagrees"
    return len(seeds) / float(re.findall(r"[0-9.]+", ran.stderr)[-1])
