"""How a player has done at the puzzles of one rule set."""

from montecarlo_core.play.statistics import LEVELS
from montecarlo_core.play.store.puzzle_book import PuzzleBook
from montecarlo_core.play.store.store import Store, parts_of
from montecarlo_core.rules.rules import Rules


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
