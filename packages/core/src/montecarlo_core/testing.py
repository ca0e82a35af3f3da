"""Checks for plugin authors."""

import pickle
import random
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations, islice

from montecarlo_core.common.errors import InputError, InvalidRules
from montecarlo_core.games.game import Game
from montecarlo_core.games.record import Record
from montecarlo_core.plugins.registry import Registry, never_won_warning, recipe_of
from montecarlo_core.rules.asking import VARIES, PolicyError
from montecarlo_core.rules.cards import Card
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.plugin_code import place_of
from montecarlo_core.rules.policies import main_function
from montecarlo_core.rules.position import Position, Status
from montecarlo_core.rules.rules import Rules, tables_of
from montecarlo_core.rules.words.typed import can_be_typed
from montecarlo_core.search.plain_space import PlainSpace
from montecarlo_core.search.solver import Verdict, solve

__all__ = ["check_variant"]

_MAX_NODES = 3000
_SWAPS_FOR_A_POSITION = 4
_DEALS_FOR_A_WIN, _NODES_FOR_A_WIN = 300, 100_000


def check_variant(
    name: str, registry: Registry | None = None, *, seeds: Iterable[int] = range(1, 13)
) -> None:
    """Try a variant on seeded games, and raise AssertionError with the cause if it fails.

    No card may be lost or doubled, no covered card may leave, games must end, undo and records
    must restore the game, and the solver's wins must replay. There is a UserWarning if no deal
    is found that can be won, if two cards look alike but play differently, or if a label cannot
    be typed. The registry defaults to the installed plugins.

    >>> check_variant("block-ten", seeds=range(3))
    """
    __tracebackhide__ = True
    registry = registry or Registry.load()
    try:
        rules, again = registry.rules(name), recipe_of(registry, name).build()
    except InputError as error:
        raise AssertionError(f"'{name}' cannot be played: {error}") from None
    _check_same_tables(rules, again, registry)
    try:
        _check_games(rules, registry, seeds)
    except PolicyError as error:
        raise AssertionError(f"'{name}' fails: {error}") from None


def _check_games(rules: Rules, registry: Registry, seeds: Iterable[int]) -> None:
    name = rules.name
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
    for doubt in _doubts(rules, games, is_winnable=any(won for _, won in checked)):
        warnings.warn(doubt, stacklevel=3)


def _doubts(rules: Rules, games: list[Game], *, is_winnable: bool) -> Iterator[str]:
    """What is suspect in a game that works."""
    name, tables = rules.name, tables_of(rules)
    for first, second in islice(_unlike_twins(rules, games), 1):
        yield (
            f"in '{name}', {first} and {second} both look like {rules.face(first)}, but they play "
            "differently; give them different labels or colours"
        )
    if card := next((card for card in tables.faces if not can_be_typed(tables, card)), None):
        label = rules.face(card)
        yield f"in '{name}', the label '{label}' cannot be typed, so typed play must name its cell"
    if doubt := never_won_warning(rules) or (not is_winnable and _none_is_won(rules)):
        yield doubt


def _check_same_tables(rules: Rules, again: Rules, registry: Registry) -> None:
    """Blame a policy that gave other answers when the rules were built again."""
    parts = {kind: each.part for kind, each in recipe_of(registry, rules.name).parts.items()}
    for kind, function, fields in (
        ("adjacency", parts["adjacency"].touches, ["neighbours"]),
        ("pairing", main_function(parts["pairing"]), ["kinds", "partners", "alone", "groups"]),
        ("refill", parts["refill"].steps, ["steps"]),
    ):
        first, second = ([getattr(tables_of(r), field) for field in fields] for r in (rules, again))
        _expect(first == second, f"{kind} '{parts[kind].name}': {VARIES}{place_of(function)}")


def _unlike_twins(rules: Rules, games: list[Game]) -> Iterator[tuple[Card, Card]]:
    """Cards that look alike, but whose changing places makes a difference that a player sees."""

    def look(card: Card | None) -> object:
        return card and (rules.face(card).label, rules.face(card).colour)

    def outcome(position: Position, move: Move) -> object:
        moves = rules.moves(position)
        return moves, move in moves and [*map(look, rules.play(position, move).cells)]

    rng = random.Random(0)
    for game in games if rules.variant.faces else ():
        for position, move in zip(game.record.positions(), game.moves, strict=False):
            cards = {at: card for at, card in enumerate(position.cells) if card}
            twins = [
                (i, j)
                for i, j in combinations(cards, 2)
                if cards[i] is not cards[j] and look(cards[i]) == look(cards[j])
            ]
            for i, j in rng.sample(twins, min(len(twins), _SWAPS_FOR_A_POSITION)):
                cells = list(position.cells)
                cells[i], cells[j] = cards[j], cards[i]
                if outcome(replace(position, cells=tuple(cells)), move) != outcome(position, move):
                    yield cards[i], cards[j]


def _none_is_won(rules: Rules) -> str | None:
    deals = nodes = undecided = 0
    patience = 1 if tables_of(rules).fits_kernel else PlainSpace.node_cost
    while deals < _DEALS_FOR_A_WIN and nodes < patience * _NODES_FOR_A_WIN:
        deals += 1
        solution = solve(rules, rules.deal(deals), patience * _MAX_NODES)
        if solution.verdict is Verdict.WINNABLE:
            return None
        nodes += solution.nodes
        undecided += solution.verdict is Verdict.UNKNOWN
    advice = (
        f"{undecided} of them were left undecided, so a longer search may find a win"
        if undecided
        else "is its adjacency too strict, or can some cards never leave?"
    )
    return f"'{rules.name}' won no deal of seeds 1 to {deals}; {advice}"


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
    steps = []
    while moves := rules.moves(before := game.position):
        move = rng.choice(moves)
        covers = {over for cell in move.cells for over in rules.covering(game.position, cell)}
        _expect(
            covers <= set(move.cells if rules.variant.overlap else ()),
            f"move {len(game.moves) + 1} takes a card that is not free",
        )
        deck -= Counter(rules.cards(game.position, move))
        game.play(move)
        steps.append((before, moves, move, game.position))
        remaining = Counter(
            filter(None, (*game.position.cells, *game.position.stock, *game.position.waste))
        )
        _expect(remaining == deck, f"a card is lost or doubled by move {len(game.moves)}")
        _expect(
            len(game.moves) <= (2 + rules.variant.passes) * len(rules.variant.deck),
            "the game does not end",
        )
    for step in reversed(steps):
        _ask_again(rules, *step)
    return game


def _ask_again(
    rules: Rules, before: Position, moves: tuple[Move, ...], move: Move, after: Position
) -> None:
    """Blame a function that remembers earlier moves, which asking twice in a row cannot show."""
    tables = tables_of(rules)
    order = next(iter(tables.orders.values()), None)
    if rules.moves(before) != moves:
        suspect = tables.finds or tables.joins or order
    else:
        suspect = None if rules.play(before, move) == after else order
    if suspect:
        raise suspect.blamed(InvalidRules(VARIES))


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
        end = Record(rules, start, solution.moves).positions()[-1]
        _expect(rules.status(end) is Status.WON, "the solver's moves do not win")
    elif solution.verdict is Verdict.UNWINNABLE:
        _expect(game.status is Status.LOST, "random play won a deal that the solver calls lost")
    return solution.verdict


def _expect(holds: bool, failure: str) -> None:
    if not holds:
        raise AssertionError(failure)
