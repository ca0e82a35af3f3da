"""How a player is getting on, beyond the totals of their games."""

from collections.abc import Iterator
from datetime import date

from montecarlo_core.common.phrases import Phrase, capitalised
from montecarlo_core.display.streaks import Streak
from montecarlo_core.display.today import YOUR_MISTAKES
from montecarlo_core.display.values import Counter
from montecarlo_core.games.wording import DEAL, LEVEL_NAMES, PUZZLE
from montecarlo_core.rules.rules import Rules
from montecarlo_core.store.improvement import Improvement, solve_seeds
from montecarlo_core.store.store import Store


def progress_lines(store: Store, rules: Rules, today: date) -> Iterator[str]:
    """For the command line, which can wait for the solver. There are none for a newcomer."""
    improvement = Improvement(store, rules)
    improvement.learn(solve_seeds(rules, improvement.unsolved_seeds))
    if improvement.sentence:
        yield f"{rules.title}: {improvement.sentence}"
    for fact in puzzle_facts(store, rules):
        yield f"{rules.title} puzzles, {fact.label.lower()}: {fact.value}."
    for streak in (Streak(store, kind, today) for kind in (DEAL, PUZZLE)):
        if streak.has_begun:
            yield f"{streak.title}. {streak.in_full}"


def puzzle_facts(store: Store, rules: Rules) -> Iterator[Counter]:
    """There are none until a puzzle has been tried or a mistake has been kept."""
    results = store.puzzles.results(rules)
    for level, name in LEVEL_NAMES.items():
        if tried := [each for each in results if each.rating == level]:
            score = Phrase(
                "solved {solved} of {tried}, {first} at the first try",
                solved=sum(each.solved for each in tried),
                tried=len(tried),
                first=sum(each.first_try for each in tried),
            )
            yield Counter(capitalised(name), score)
    mastered = len(store.puzzles.mistakes(rules, mastered=True))
    if total := mastered + len(store.puzzles.mistakes(rules)):
        score = Phrase("{mastered} of {total} put right", mastered=mastered, total=total)
        yield Counter(YOUR_MISTAKES, score)
