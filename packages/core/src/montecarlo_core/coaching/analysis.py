"""Every legal move of a position, with its verdict and its chance."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from montecarlo_core.coaching.chances import (
    SHUFFLES_LABEL,
    SHUFFLES_MEANING,
    move_verdicts,
    sampler_for,
)
from montecarlo_core.coaching.levels import Difficulty, level_of_winnable
from montecarlo_core.coaching.words import range_in_words
from montecarlo_core.common.listing import Listed, Listing, bar
from montecarlo_core.common.phrases import Phrase
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, Status, View
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.budgets import (
    DEFAULT_MAX_NODES,
    check_effort,
    check_max_nodes,
    nodes_of_effort,
)
from montecarlo_core.search.engine import SAMPLES_PER_ROUND, Cancel, Engine, Verdict
from montecarlo_core.search.engines import EngineName, open_engine
from montecarlo_core.search.python_engine import PythonEngine
from montecarlo_core.search.sampling import Tally, possible_position, unseen_cards_matter
from montecarlo_core.search.shape import has_queue_path

_DEFAULT_EFFORT = 200
_FEWEST_ROUNDS = 2  # the budget is shared so that this many fit, even if no search finishes
_MOST_SAMPLES = 1024
_CROSSROADS_NODES = 30_000
_WORTH_A_RANGE = 0.05  # a larger share of undecided shuffles shows as a range
# Best first. Also the chance of a move when no card is unseen.
_WORTH = {Verdict.WINNABLE: 1.0, Verdict.UNKNOWN: 0.5, Verdict.UNWINNABLE: 0.0}


@dataclass(frozen=True, slots=True)
class MoveAnalysis:
    """One legal move. `verdict` is for the true stock, and `chance` for every possible one.

    `chance` is the share of shuffles of the unseen cards in which the game can still be won.
    `undecided` is the share that the solver could not decide; `chance` counts half of that.
    `label` is how the cards read in their game.
    """

    move: Move
    cards: tuple[Card, ...]
    verdict: Verdict
    chance: float
    undecided: float
    label: str = ""


@dataclass(frozen=True, slots=True)
class Analysis(Listed):
    """A position's verdict and level, and its moves, best first: by verdict, then by chance.

    `samples` is the number of shuffles tried, or 0 where the chances are exact.
    """

    verdict: Verdict
    difficulty: Difficulty | None
    moves: tuple[MoveAnalysis, ...]
    samples: int

    def _listings(self) -> list[Listing]:
        title = f"Verdict: {self.verdict}" + (f", {self.difficulty}" if self.difficulty else "")
        if not self.moves:
            return [Listing(["No move is left."], [], title)]
        if not self.samples:
            rows = [[each.move, each.label, each.verdict] for each in self.moves]
            note = "No card that matters is unseen, so nothing is left to chance."
            return [Listing(["Move", "Cards", "Verdict"], rows, title, [note])]
        headings = ["Move", "Cards", "As dealt", f">{SHUFFLES_LABEL}", ""]
        notes = [
            "As dealt: whether the game can still be won, with the cards as they really lie.",
            SHUFFLES_MEANING,
            f"{self.samples:,} shuffles were sampled.",
        ]
        if any(move.undecided > _WORTH_A_RANGE for move in self.moves):
            notes.append("A range allows for what the solver could not decide within its budget.")
        return [Listing(headings, list(map(_row, self.moves)), title, notes)]


def chance_in_words(each: MoveAnalysis) -> str:
    """Such as "88%", or "40% to 60%" where the solver left much undecided."""
    return range_in_words(*_shares(each))


def _shares(each: MoveAnalysis) -> tuple[float, float]:
    margin = each.undecided / 2 if each.undecided > _WORTH_A_RANGE else 0
    return max(each.chance - margin, 0), min(each.chance + margin, 1)


def _row(each: MoveAnalysis) -> list[object]:
    return [each.move, each.label, each.verdict, chance_in_words(each), bar(*_shares(each))]


def analyse(
    rules: Rules,
    position: Position | View,
    *,
    effort: int = _DEFAULT_EFFORT,
    max_nodes: int = DEFAULT_MAX_NODES,
    engine: EngineName = "python",
    cancel: Cancel | None = None,
    progress: Callable[[float], None] | None = None,
) -> Analysis:
    """Judge every legal move. Given a View, verdicts are unknown while unseen cards matter.

    The chances take about `effort` thousand nodes, and the verdicts about twice `max_nodes`.
    Every `engine` gives the same analysis; `auto` takes the kernel where Python is slow.
    `progress` is that of `difficulty`. What `cancel()` cuts short is left undecided.

    >>> from montecarlo_core import Registry
    >>> rules = Registry.load().rules()
    >>> analysis = analyse(rules, rules.deal(42), effort=20)
    >>> print(analysis.verdict, len(analysis.moves))
    winnable 4
    """
    budget, max_nodes = nodes_of_effort(check_effort(effort)), check_max_nodes(max_nodes)
    is_quick = engine == "auto" and effort <= _DEFAULT_EFFORT and has_queue_path(rules)
    searcher = open_engine(rules, "python" if is_quick else engine, cancel=cancel)
    analysis = analyse_moves(searcher, position, budget, max_nodes)
    if analysis.verdict is not Verdict.WINNABLE:
        return analysis
    known = possible_position(rules, position) if isinstance(position, View) else position
    return replace(analysis, difficulty=level_of_winnable(searcher, known, progress))


def analyse_moves(
    engine: Engine, position: Position | View, budget: int, max_nodes: int
) -> Analysis:
    """`analyse` without the level, which can take a minute to measure for new rules."""
    rules = engine.rules
    view = position if isinstance(position, View) else rules.view(position)
    is_exact = not (view.moves and unseen_cards_matter(engine, view))
    if isinstance(position, View) and is_exact:
        position = possible_position(rules, position)

    verdicts, verdict = dict.fromkeys(view.moves, Verdict.UNKNOWN), Verdict.UNKNOWN
    if isinstance(position, Position):
        verdicts = move_verdicts(engine, position, max_nodes)
        verdict = _best(verdicts.values(), rules.status(position))

    tallies = {} if is_exact else _sampled(engine, view, budget)
    moves = [
        MoveAnalysis(
            move,
            rules.cards(view, move),
            own,
            tallies[move].chance if tallies else _WORTH[own],
            tallies[move].undecided_share if tallies else float(own is Verdict.UNKNOWN),
            " ".join(rules.face(card).label for card in rules.cards(view, move)),
        )
        for move, own in verdicts.items()
    ]
    moves.sort(key=lambda each: (-_WORTH[each.verdict], -each.chance))
    samples = max((tally.samples for tally in tallies.values()), default=0)
    return Analysis(verdict, None, tuple(moves), samples)


def crossroads(rules: Rules, position: Position, *, cancel: Cancel | None = None) -> str | None:
    """A warning if at most half of the moves keep the win, as far as a short search can prove."""
    count = len(rules.moves(position))
    if count < 2:
        return None
    verdicts = move_verdicts(PythonEngine(rules, cancel), position, _CROSSROADS_NODES)
    keeping = list(verdicts.values()).count(Verdict.WINNABLE)
    if Verdict.UNKNOWN in verdicts.values() or not 0 < keeping <= count / 2:
        return None
    return Phrase.counted(
        "A crossroads: only {count} of these {moves} moves keeps the win.",
        "A crossroads: only {count} of these {moves} moves keep the win.",
        count=keeping,
        moves=count,
    )


def _best(verdicts: Collection[Verdict], status: Status) -> Verdict:
    at_the_end = Verdict.WINNABLE if status is Status.WON else Verdict.UNWINNABLE
    return max(verdicts, key=_WORTH.__getitem__, default=at_the_end)


def _sampled(engine: Engine, view: View, budget: int) -> dict[Move, Tally]:
    """Every move's chance is shown, so none is dropped from the race."""
    searches = _FEWEST_ROUNDS * SAMPLES_PER_ROUND * len(view.moves)
    sampler = sampler_for(engine, view, budget // searches)
    for leader, _ in sampler.race(list(sampler.tallies.values()), lambda *_: True):
        if sampler.nodes >= budget or leader.samples >= _MOST_SAMPLES:
            break
    return sampler.tallies
