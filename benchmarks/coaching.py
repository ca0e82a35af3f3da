"""Levels, reviews, reasons and puzzles: how good and how quick. Prints Markdown tables."""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterator
from itertools import filterfalse, islice
from pathlib import Path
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
    find_puzzle,
    play_game,
    review_game,
    run_games,
)
from montecarlo_core.coaching.claims import Fact
from montecarlo_core.coaching.levels import measure_thresholds, seed_of_level
from montecarlo_core.coaching.puzzles import why_no_puzzles
from montecarlo_core.coaching.reasons import Reason, why_loses
from montecarlo_core.search.engines import open_engine
from montecarlo_core.search.hints import Adviser
from montecarlo_core.search.python_engine import PythonEngine
from montecarlo_core.strategies.builtin import FIRST

REGISTRY = Registry.load(installed=False)
RULES = REGISTRY.rules()
GAMES = [REGISTRY.rules(variant.name) for variant in REGISTRY.variants]
EXAMPLES = Path(__file__).parents[1] / "examples" / "games"
TABLE_NODES = 200_000  # the budget of a review at the table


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


def random_record(rules: Rules, seed: int) -> Record:
    return Record(rules, rules.deal(seed), play_game(rules, seed, "random").moves, seed)


def review_times(rules: Rules, games: int) -> list[float]:
    times = []
    for seed in range(1, games + 1):
        record, start = random_record(rules, seed), time.process_time()
        *_, _ = review_game(record, max_nodes=TABLE_NODES)
        times.append(time.process_time() - start)
    return times


def slow_reviews(games: int) -> None:
    """The kernel is loaded by now. The table's first long review also waits for that."""
    heading(f"Reviews of {games} random games, with the kernel", "Median", "Slowest")
    for rules in map(REGISTRY.rules, ("pyramid", "weddings", "two-decks")):
        open_engine(rules, "compiled")
        times = review_times(rules, games)
        row(f"`{rules.name}`", f"{median(times):.1f} s", f"{max(times):.1f} s")


def plugin_games(games: int) -> None:
    """The examples that run a plugin's code during play, and so need the plain search."""
    registry = Registry.load(sorted(EXAMPLES.glob("*.py")), installed=False)
    heading("A plugin's game", "Measuring its levels", f"Review, median of {games}", "Slowest")
    for rules in map(registry.rules, ("carousel", "gambit", "wordfall")):
        start = time.process_time()
        measure_thresholds(PythonEngine(rules))
        seconds, times = time.process_time() - start, review_times(rules, games)
        row(f"`{rules.name}`", *(f"{each:.1f} s" for each in (seconds, median(times), max(times))))


def reasons_of_losses(rules: Rules, games: int) -> Iterator[Reason | None]:
    """For each of so many random games that threw away a win, the reason for the move that did."""
    engine = open_engine(rules, "compiled")
    for seed in range(1, games + 1):
        record = random_record(rules, seed)
        history = record.positions()
        outline = Adviser(rules, engine).review(history, TABLE_NODES, None)
        last = outline.last_winnable
        if outline.certain and last is not None and last < len(record.moves):
            yield why_loses(rules, history[last], record.moves[last])


def reasons(losses: int) -> None:
    heading("Rules", "Losing moves", "Every line followed", "Given a cause", "With cards marked")
    for rules in GAMES:
        wanted = losses * (10 if rules == RULES else 1)
        if found := list(islice(reasons_of_losses(rules, 5 * wanted), wanted)):
            told = [reason for reason in found if reason and reason.claim.fact is not Fact.NO_WIN]
            exact = sum(reason.ends_within is not None for reason in told)
            counts = exact, len(told), sum(bool(reason.blamed) for reason in told)
            row(f"`{rules.name}`", len(found), *(f"{n / len(found):.0%}" for n in counts))


def puzzles(numbers: int) -> None:
    heading("Rules", "Puzzles of each level", *Difficulty, "Slowest", "Of another level")
    for rules in filterfalse(why_no_puzzles, GAMES):
        wanted = numbers * (40 if rules == RULES else 1)
        times: dict[Difficulty, list[float]] = {level: [] for level in Difficulty}
        others = 0
        for level, own in times.items():
            for number in range(1, wanted + 1):
                start, puzzle = time.process_time(), find_puzzle(rules, number, level)
                own.append(time.process_time() - start)
                others += puzzle is None or puzzle.level is not level
        seconds = [*map(median, times.values()), max(map(max, times.values()))]
        row(f"`{rules.name}`", wanted, *(f"{each:.2f} s" for each in seconds), others)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000, help="deals to rate")
    parser.add_argument("--games", type=int, default=50, help="games to review, for each player")
    parser.add_argument("--losses", type=int, default=20, help="losing moves of each game")
    parser.add_argument("--puzzles", type=int, default=2, help="puzzles of each game and level")
    options = parser.parse_args()
    describe_machine(["numba"])
    finding(50)
    levels(options.deals)
    reviews(options.games)
    slow_reviews(max(options.games // 4, 1))
    plugin_games(max(options.games // 10, 1))
    reasons(options.losses)
    puzzles(options.puzzles)


if __name__ == "__main__":
    main()
