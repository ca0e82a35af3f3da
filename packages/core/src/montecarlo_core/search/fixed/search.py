"""Depth-first search that first asks whether easier games can be won.

An *easier game* is the position with only the cards of one of `Shape.subgames`, and the stock
turned one card at a time. If it is lost, so is the position. Easier games go through the same
search as real positions, and share its memo and its budget.
"""

from collections.abc import Callable
from dataclasses import dataclass

from montecarlo_core.search.depth_first import Search
from montecarlo_core.search.fixed.cards import ONE_PASS, DealMasks
from montecarlo_core.search.fixed.matching import could_pair_off
from montecarlo_core.search.fixed.moves import Removal, removals
from montecarlo_core.search.nodes import DEAD, DEAL, STOPPED, WON

# After the first attempt, a random cost below this is added to each move's, to vary their order.
COST_NOISE = 100

# Once a search has taken this many nodes, each attempt begins with the large easier games.
LONG_SEARCH = 10_000

NEVER = 0xFFFF  # later than any time
_EVERY_CARD = -1

# Waiting is always possible, so a position that is lost at one time is lost at every later time,
# and one that is winnable is winnable at every earlier time. The memo holds the two bounds: the
# cards are winnable before the first time, and lost from the second on.
_NOTHING_KNOWN = (0, NEVER)


@dataclass(slots=True)
class _Frame:
    """A position on the path from the start."""

    left: int
    time: int
    key: int
    unchecked: int  # the easier games that hold any of these cards have yet to be tried
    moves: list[Removal] | None = None  # once listed: the untried ones, the best last
    move: Removal = (0, 0, 0)  # the one being tried


class FixedSearch(Search[tuple[int, int]]):
    def __init__(self, cards: DealMasks, is_cancelled: Callable[[], bool]) -> None:
        self._memo: dict[int, tuple[int, int]] = {}
        super().__init__(self._memo, is_cancelled)
        self._cards = cards

    def _start(self, move: int | None) -> tuple[int, int]:
        cards = self._cards
        return (cards.every, cards.time) if move is None else cards.after_slots(move)

    def _attempt(self, start: tuple[int, int]) -> tuple[int, list[int]]:
        path: list[_Frame] = []
        outcome, line = self._explore(*start, path, is_real=True), []
        for frame in path if outcome == WON else ():
            deals, time, taken = frame.move
            line += [*[DEAL] * deals, self._cards.as_slots(taken, time)]
        return outcome, line

    def _explore(self, left: int, time: int, path: list[_Frame], is_real: bool) -> int:
        """Search until the node limit. After a win, `path` holds the positions that lead to it."""
        cards, memo = self._cards, self._memo
        turn = cards.tables.turn if is_real else 1
        unchecked = _EVERY_CARD if is_real else 0
        # The best-looking line often wins outright, so easier games wait until it has failed.
        has_failed = False
        large = cards.large_subgames if is_real and self._nodes >= LONG_SEARCH else []
        while left & cards.must_leave:
            if self._nodes >= self._next_check and self._must_stop():
                return STOPPED
            self._nodes += 1
            # Turning several cards skips some, so each boundary is then a position of its own.
            key = left if turn == 1 else left | time % ONE_PASS + 1 << len(cards.kinds)
            won_before, lost_from = memo.get(key, _NOTHING_KNOWN)
            if time < won_before and not is_real:  # a real position still needs its line
                break
            if time >= lost_from:
                has_failed = True
            else:
                is_hopeless = left & cards.to_match and not could_pair_off(cards, left, time)
                path.append(_Frame(left, time, key, unchecked, [] if is_hopeless else None))

            # Go back up until some position has another move to try.
            while path:
                frame = path[-1]
                if (has_failed or large) and frame.unchecked and frame.moves != []:
                    if (outcome := self._try_easier_games(frame, large)) == STOPPED:
                        return STOPPED
                    frame.unchecked, frame.moves = 0, frame.moves if outcome == WON else []
                    large = []
                if frame.moves is None:
                    frame.moves = self._best_last(removals(cards, frame.left, frame.time, turn))
                if frame.moves:
                    break
                memo[frame.key] = memo.get(frame.key, _NOTHING_KNOWN)[0], frame.time
                has_failed = True
                del path[-1]
            else:
                return DEAD

            frame.move = deals, time, taken = frame.moves.pop()
            left = frame.left ^ taken
            time = cards.time_with(left, time)
            if is_real:
                unchecked = _EVERY_CARD if deals or frame.unchecked else taken

        for frame in () if is_real else path:
            memo[frame.key] = frame.time + 1, memo.get(frame.key, _NOTHING_KNOWN)[1]
        return WON

    def _try_easier_games(self, frame: _Frame, large: list[int]) -> int:
        """WON if all can be won. Most are in the memo, and looking them up counts as no node."""
        cards, memo, unchecked = self._cards, self._memo, frame.unchecked
        waste, this_pass = cards.waste(frame.left, frame.time), frame.time // ONE_PASS * ONE_PASS
        for kept in cards.subgames + large:
            if kept & unchecked:
                left, time = frame.left & kept, this_pass + (waste & kept).bit_length()
                won_before, lost_from = memo.get(left, _NOTHING_KNOWN)
                if time >= lost_from:
                    return DEAD
                if time >= won_before and (outcome := self._explore(left, time, [], False)) != WON:
                    return outcome
        return WON

    def _best_last(self, moves: list[Removal]) -> list[Removal]:
        if len(moves) > 1:
            shape, places = self._cards.shape, self._cards.places
            costs = [
                deals * shape.deal_cost + (taken & places).bit_count() * shape.layout_card_cost
                for deals, _, taken in moves
            ]
            if self._reorders:
                costs = [cost + self._rng.below(COST_NOISE) for cost in costs]
            moves = [moves[index] for index in sorted(range(len(moves)), key=costs.__getitem__)]
            moves.reverse()
        return moves
