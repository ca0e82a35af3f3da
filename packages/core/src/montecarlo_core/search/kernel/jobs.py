"""The kernel's main loop, with the compiled twins of `Search.decide` and `search_orders`.

A job has a column for each of its inputs: one position, the moves to sample, or many seeds. The
loop returns to Python whenever it needs memory or has used up its fuel, and picks up where it
was when it is called again. That is how a compiled search hears Ctrl+C.
"""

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
from montecarlo_core.search.kernel.games import deal_seed, play_out
from montecarlo_core.search.kernel.general import NEEDS_MOVES, attempt_general, enter_general
from montecarlo_core.search.kernel.memo import clear, make_room
from montecarlo_core.search.kernel.queue import attempt_queue, enter_queue, play_queue
from montecarlo_core.search.kernel.records import (
    KINDS,
    PLAY_RANDOM,
    SAMPLE,
    SEARCH,
    SOLVE_SEEDS,
    Frame,
    Job,
    KernelRules,
)
from montecarlo_core.search.kernel.states import copy_state, play
from montecarlo_core.search.kernel.twister import LANES, Lanes, seed_lanes
from montecarlo_core.search.nodes import ATTEMPT_GROWTH_SHIFT, DEAD, FIRST_ATTEMPT, STOPPED, WON

# Why the loop returned, besides NEEDS_MOVES.
NEEDS_MEMO, PAUSED, DONE = range(NEEDS_MOVES + 1, NEEDS_MOVES + 4)

# The rows of the results. For samples, the first two hold `Samples.won` and `.undecided`.
OUTCOME, LEFT, MOVES, NODES = range(4)


@inlined
def _shuffle_unseen(job: Job) -> None:
    cards, seen = job.cards[KINDS], job.card_count - job.unseen
    for last in range(job.unseen - 1, 0, -1):
        job.job_rng = roll(job.job_rng)
        here, there = at(seen + last), at(seen + below(job.job_rng, last + 1))
        cards[here], cards[there] = cards[there], cards[here]


@inlined
def _begin_search(
    rules: KernelRules, job: Job, frames: list[Frame], memo: Words, inputs: Words
) -> None:
    if job.task != SAMPLE or not job.column:  # the moves of one order of the stock share a memo
        _shuffle_unseen(job)
        clear(job, memo)
        if job.is_queue:
            enter_queue(job, frames[0])
        else:
            enter_general(rules, job, frames[0])
    job.root = job.depth = int(job.task == SAMPLE)
    root = frames[job.root]
    if job.root and job.is_queue:
        play_queue(frames[0], root, inputs[0, job.column])
    elif job.root:
        copy_state(job, frames[0], root)
        play(rules, job, root, inputs[0, job.column], KINDS)
    root.begin, root.unchecked = 0, rules.every_subgame
    job.searching, job.nodes, job.budget, job.rng, job.reorder = True, 0, job.max_nodes, 1, False
    job.attempt = job.attempt_end = FIRST_ATTEMPT


@inlined
def _search_on(rules: KernelRules, job: Job, frames: list[Frame], moves: Words, memo: Words) -> int:
    while job.fuel > 0:
        before = job.nodes
        if not before % NODES_BETWEEN_CHECKS and job.stored >= job.most_remembered:
            job.budget = before
        if not make_room(job, memo, job.depth + NODES_BETWEEN_CHECKS):
            return NEEDS_MEMO
        limit = min(job.attempt_end, job.budget, (before | NODES_BETWEEN_CHECKS - 1) + 1)
        if job.is_queue:
            outcome = attempt_queue(rules, job, frames, memo, limit)
        else:
            outcome = attempt_general(rules, job, frames, moves, memo, limit)
        job.fuel -= job.nodes - before
        if outcome != STOPPED or job.nodes == job.budget:
            return outcome
        if job.nodes == job.attempt_end:
            job.attempt += job.attempt >> ATTEMPT_GROWTH_SHIFT
            job.attempt_end += job.attempt
            job.depth, job.reorder = job.root, True
    return PAUSED


@entry_point
def run_job(
    packed_rules: list[KernelRules],
    jobs: list[Job],
    frames: list[Frame],
    moves: Words,
    memo: Words,
    deal_lanes: Lanes,
    choice_lanes: Lanes,
    inputs: Words,
    results: Words,
) -> int:
    """Fill in a column of `results` for each column of `inputs`, which hold moves or seeds."""
    rules, job, columns = packed_rules[0], jobs[0], inputs.shape[1]
    while columns and job.round < (SAMPLES_PER_ROUND if job.task == SAMPLE else 1):
        if job.fuel <= 0:
            return PAUSED
        if not job.searching:
            job.fuel -= 1
            if job.task >= SOLVE_SEEDS:
                deal_seed(rules, job, inputs, deal_lanes)
            if job.task in (SEARCH, SAMPLE, SOLVE_SEEDS):
                _begin_search(rules, job, frames, memo, inputs)

        column, outcome = job.column, DEAD
        if job.searching:
            outcome = _search_on(rules, job, frames, moves, memo)
            if outcome >= NEEDS_MOVES:
                return outcome
            job.searching = False
            results[NODES, column] += job.nodes

        if job.task == SAMPLE:
            results[0, column] |= (outcome == WON) << job.round
            results[1, column] |= (outcome == STOPPED) << job.round
        elif job.task == SEARCH:
            results[OUTCOME, column] = outcome
        else:
            if outcome == WON:
                left, played = job.card_count, job.depth
                for depth in range(played):
                    left -= bit_count(frames[at(depth)].move)
            else:
                # A deal that the solver does not win is played by `first`, which may yet win it.
                if job.task == PLAY_RANDOM and not job.column % LANES:
                    seed_lanes(choice_lanes, inputs, job.column, 1)
                end, left, played = play_out(rules, job, frames, moves, choice_lanes)
                outcome = WON if end == WON else outcome
            results[OUTCOME, column] = outcome
            results[LEFT, column], results[MOVES, column] = left, played
        job.column = column + 1 if column + 1 < columns else 0
        job.round += not job.column
    return DONE
