"""What a front end draws. Every field is plain data, so `dataclasses.asdict` gives JSON.

Sizes, colours and the timing of motion are left to the front end. All text is plain text.
A card is a code such as "KS" or "TD", and a place is a name such as "a1", "stock" or "waste".
"""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import dataclass_transform


@dataclass_transform(frozen_default=True)
class _Value:
    """Makes each subclass a dataclass, which the type checker keeps from being changed.

    `dataclass(frozen=True)` compiles six methods for each class. Sharing them here saves 10 ms of
    the table's start-up.
    """

    def __init_subclass__(cls) -> None:
        dataclass(eq=False, repr=False)(cls)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"


class Highlight(StrEnum):
    """Why a card or the stock's button stands out."""

    PICKED = "picked"  # also the move that a review shows as played
    HINTED = "hinted"  # also the move that a review shows as better
    BLAMED = "blamed"  # named by the reason for a loss


class Priority(IntEnum):
    """How much an action matters on a small screen. The Menu has whatever does not fit."""

    MAIN = 0  # always a button; there are at most five
    EXTRA = 1  # a button if there is room; there are at most five
    KEY_ONLY = 2


class Spot(_Value):
    """A place of the layout, the stock or the waste. It never has a card that is hidden.

    `x` and `y` are in card widths and heights, as the layout gives them, and 0 for the piles.
    `covered_by` has every place that must be cleared before this one, and stays the same through
    a game. `depth` is 0 where that is empty, and grows toward the bottom of a pile, so the
    deepest are drawn first. `size` counts the cards here. A card is `free` if it can be picked.
    `name` is what a screen reader says, and `caption` stands under a pile, as in "Stock 23".
    """

    id: str
    x: float = 0.0
    y: float = 0.0
    covered_by: tuple[str, ...] = ()
    depth: int = 0
    card: str | None = None
    face_down: bool = False
    size: int = 0
    free: bool = False
    marks: tuple[Highlight, ...] = ()
    name: str = ""
    caption: str = ""


class Cards(_Value):
    """The layout and the piles. `stock` and `waste` are None in a game that has no such pile.

    With `can_fold`, it does not matter which cards lie side by side, so a front end may move
    whole piles into other rows. With `stock_shows`, the rules have the stock's top card face up.
    `passes` is such as "Pass 1 of 3", or empty.
    """

    places: tuple[Spot, ...]
    stock: Spot | None = None
    waste: Spot | None = None
    is_grid: bool = True
    can_fold: bool = False
    stock_shows: bool = False
    passes: str = ""


class Flight(_Value):
    """A card and the places that it passes, ending where it lands. None is a card's back.

    A card `from_stock` comes from the stock, and enters the layout at the start of its path.
    """

    card: str | None
    path: tuple[str, ...]
    from_stock: bool = False


class Motion(_Value):
    """The move that led to these cards, or with `backwards` the move that was taken back.

    It is to be played once, when `number` changes. Each of `leaving` has one place in its path,
    and `beneath` is what shows on the stock and the waste while cards come and go above it.
    """

    number: int
    leaving: tuple[Flight, ...]
    moving: tuple[Flight, ...]
    beneath: tuple[Flight, ...] = ()
    backwards: bool = False


class Action(_Value):
    """A button or a key. `Presenter.press` takes its `id`, which is unique on its table or page.

    `keys` have Textual's names, such as "u", "ctrl+z" and "question_mark". `primary` is the
    action that the player most likely wants, and on a page it gets the focus. `about` is a
    second, smaller line, and `picture` shows the game that the action leads to. `aside` is a
    small second button beside this one, such as "Rules" beside a game. `chosen` says whether an
    option is the one in force, and is None for an action that is no option.
    """

    id: str
    label: str
    keys: tuple[str, ...] = ()
    enabled: bool = True
    priority: Priority = Priority.MAIN
    primary: bool = False
    chosen: bool | None = None
    about: str = ""
    marks: tuple[Highlight, ...] = ()
    picture: Cards | None = None
    aside: "Action | None" = None


class Message(_Value):
    """A sentence or two. `tone` is "plain", "good" or "bad"."""

    text: str = ""
    tone: str = "plain"


class Counter(_Value):
    label: str
    value: str


class ChartPoint(_Value):
    """A move of a review. A `chance` of None is not known; `mark` is a `Mark`'s value."""

    chance: float | None = None
    mark: str | None = None
    symbol: str = ""


class Chart(_Value):
    """A point for each move. `current` is one past the last at the game's end.

    `Presenter.go_to` takes the index of a point.
    """

    points: tuple[ChartPoint, ...]
    current: int
    title: str = ""
    legend: tuple[Counter, ...] = ()


class Table(_Value):
    """The cards and what surrounds them: of a game, a puzzle, a replay or a review.

    `kind` is "game", "puzzle", "replay" or "review". `details` follow the title, the most
    important first, so that a narrow bar can drop the last. `deal` is the button on or beside
    the stock, where dealing is ever a move. `takes_picks` is false while a tap on a card
    makes no move. `spoken` tells a screen reader of the last move, as in "Removed king of spades
    and king of diamonds." `link` names this deal or puzzle for `Presenter.open_link`.
    """

    kind: str
    title: str
    details: tuple[str, ...]
    counters: tuple[Counter, ...]
    cards: Cards
    actions: tuple[Action, ...]
    deal: Action | None = None
    note: Message = Message()
    banner: Message | None = None
    takes_picks: bool = False
    is_over: bool = False
    celebrate: bool = False
    motion: Motion | None = None
    chart: Chart | None = None
    spoken: str = ""
    link: str | None = None


class Day(_Value):
    """A day of a calendar. `state` is "done", "missed", "today" (not done yet) or "future"."""

    label: str
    state: str
    name: str


class Row(_Value):
    """A part of a page. It shows those of its fields that are not empty, in this order.

    `text` may have several lines. `facts` are a small table of labels and values. `weeks` are
    a calendar's, each from Monday to Sunday. `choices` are buttons, `columns` of them to a line.
    """

    heading: str = ""
    text: str = ""
    facts: tuple[Counter, ...] = ()
    weeks: tuple[tuple[Day, ...], ...] = ()
    choices: tuple[Action, ...] = ()
    columns: int = 1


class NumberField(_Value):
    """A field for a number. The front end keeps its text, and passes it to every `press`."""

    label: str
    error: str = ""


class Page(_Value):
    """A dialog over the table. The first of its `buttons` closes it, as Escape and Back do.

    `id` stays the same while the page only changes its contents, so that the focus can stay.
    A page that `is_question` must ignore taps in its first moments.
    """

    id: str
    title: str
    rows: tuple[Row, ...]
    buttons: tuple[Action, ...]
    entry: NumberField | None = None
    is_question: bool = False


class Look(_Value):
    """The player's settings that change how things are drawn."""

    theme: str
    four_colour: bool
    motion: bool


class Screen(_Value):
    """One moment of a front end: the table, and the page that lies over it, if any.

    `depth` counts the things that `Presenter.back` can close, one by one. `update_in` is the
    seconds until `Presenter.update` is due, or None while nothing is timed.
    """

    table: Table
    page: Page | None
    look: Look
    depth: int = 0
    update_in: float | None = None
    closed: bool = False
