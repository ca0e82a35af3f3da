"""Checks for plugin authors."""

import pickle
import random
import warnings
from collections import Counter
from collections.abc import Iterable

from montecarlo_core.common.errors import InputError
from montecarlo_core.games.game import Game
from montecarlo_core.games.record import Record
from montecarlo_core.plugins.registry import Registry, never_won_warning
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position, Status
from montecarlo_core.rules.rules import Rules
from montecarlo_core.search.solver import Verdict, solve

__all__ = ["check_variant"]

_MAX_NODES = 3000
_DEALS_FOR_A_WIN, _NODES_FOR_A_WIN = 300, 100_000


def check_variant(
    name: str, registry: Registry | None = None, *, seeds: Iterable[int] = range(1, 13)
) -> None:
    """Try a variant on seeded games, and raise AssertionError with the cause if it fails.

    No card may be lost or doubled, no covered card may leave, games must end, undo and records
    must restore the game, and the solver's wins must replay. If no deal is found that can be
    won, that gives a UserWarning. The registry defaults to the installed plugins.

    >>> check_variant("block-ten", seeds=range(3))
    """
    __tracebackhide__ = True
    registry = registry or Registry.load()
    try:
        rules = registry.rules(name)
    except InputError as error:
        raise AssertionError(f"'{name}' cannot be played: {error}") from None
    _expect(
        registry.rules(name).fingerprint == rules.fingerprint,
        f"the policies of '{name}' answer differently each time they are asked; they must "
        "depend on their arguments alone",
    )
    checked = [_check_seed(rules, registry, seed) for seed in seeds]
    games = [game for game, _ in checked]
    _expect(bool(games), "seeds is empty")
    _expect(
        any(not move.is_deal for game in games for move in game.moves),
        f"none of the {len(games)} deals of '{name}' has a move; do any cells touch?",
    )
    needs_its_stock = rules.variant.goal == "all" and games[0].record.start.stock
    _expect(
        not needs_its_stock
        or any(len(game.position.stock) < len(game.record.start.stock) for game in games),
        f"'{name}' never dealt from its stock in {len(games)} games; does its refill Fill?",
    )
    if warning := never_won_warning(rules):
        warnings.warn(warning, stacklevel=2)
    elif not any(is_winnable for _, is_winnable in checked):
        _warn_if_none_is_won(rules)


def _warn_if_none_is_won(rules: Rules) -> None:
    deals = nodes = undecided = 0
    while deals < _DEALS_FOR_A_WIN and nodes < _NODES_FOR_A_WIN:
        deals += 1
        solution = solve(rules, rules.deal(deals), _MAX_NODES)
        if solution.verdict is Verdict.WINNABLE:
            return
        nodes += solution.nodes
        undecided += solution.verdict is Verdict.UNKNOWN
    advice = (
        f"{undecided} of them were left undecided, so a longer search may find a win"
        if undecided
        else "is its adjacency too strict, or can some cards never leave?"
    )
    warnings.warn(f"'{rules.name}' won no deal of seeds 1 to {deals}; {advice}", stacklevel=3)


def _check_seed(rules: Rules, registry: Registry, seed: int) -> tuple[Game, bool]:
    """A random game of the seed, and whether its deal was found to be winnable."""
    try:
        game = _play_randomly(rules, seed)
        _check_undo(game)
        replayed = Record.parse(str(game.record), registry)
        _expect(replayed.positions()[-1] == game.position, "its record replays to another end")
        verdict = _check_solver(pickle.loads(pickle.dumps(rules)), game)
    except (AssertionError, InputError) as error:
        raise AssertionError(f"'{rules.name}' fails on seed {seed}: {error}") from None
    return game, verdict is Verdict.WINNABLE or game.status is Status.WON


def _play_randomly(rules: Rules, seed: int) -> Game:
    game, rng = Game(rules, seed), random.Random(seed)
    deck: Counter[Card | None] = Counter(rules.variant.deck)
    while moves := rules.moves(game.position):
        move = rng.choice(moves)
        covers = {over for cell in move.cells for over in rules.covering(game.position, cell)}
        _expect(
            covers <= set(move.cells if rules.variant.overlap else ()),
            f"move {len(game.moves) + 1} takes a card that is not free",
        )
        deck -= Counter(rules.cards(game.position, move))
        game.play(move)
        remaining = Counter(
            filter(None, (*game.position.cells, *game.position.stock, *game.position.waste))
        )
        _expect(remaining == deck, f"a card is lost or doubled by move {len(game.moves)}")
        _expect(
            len(game.moves) <= (2 + rules.variant.passes) * len(rules.variant.deck),
            "the game does not end",
        )
    return game


def _check_undo(game: Game) -> None:
    history = game.record.positions()
    for earlier in reversed(history[:-1]):
        _expect(game.undo() and game.position == earlier, "undo does not restore the position")
    for later in history[1:]:
        _expect(game.redo() and game.position == later, "redo does not restore the position")


def _check_solver(rules: Rules, game: Game) -> Verdict:
    start = game.record.start
    solution = solve(rules, start, _MAX_NODES)
    if solution.verdict is Verdict.WINNABLE:
        _expect(_wins(rules, start, solution.moves), "the solver's moves do not win")
    elif solution.verdict is Verdict.UNWINNABLE:
        _expect(game.status is Status.LOST, "random play won a deal that the solver calls lost")
    return solution.verdict


def _wins(rules: Rules, start: Position, moves: tuple[Move, ...]) -> bool:
    return rules.status(Record(rules, start, moves).positions()[-1]) is Status.WON


def _expect(holds: bool, failure: str) -> None:
    if not holds:
        raise AssertionError(failure)
