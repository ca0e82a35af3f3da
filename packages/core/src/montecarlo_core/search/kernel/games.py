"""Whole games, compiled: the shuffle, then a search or a playout."""

from montecarlo_core.rules.shuffle import FIRST_TWISTER_SEED
from montecarlo_core.search.kernel.bits import Words, at, compiled, hot
from montecarlo_core.search.kernel.general import advance, enter_general, list_moves, locate_kinds
from montecarlo_core.search.kernel.records import (
    CARDS,
    DEPTH,
    NEXT_CARD,
    NODES,
    TO_GO,
    KernelRules,
    Scratch,
)
from montecarlo_core.search.kernel.restarts import search
from montecarlo_core.search.kernel.twister import LANES, Lanes, pick, seed_lanes
from montecarlo_core.search.nodes import DEAD, WON

SOLVE, PLAY_FIRST, PLAY_RANDOM = range(3)


@hot
def _shuffle(
    rules: KernelRules, scratch: Scratch, lanes: Lanes, lane: int, small_seed: int
) -> None:
    """Deal into `scratch.cards`, kept reversed throughout. A large seed comes in its lane."""
    cards, top = scratch.cards, rules.decks.shape[1] - 1
    is_large = small_seed >= FIRST_TWISTER_SEED
    for index in range(top + 1):
        cards[at(top - index)] = rules.decks[int(is_large), index]
    for turn in range(top):
        if is_large:
            other = pick(lanes, lane, turn, top - turn + 1)
        else:
            small_seed = (214013 * small_seed + 2531011) & 0x7FFFFFFF
            other = (small_seed >> 16) % (top - turn + 1)
        cards[turn], cards[at(top - other)] = cards[at(top - other)], cards[turn]
    scratch.counters[CARDS] = top + 1


@hot
def _play_out(
    rules: KernelRules, scratch: Scratch, lanes: Lanes, lane: int, randomly: bool
) -> tuple[int, int, int]:
    """Play to the end, and give the outcome, the cards left and the number of moves."""
    enter_general(rules, scratch, False)
    depth = 0
    while scratch.states[at(depth), at(rules.size + TO_GO)]:
        locate_kinds(rules, scratch, depth)
        count = list_moves(rules, scratch, depth, 0)
        if not count:
            break
        choice = pick(lanes, lane, depth, count) if randomly else 0
        advance(rules, scratch, depth, scratch.moves[at(choice)])
        depth += 1
    left = scratch.counters[CARDS] - scratch.states[depth, rules.size + NEXT_CARD]
    for cell in range(rules.size):
        left += scratch.states[at(depth), cell] != 0
    return DEAD if scratch.states[depth, rules.size + TO_GO] else WON, left, depth


@compiled
def play_seeds(
    rules: KernelRules,
    scratch: Scratch,
    memo: Words,
    line: bool,
    deal_lanes: Lanes,
    choice_lanes: Lanes,
    task: int,
    low: int,
    high: int,
    budget: int,
    results: Words,
) -> None:
    """Fill a column of `results` (outcome, left, moves) for each seed from high * 2**32 + low."""
    staying = 0
    for kind in rules.decks[0]:
        staying += not rules.leaving >> kind & 1
    for game in range(results.shape[1]):
        lane = game % LANES
        if not lane and (high or low + game + LANES > FIRST_TWISTER_SEED):
            seed_lanes(deal_lanes, low + game, high, 0)
        if not lane and task == PLAY_RANDOM:
            seed_lanes(choice_lanes, low + game, high, 1)
        _shuffle(rules, scratch, deal_lanes, lane, FIRST_TWISTER_SEED if high else low + game)

        verdict = search(rules, scratch, memo, line, False, budget) if task == SOLVE else DEAD
        if verdict == WON:
            outcome, left, moves = WON, staying, scratch.counters[DEPTH]
        else:
            outcome, left, moves = _play_out(
                rules, scratch, choice_lanes, lane, task == PLAY_RANDOM
            )
        results[0, game] = WON if outcome == WON else verdict
        results[1, game], results[2, game] = left, moves
        results[3, game] = scratch.counters[NODES] if task == SOLVE else 0
