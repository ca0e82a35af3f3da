"""The records that the kernel reads and writes, declared like C structs.

Each class only describes a NumPy record, for `dtype_of` and for the type checker. A record is
passed as one pointer and its arrays have fixed sizes, which makes for small, quick code.
"""

from typing import Annotated, Any, get_type_hints

import numpy as np

from montecarlo_core.rules.cards import STANDARD_DECK
from montecarlo_core.rules.moves import MAX_MOVE_CELLS
from montecarlo_core.rules.policies import MAX_GROUPS
from montecarlo_core.rules.tables import MAX_CARDS
from montecarlo_core.rules.tabulate import MAX_STEPS
from montecarlo_core.search.kernel.bits import Bytes, Words
from montecarlo_core.search.nodes import STOPPED
from montecarlo_core.search.shape import MAX_SUBGAMES, QUEUE_MAX_DISTANCES

MAX_KINDS = len(STANDARD_DECK) + 2  # with the joker, and 0 for a gap
MAX_SLOTS = 64
CARD_WORDS = (MAX_CARDS + 63) // 64  # for a set of cards, with a bit for each
HEADER_BYTES = 5  # of a state: the fields of a Frame before its cards
STATE_WORDS = (HEADER_BYTES + MAX_CARDS + 31) // 32 * 4  # states are copied four words at a time

Byte = Annotated[int, np.uint8]
PerSlot = Annotated[Words, np.int64, MAX_SLOTS]
PerKind = Annotated[Words, np.int64, MAX_KINDS]
PerCard = Annotated[Words, np.int64, MAX_CARDS]
CardSet = Annotated[Words, np.int64, CARD_WORDS]
CardSetPerCard = Annotated[Words, np.int64, (MAX_CARDS, CARD_WORDS)]
PerStep = Annotated[Words, np.int64, MAX_STEPS]
PerGroupCard = Annotated[Words, np.int64, MAX_MOVE_CELLS]
PerDistance = Annotated[Words, np.int64, QUEUE_MAX_DISTANCES]


class KernelRules:
    """`RuleTables` and `Shape`, whose names it keeps.

    To deal a seed, the kernel must tell cards of one kind apart. For that, each distinct card of
    the deck has a *number*, from 1.
    """

    size: int  # how many places the layout has
    places: int  # the mask of all of them
    kind_count: int
    auto_refill: int
    passes: int
    face_down: int
    turn: int
    overlap: int
    layout_goal: int
    placeless: int
    has_covers: int
    avoids_ranks: int
    alone: int
    leaving: int
    only_in_pairs: int
    near: PerSlot  # the neighbours of each slot
    later: PerSlot  # the neighbours that come after each slot
    covers: PerSlot
    meets: PerSlot
    avoid_rank_of: PerSlot
    partners: PerKind
    pairs_simply: int  # no kind has two partners, and there is no waste
    partner: Annotated[Bytes, np.uint8, MAX_KINDS]  # in that case, each kind's one, or 0

    pair_family_count: int
    pair_families: PerKind

    company: PerKind
    free_with: PerSlot
    subgame_count: int
    large_subgame_count: int  # these come last in `subgames`
    subgames: Annotated[Words, np.int64, max(MAX_SUBGAMES, MAX_KINDS)]
    to_match: int
    deal_cost: int
    layout_card_cost: int

    queue_distances: PerDistance
    queue_starts: PerDistance

    deck_size: int
    unshuffled: Annotated[Bytes, np.uint8, (2, MAX_CARDS)]  # numbers, for small and large seeds
    kind_of: Annotated[Bytes, np.uint8, MAX_KINDS]  # by number
    rank_of: Annotated[Bytes, np.uint8, MAX_KINDS]

    # The steps of the refill.
    step_count: int
    step_fills: PerStep
    step_ascends: PerStep  # its cells are in dealing order
    step_closes_up: PerStep  # it slides every place, in order, and `close_up` reaches them all
    step_sizes: PerStep
    step_cells: Annotated[Bytes, np.uint8, (MAX_STEPS, MAX_SLOTS)]
    step_order: Annotated[Bytes, np.uint8, (MAX_STEPS, MAX_SLOTS)]  # each cell's index there
    step_heads: Annotated[Words, np.int64, (MAX_STEPS, MAX_SLOTS + 1)]  # its first n, as a mask

    group_count: int
    group_masks: Annotated[Words, np.int64, MAX_GROUPS]  # of its kinds
    group_sizes: Annotated[Bytes, np.uint8, MAX_GROUPS]
    group_kinds: Annotated[Bytes, np.uint8, (MAX_GROUPS, MAX_MOVE_CELLS)]
    # For each card of a group, how many of its kind the group takes from that card on.
    group_needs: Annotated[Bytes, np.uint8, (MAX_GROUPS, MAX_MOVE_CELLS)]


# The tasks that the kernel can be given. The first three begin from a position, and the others
# from seeds.
SEARCH, SAMPLE, PLAY_ON_RANDOMLY, SOLVE_SEEDS, PLAY_FIRST, PLAY_RANDOM = range(6)

