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
from montecarlo_core.search.shape import MAX_SLOTS, QUEUE_MAX_DISTANCES

MAX_KINDS = len(STANDARD_DECK) + 1
HEADER_BYTES = 6
STATE_WORDS = (HEADER_BYTES + MAX_CARDS + 31) // 32 * 4  # states are copied four words at a time

Byte = Annotated[int, np.uint8]
PerSlot = Annotated[Words, np.int64, MAX_SLOTS]
PerKind = Annotated[Words, np.int64, MAX_KINDS]
PerStep = Annotated[Words, np.int64, MAX_STEPS]
PerGroupCard = Annotated[Words, np.int64, MAX_MOVE_CELLS]
PerDistance = Annotated[Words, np.int64, QUEUE_MAX_DISTANCES]


class KernelRules:
    """`Tables` and `Shape`, whose names it keeps. A card's *number* tells it from its kind."""

    size: int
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
    at_once: int
    leaving: int
    near: PerSlot
    later: PerSlot  # the neighbours that come after each slot
    covers: PerSlot
    meets: PerSlot
    avoid_rank_of: PerSlot
    partners: PerKind
    pairs_simply: int  # no kind has two partners, and there is no waste
    partner: Annotated[Bytes, np.uint8, MAX_KINDS]  # in that case, each kind's one, or 0
    most_moves: int

    pair_family_count: int
    pair_families: PerKind
    every_subgame: int  # a bit for each of `subgames`
    subgames: PerKind
    subgames_with: PerKind

    queue_distances: PerDistance
    queue_starts: PerDistance

    deck_size: int
    unshuffled: Annotated[Bytes, np.uint8, (2, MAX_CARDS)]  # numbers, for small and large seeds
    kind_of: Annotated[Bytes, np.uint8, MAX_KINDS]  # by number
    rank_of: Annotated[Bytes, np.uint8, MAX_KINDS]

    step_count: int
    step_fills: PerStep
    step_ascends: PerStep
    step_closes_up: PerStep  # it slides every place, in order, and `close_up` reaches them all
    step_sizes: PerStep
    step_cells: Annotated[Bytes, np.uint8, (MAX_STEPS, MAX_SLOTS)]
    step_order: Annotated[Bytes, np.uint8, (MAX_STEPS, MAX_SLOTS)]  # each cell's index there
    step_heads: Annotated[Words, np.int64, (MAX_STEPS, MAX_SLOTS + 1)]  # its first n, as a mask

    group_count: int
    group_masks: Annotated[Words, np.int64, MAX_GROUPS]  # of its kinds
    group_sizes: Annotated[Bytes, np.uint8, MAX_GROUPS]
    group_kinds: Annotated[Bytes, np.uint8, (MAX_GROUPS, MAX_MOVE_CELLS)]
    group_needs: Annotated[Bytes, np.uint8, (MAX_GROUPS, MAX_MOVE_CELLS)]  # of that kind, from here


# A task's task. The first three begin from a position, and the others from seeds.
SEARCH, SAMPLE, PLAY_ON_RANDOMLY, SOLVE_SEEDS, PLAY_FIRST, PLAY_RANDOM = range(6)

# The rows of `Workspace.cards`.
KINDS, NUMBERS = 0, 1


class Workspace:
    """What the kernel is to do and how far it has come, so that it can pause at any time."""

    task: int
    is_queue: int
    state_words: int  # how many of a frame's `words` a state takes
    max_nodes: int  # for each search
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
    root: int
    depth: int
    nodes: int
    budget: int
    attempt: int
    attempt_end: int
    reorder: int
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
    spare: Annotated[Bytes, np.uint8, (MAX_CARDS + 1, MAX_KINDS)]
    group_options: PerGroupCard
    group_near: PerGroupCard
    group_taken: PerGroupCard


class Frame:
    """One position on the path of a search: its state, and how far its moves have been tried.

    `words` overlays the state, from `stamp` on, so that it can be copied and hashed quickly. The
    bytes after a state are zero. The queue search keeps its own form of a state there.
    """

    words: Words

    stamp: Byte
    turned: Byte
    redeals: Byte
    stock: Byte  # how many cards are not on the layout
    removed_since_deal: Byte
    level: Byte
    # The layout. With a waste, the stock follows: as in `Node`, or as a count for each kind.
    cards: Annotated[Bytes, np.uint8, 8 * STATE_WORDS - HEADER_BYTES]

    filled: int  # the mask of the places that hold a card
    unchecked: int
    pending: int  # those of `unchecked` that this visit has yet to look at
    begin: int  # its moves lie from here to `end` in the stack of moves
    end: int
    cursor: int
    untried: int
    deals_last: int
    move: int

    # The queue search's key, its untried moves, and those of them to try first.
    low_key: int
    high_key: int
    early: int
    late: int
    early_front: int
    late_front: int


def dtype_of(record: type) -> np.dtype[Any]:
    hints = get_type_hints(record, include_extras=True)
    has_words = hints.pop("words", None) is not None
    plain = np.dtype(
        [(name, *getattr(hint, "__metadata__", [np.int64])) for name, hint in hints.items()],
        align=True,
    )
    fields: Any = dict(plain.fields or {})
    if has_words:
        fields["words"] = np.dtype((np.int64, STATE_WORDS)), 0
    overlaid: np.dtype[Any] = np.dtype(fields, align=True)
    return overlaid


RULES, WORKSPACE, FRAME = dtype_of(KernelRules), dtype_of(Workspace), dtype_of(Frame)
SETUP_BYTES: int = dict(WORKSPACE.fields or ())["stamp"][1]
