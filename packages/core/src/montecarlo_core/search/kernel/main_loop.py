"""The kernel's main loop, with the compiled twins of `Search.decide` and `search_orders`.

A task has a column for each of its inputs: one position, the moves to sample, or many seeds.
Compiled code cannot hear Ctrl+C, so the loop returns to Python when it needs memory or has used up
its *fuel*, which is an allowance of nodes. Called again, it carries on from where it was.

The loop is compiled apart for each of the three searches, since any rules need only one of them.
"""

from collections.abc import Callable
from typing import Any

from montecarlo_core.search.budgets import NODES_BETWEEN_CHECKS
from montecarlo_core.search.engine import SAMPLES_PER_ROUND
from montecarlo_core.search.kernel.bits import (
    Words,
    at,
    below,
    bit_count,
    entry_point,
    inlined,
    roll,
)
from montecarlo_core.search.kernel.fixed.cards import enter_fixed, step_fixed
from montecarlo_core.search.kernel.fixed.search import attempt_fixed
from montecarlo_core.search.kernel.games import deal_seed, play_out
from montecarlo_core.search.kernel.general import attempt_general, enter_general, step_general
from montecarlo_core.search.kernel.memo import clear, make_room
from montecarlo_core.search.kernel.queue import (
    attempt_queue,
    enter_queue,
    play_out_queue,
    step_queue,
)
from montecarlo_core.search.kernel.records import (
    DONE,
    KINDS,
    NEEDS_MEMO,
    NEEDS_MOVES,
    PAUSED,
    PLAY_RANDOM,
    SAMPLE,
    SEARCH,
    SOLVE_SEEDS,
    Frame,
    KernelRules,
    Workspace,
)
from montecarlo_core.search.kernel.twister import LANES, Lanes, seed_lanes
from montecarlo_core.search.nodes import ATTEMPT_GROWTH_SHIFT, DEAD, FIRST_ATTEMPT, STOPPED, WON

# The rows of the results. For samples, the first two hold `Samples.won` and `.undecided`.
OUTCOME, LEFT, MOVES, NODES = range(4)

# A search is four functions. They write the task's position into a frame, write the position one
# move later into another, search on up to a limit of nodes, and play a game without searching.
Enter = Callable[[KernelRules, Workspace, Frame], None]
Step = Callable[[KernelRules, Workspace, Frame, Frame, int], None]
Attempt = Callable[[KernelRules, Workspace, list[Frame], Words, Words, Words, int], int]
PlayOut = Callable[[KernelRules, Workspace, list[Frame], Words, Lanes], tuple[int, int, int]]


@inlined
def _shuffle_unseen(work: Workspace) -> None:
    cards, seen = work.cards[KINDS], work.card_count - work.unseen
    for last in range(work.unseen - 1, 0, -1):
        work.task_rng = roll(work.task_rng)
        here, there = at(seen + last), at(seen + below(work.task_rng, last + 1))
        cards[here], cards[there] = cards[there], cards[here]


@inlined
def _begin_search(
    enter: Enter,
    step: Step,
    rules: KernelRules,
    work: Workspace,
    frames: list[Frame],
    memo: Words,
    inputs: Words,
) -> None:
    if work.task != SAMPLE or not work.column:  # the moves of one order of the stock share a memo
        _shuffle_unseen(work)
        clear(work, memo)
        enter(rules, work, frames[0])
    # A sample's search begins one move on, so its root is the second frame.
    work.root = work.depth = int(work.task == SAMPLE)
    root = frames[work.root]
    if work.root:
        step(rules, work, frames[0], root, inputs[0, work.column])
    root.begin, work.searching = 0, True
    work.nodes, work.budget, work.rng, work.reorder = 0, work.max_nodes, 1, False
    work.attempt = work.attempt_end = FIRST_ATTEMPT


@inlined
def _search_on(
    attempt: Attempt,
    rules: KernelRules,
    work: Workspace,
    frames: list[Frame],
    moves: Words,
    details: Words,
    memo: Words,
) -> int:
    """Carry the search on to its outcome, or until the task must return to Python."""
    while work.fuel > 0:
        before = work.nodes
        if not before % NODES_BETWEEN_CHECKS and work.stored >= work.most_remembered:
            work.budget = before
        if not make_room(work, memo, work.depth + NODES_BETWEEN_CHECKS):
            return NEEDS_MEMO
        limit = min(work.attempt_end, work.budget, (before | NODES_BETWEEN_CHECKS - 1) + 1)
        outcome = attempt(rules, work, frames, moves, details, memo, limit)
        work.fuel -= work.nodes - before
        if outcome != STOPPED or work.nodes == work.budget:
            return outcome
        if work.nodes == work.attempt_end:
            work.attempt += work.attempt >> ATTEMPT_GROWTH_SHIFT
            work.attempt_end += work.attempt
            work.depth, work.reorder = work.root, True
    return PAUSED


def _main_loop(name: str, enter: Enter, step: Step, attempt: Attempt, finish: PlayOut) -> Any:
    def run_task(
        packed_rules: list[KernelRules],
        workspaces: list[Workspace],
        frames: list[Frame],
        moves: Words,
        details: Words,
        memo: Words,
        deal_lanes: Lanes,
        choice_lanes: Lanes,
        inputs: Words,
        results: Words,
    ) -> int:
        """Fill in a column of `results` for each column of `inputs`, which hold moves or seeds."""
        rules, work, columns = packed_rules[0], workspaces[0], inputs.shape[1]
        while columns and work.round < (SAMPLES_PER_ROUND if work.task == SAMPLE else 1):
            if work.fuel <= 0:
                return PAUSED
            if not work.searching:
                work.fuel -= 1
                if work.task >= SOLVE_SEEDS:
                    deal_seed(rules, work, inputs, deal_lanes)
                if work.task in (SEARCH, SAMPLE, SOLVE_SEEDS):
                    _begin_search(enter, step, rules, work, frames, memo, inputs)

            column, outcome = work.column, DEAD
            if work.searching:
                outcome = _search_on(attempt, rules, work, frames, moves, details, memo)
                if outcome >= NEEDS_MOVES:
                    return outcome
                work.searching = False
                results[NODES, column] += work.nodes

            if work.task == SAMPLE:
                results[0, column] |= (outcome == WON) << work.round
                results[1, column] |= (outcome == STOPPED) << work.round
            elif work.task == SEARCH:
                results[OUTCOME, column] = outcome
            else:
                if outcome == WON:
                    left, played = work.card_count, work.depth
                    for depth in range(work.depth):
                        left -= bit_count(frames[at(depth)].move)
                        played += frames[at(depth)].deals
                else:
                    # A deal that the solver does not win is played by `first`, which may yet win.
                    if work.task == PLAY_RANDOM and not work.column % LANES:
                        seed_lanes(choice_lanes, inputs, work.column, 1)
                    end, left, played = finish(rules, work, frames, moves, choice_lanes)
                    outcome = WON if end == WON else outcome
                results[OUTCOME, column] = outcome
                results[LEFT, column], results[MOVES, column] = left, played
            work.column = column + 1 if column + 1 < columns else 0
            work.round += not work.column
        return DONE

    run_task.__name__ = run_task.__qualname__ = f"run_{name}"  # names the machine code and its file
    return entry_point(run_task)


MAIN_LOOPS = {
    "queue": _main_loop("queue", enter_queue, step_queue, attempt_queue, play_out_queue),
    "fixed": _main_loop("fixed", enter_fixed, step_fixed, attempt_fixed, play_out),
    "general": _main_loop("general", enter_general, step_general, attempt_general, play_out),
}
