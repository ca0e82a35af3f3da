"""How a player is getting on, beyond the totals of their games."""

from collections.abc import Iterator
from datetime import date

from montecarlo_core.display.streaks import Streak
from montecarlo_core.rules.rules import Rules
from montecarlo_core.store.days import DEAL, PUZZLE
from montecarlo_core.store.improvement import Improvement, solve_seeds
from montecarlo_core.store.puzzle_book import PuzzleBook
from montecarlo_core.store.statistics import LEVELS
from montecarlo_core.store.store import Store, parts_of


def progress_lines(store: Store, rules: Rules, today: date) -> Iterator[str]:
    """For the command line, which can wait for the solver. There are none for a newcomer."""
    improvement = Improvement(store, rules)
    improvement.learn(solve_seeds(rules, improvement.unsolved_seeds))
    if trend := str(improvement):
        yield f"{rules.title}: {trend}"
    for label, value in puzzle_facts(store, rules).items():
        yield f"{rules.title} puzzles, {label.lower()}: {value}."
    for streak in (Streak(store, kind, today) for kind in (DEAL, PUZZLE)):
        if streak.has_begun:
            row = streak.row()
            yield f"{row.heading}. {row.text}"


def puzzle_facts(store: Store, rules: Rules) -> dict[str, str]:
    """By their labels. There are none until a puzzle has been tried or a mistake has been kept."""
    book, facts = PuzzleBook(parts_of(store)[0]), {}
    results = book.results(rules)
    for level in LEVELS:
        if tried := [each for each in results if each.level == level]:
            solved = sum(each.solved for each in tried)
            first = sum(each.first_try for each in tried)
            facts[level.capitalize()] = f"solved {solved} of {len(tried)}, {first} at the first try"
    waiting, mastered = len(book.mistakes(rules)), len(book.mistakes(rules, mastered=True))
    if waiting or mastered:
        facts["Your mistakes"] = f"{mastered} of {waiting + mastered} put right"
    return facts