# Why the kernel returned to Python. They follow a search's outcomes, so either can be returned.
NEEDS_MOVES, NEEDS_MEMO, PAUSED, DONE = range(STOPPED + 1, STOPPED + 5)

# The rows of `Workspace.cards`.
KINDS, NUMBERS = 0, 1


class Workspace:
    """What the kernel is to do and how far it has come, so that it can pause at any time."""

    task: int
    state_words: int  # how many of a frame's `words` a state takes
    max_nodes: int  # for each search
    most_moves: int  # that one position can push onto the stack of moves
    fuel: int  # nodes and moves until the next pause
    column: int  # the input in hand
    round: int  # how often the task has gone through all its inputs

    # The position: the layout's cards, then the rest as in `Node.stock`.
    card_count: int
    cards: Annotated[Bytes, np.uint8, (2, MAX_CARDS)]
    removed_since_deal: int
    turned: int
    redeals: int
    unseen: int
    task_rng: int  # for shuffles and playouts, while `rng` orders a search's moves
    seeded_until: int  # the first column whose seed is not in the lanes

    # The search in hand.
    searching: int
    root: int  # the depth of its first frame
    depth: int
    nodes: int
    budget: int  # `max_nodes`, or less once the memo is full
    attempt: int  # the length of this attempt
    attempt_end: int  # the node count at which it ends
    reorder: int
    has_failed: int  # some line of this attempt has proved to be lost
    large_subgame_count: int  # that this attempt must try before its first move
    rng: int
    key_mask: int  # the bits of a key's first word that tell keys apart
    most_remembered: int

    # The memo. From here on, the fields outlast a task or need no setting up.
    stamp: int
    memo_start: int
    memo_slots: int
    stored: int

    # Scratch space.
    staying: int  # how many of the cards can never leave
    slots: PerKind  # where the free cards of each kind are
    # For each length of the stock, how many cards of each pair family it holds.
    in_stock: Annotated[Bytes, np.uint8, (MAX_CARDS + 1, MAX_KINDS)]
    group_options: PerGroupCard
    group_near: PerGroupCard
    group_taken: PerGroupCard

    # The deal of a game with no refill, as in `search.fixed.cards.DealMasks`.
    of_kind: Annotated[Words, np.int64, (MAX_KINDS, CARD_WORDS)]
    must_leave: CardSet
    must_pair: CardSet
    to_match: CardSet
    subgames: Annotated[Words, np.int64, (max(MAX_SUBGAMES, MAX_KINDS), CARD_WORDS)]
    partners_on_layout: PerCard
    company: CardSetPerCard
    listed: PerCard  # the cards that `list_cards` gave last

    # Scratch space for `could_pair_off`.
    options: CardSetPerCard  # the partners that each card could still have
    visited: CardSet
    claimed: CardSet
    claimed_by: PerCard
    claim_of: PerCard
    waiting: PerCard  # the queue of a breadth-first search
    asked_by: PerCard  # the card that wants this one's partner


class Frame:
    """One position on the path of a search: its state, and how far its moves have been tried.

    `words` overlays the state, from `stamp` on, so that it can be copied and hashed quickly. The
    bytes after a state are zero. The queue search and the search for games with no refill keep
    their own forms of a state in those words.
    """

    words: Words
    left: Words  # overlays `words` from the second on

    stamp: Byte
    turned: Byte
    redeals: Byte
    stock: Byte  # how many cards are not on the layout
    removed_since_deal: Byte
    # The layout. With a waste, the other cards follow, as in `Node.stock`.
    cards: Annotated[Bytes, np.uint8, 8 * STATE_WORDS - HEADER_BYTES]

    filled: int  # the mask of the places that hold a card
    begin: int  # its moves lie from here to `end` in the stack of moves
    end: int
    cursor: int  # where the move being tried lies
    untried: int  # how many of its moves
    move: int  # the one being tried

    # For games with no refill.
    time: int
    deals: int  # that come before `move`
    is_easier: int  # it is a position of an easier game
    unchecked: int  # the easier games that hold any of these kinds have yet to be tried
    next_subgame: int

    # For the queue search: its key, its untried pairs, and those of them to try first.
    low_key: int
    high_key: int
    early: int
    late: int
    early_front: int
    late_front: int


# The fields that share their bytes with others, each with its type and its offset.
_OVERLAYS = {
    "words": (np.dtype((np.int64, STATE_WORDS)), 0),
    "left": (np.dtype((np.int64, CARD_WORDS)), 8),
}


def dtype_of(record: type) -> np.dtype[Any]:
    hints = get_type_hints(record, include_extras=True)
    overlays = {name: _OVERLAYS[name] for name in _OVERLAYS if hints.pop(name, None)}
    plain = np.dtype(
        [(name, *getattr(hint, "__metadata__", [np.int64])) for name, hint in hints.items()],
        align=True,
    )
    fields: Any = dict(plain.fields or {}) | overlays
    overlaid: np.dtype[Any] = np.dtype(fields, align=True)
    return overlaid


RULES, WORKSPACE, FRAME = dtype_of(KernelRules), dtype_of(Workspace), dtype_of(Frame)
SETUP_BYTES: int = dict(WORKSPACE.fields or ())["stamp"][1]
