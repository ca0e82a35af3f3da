"""Whether levels mean something, and how fair and quick reviews are. Prints Markdown tables."""

import argparse
import random
import time
from collections import Counter
from statistics import median

from measure import describe_machine, heading, row

from montecarlo_core import (
    Difficulty,
    Mark,
    Move,
    Record,
    Registry,
    Rules,
    Strategy,
    View,
    difficulty,
    review_game,
    run_games,
)
from montecarlo_core.coaching.levels import seed_of_level
from montecarlo_core.strategies.builtin import FIRST

RULES = Registry.load(installed=False).rules()


def ahead(rules: Rules, view: View, rng: random.Random) -> Move:
    """The first of the moves that leave the most pairs among the cards already seen."""
    return max(view.moves, key=lambda move: len(rules.after(view, move).moves))


def ahead_randomly(rules: Rules, view: View, rng: random.Random) -> Move:
    return max(view.moves, key=lambda move: (len(rules.after(view, move).moves), rng.random()))


PLAYERS = {
    "`first`": FIRST,
    "One move ahead": Strategy("ahead", "", ahead),
    "The same, with ties at random": Strategy("ahead-randomly", "", ahead_randomly),
}


def levels(deals: int) -> None:
    """None of the players, and none of these seeds, had a part in the thresholds."""
    seeds: dict[Difficulty | None, list[int]] = {level: [] for level in (*Difficulty, None)}
    for seed in range(1, deals + 1):
        seeds[difficulty(RULES, RULES.deal(seed))].append(seed)
    heading("Level", "Share of winnable deals", *PLAYERS)
    rates = {}
    for level in Difficulty:
        scores = run_games(RULES, seeds[level], PLAYERS.values(), jobs=1, engine="python").scores
        rates[level] = [score.win_rate for score in scores]
        share = len(seeds[level]) / (deals - len(seeds[None]))
        row(level, f"{share:.1%}", *(f"{rate:.1%}" for rate in rates[level]))
    ratios = zip(rates[Difficulty.EASY], rates[Difficulty.HARD], strict=True)
    row("easy against hard", "", *(f"{easy / hard:.1f}×" for easy, hard in ratios))


def finding(searches: int) -> None:
    rng = random.Random(1)
    seeds = iter(lambda: rng.randrange(10**9), None)
    heading(f"Finding a deal, {searches} times", "Median", "Slowest")
    for level in Difficulty:
        times = []
        for _ in range(searches):
            start = time.process_time()
            seed_of_level(RULES, level, seeds)
            times.append(time.process_time() - start)
        row(level, f"{median(times):.2f} s", f"{max(times):.2f} s")


def record_of(seed: int, strategy: str) -> Record:
    """The kernel only makes this quicker: the moves are the same."""
    (game,) = run_games(RULES, [seed], strategy, engine="compiled").playthroughs
    return Record(RULES, RULES.deal(seed), game.moves, seed)


def reviews(games: int) -> None:
    heading(
        f"Reviews of {games} games by",
        "Moves",
        "Called mistakes",
        "Of moves with a choice",
        "Turning point judged, slowest",
        "Whole review, median",
        "Slowest",
    )
    for strategy in ("fair", "random"):
        marks: Counter[Mark | None] = Counter()
        choices, firsts, wholes = 0, [], []
        for seed in range(1, games + 1):
            record, start = record_of(seed, strategy), time.process_time()
            reports = [(report, time.process_time() - start) for report in review_game(record)]
            firsts.append(reports[:2][-1][1])
            review, seconds = reports[-1]
            wholes.append(seconds)
            marks.update(move.mark for move in review.moves)
            choices += sum(len(RULES.moves(move.position)) > 1 for move in review.moves)
        mistakes = marks[Mark.MISTAKE]
        row(
            f"`{strategy}`",
            marks.total(),
            f"{mistakes} ({mistakes / marks.total():.2%})",
            f"{mistakes / choices:.2%}",
            *(f"{seconds:.1f} s" for seconds in (max(firsts), median(wholes), max(wholes))),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000, help="deals to rate")
    parser.add_argument("--games", type=int, default=50, help="games to review, for each player")
    options = parser.parse_args()
    describe_machine(["numba"])
    finding(50)
    levels(options.deals)
    reviews(options.games)


if __name__ == "__main__":
    main()
