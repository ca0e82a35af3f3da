"""Whole games: the deal of a seed, and play by `first` or `random`."""

from montecarlo_core.rules.shuffle import FIRST_TWISTER_SEED
from montecarlo_core.search.kernel.bits import (
    Words,
    at,
    below,
    bit_count,
    compiled,
    inlined,
    lowest_bit,
    roll,
    without_lowest,
)
from montecarlo_core.search.kernel.records import (
    KINDS,
    NUMBERS,
    PLAY_ON_RANDOMLY,
    PLAY_RANDOM,
    Frame,
    KernelRules,
    Workspace,
)
from montecarlo_core.search.kernel.removals import list_removals, locate_free_cards
from montecarlo_core.search.kernel.states import can_deal, is_won, lay_out, play
from montecarlo_core.search.kernel.twister import LANES, Lanes, pick, seed_lanes
from montecarlo_core.search.nodes import DEAD, DEAL, WON


@compiled
def deal_seed(rules: KernelRules, work: Workspace, seeds: Words, lanes: Lanes) -> None:
    """Write the deal of the task's current seed into `work.cards`, as `Rules.deal` makes it."""
    # Small seeds shuffle as Microsoft's FreeCell does, and large ones with a Mersenne Twister.
    lane, seed = work.column % LANES, seeds[0, work.column]
    is_large = seed >= FIRST_TWISTER_SEED or seeds[1, work.column] != 0
    if is_large and work.seeded_until <= work.column:
        seed_lanes(lanes, seeds, work.column - lane, 0)
        work.seeded_until = work.column - lane + LANES

    # The shuffle works from the end of the deck, which is then dealt first.
    cards, top = work.cards[NUMBERS], rules.deck_size - 1
    for index in range(top + 1):
        cards[at(top - index)] = rules.unshuffled[at(int(is_large)), at(index)]
    for swap in range(top):
        if is_large:
            other = pick(lanes, lane, swap, top - swap + 1)
        else:
            seed = (214013 * seed + 2531011) & 0x7FFFFFFF
            other = (seed >> 16) % (top - swap + 1)
        cards[at(swap)], cards[at(top - other)] = cards[at(top - other)], cards[at(swap)]
    if rules.avoids_ranks:
        _keep_ranks_apart(rules, work)
    for index in range(top + 1):
        work.cards[KINDS, at(index)] = rules.kind_of[cards[at(index)]]


@inlined
def _keep_ranks_apart(rules: KernelRules, work: Workspace) -> None:
    cards, last = work.cards[NUMBERS], rules.deck_size - 1
    for place in range(rules.size):
        ranks, earlier = 0, rules.avoid_rank_of[at(place)]
        while earlier:
            ranks |= 1 << rules.rank_of[cards[at(lowest_bit(earlier))]]
            earlier = without_lowest(earlier)
        # If every card is refused, the deck has come full circle and its top is dealt anyway.
        for _ in range(place, last + 1):
            card = cards[at(place)]
            if not ranks >> rules.rank_of[card] & 1:
                break
            for index in range(place, last):
                cards[at(index)] = cards[at(index + 1)]
            cards[at(last)] = card


@inlined
def _precedes(move: int, other: int) -> bool:
    """Whether a move comes first when both are read as sorted lists of slots."""
    if move == other:
        return False
    slot = lowest_bit(move ^ other)
    return other >> slot != 0 if move >> slot & 1 else move >> slot == 0


@compiled
def _nth_move(moves: Words, count: int, wanted: int) -> int:
    """The move with this index in the order of `Rules.moves`, by quickselect."""
    begin, end = 0, count
    while True:
        middle, last = at((begin + end) >> 1), at(end - 1)
        pivot, moves[middle] = moves[middle], moves[last]
        earlier = begin
        for index in range(begin, end - 1):
            if _precedes(moves[at(index)], pivot):
                moves[at(index)], moves[at(earlier)] = moves[at(earlier)], moves[at(index)]
                earlier += 1
        if earlier == wanted:
            return int(pivot)
        moves[last] = moves[at(earlier)]
        begin, end = (begin, earlier) if wanted < earlier else (earlier + 1, end)


@inlined
def choose(work: Workspace, lanes: Lanes, played: int, count: int) -> int:
    """Which of `count` legal moves the task's player makes, after `played` earlier ones."""
    if work.task == PLAY_RANDOM:
        return pick(lanes, work.column % LANES, played, count)
    if work.task == PLAY_ON_RANDOMLY:
        work.task_rng = roll(work.task_rng)
        return below(work.task_rng, count)
    return 0


@compiled
def play_out(
    rules: KernelRules, work: Workspace, frames: list[Frame], moves: Words, lanes: Lanes
) -> tuple[int, int, int]:
    """Play to the end, and give the outcome, the cards left and the number of moves."""
    frame, trial = frames[0], frames[1]
    lay_out(rules, work, frame, KINDS)
    # A deal is legal if it changes any card, even for another of the same kind. So where the
    # player deals, the game is also played on the cards' numbers.
    exact = frame if rules.auto_refill else frames[2]
    if not rules.auto_refill:
        lay_out(rules, work, exact, NUMBERS)
    played = 0
    while not is_won(rules, work, frame):
        starts = locate_free_cards(rules, work, frame)
        removals = list_removals(rules, work, frame, starts, moves, 0, True)
        count = removals
        if work.task in (PLAY_RANDOM, PLAY_ON_RANDOMLY) or not removals:
            count += can_deal(rules, work, exact, trial, NUMBERS)
        if not count:
            return DEAD, bit_count(frame.filled) + frame.stock, played
        choice = choose(work, lanes, played, count)
        if choice == removals:
            move = DEAL
        else:
            is_sorted = not (rules.group_count or rules.overlap)
            move = moves[at(choice)] if is_sorted else _nth_move(moves, removals, choice)
        play(rules, work, frame, move, KINDS)
        if not rules.auto_refill:
            play(rules, work, exact, move, NUMBERS)
        played += 1
        work.fuel -= count
    return WON, bit_count(frame.filled) + frame.stock, played
