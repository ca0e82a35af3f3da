"""What a front end draws. Every field is plain data, so `dataclasses.asdict` gives JSON.

Sizes, colours and the timing of motion are left to the front end. All text is plain text.
A card is a code such as "KS", "TD" or "JO" for a joker, and a place is a name such as "a1",
"stock" or "waste".
"""

from dataclasses import dataclass
from enum import IntEnum, StrEnum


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


@dataclass(frozen=True)
class Spot:
    """A place of the layout, the stock or the waste. A `face_down` one never has its `card`.

    `x` and `y` are in card widths and heights, as the layout gives them, and 0 for the piles.
    `covered_by` has every place that must be cleared before this one, and stays the same through
    a game. `depth` is 0 where that is empty, and grows toward the bottom of a pile, so the
    deepest are drawn first. `size` counts the cards here. A card is `free` if it can be picked;
    picking or dragging any other puts the reason in the table's note.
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


@dataclass(frozen=True)
class OwnFace:
    """A card is drawn as this `label`, in place of its pips: in black, red, blue or green."""

    card: str
    label: str
    colour: str


@dataclass(frozen=True)
class Cards:
    """The layout and the piles. `stock` and `waste` are None in a game that has no such pile.

    With `can_fold`, it does not matter which cards lie side by side, so a front end may move
    whole piles into other rows. With `stock_shows`, the rules have the stock's top card face up.
    `passes` is such as "Pass 1 of 3", or empty. `faces` has every card of the deck to which the
    game gives a face of its own.
    """

    places: tuple[Spot, ...]
    stock: Spot | None = None
    waste: Spot | None = None
    is_grid: bool = True
    can_fold: bool = False
    stock_shows: bool = False
    passes: str = ""
    faces: tuple[OwnFace, ...] = ()


@dataclass(frozen=True)
class Flight:
    """A card and the places that it passes, ending where it lands. None is a card's back.

    A card `from_stock` comes from the stock, and enters the layout at the start of its path.
    """

    card: str | None
    path: tuple[str, ...]
    from_stock: bool = False


@dataclass(frozen=True)
class Motion:
    """The move that led to these cards, or with `backwards` the move that was taken back.

    It is to be played once, when `number` changes. Each of `leaving` has one place in its path,
    and `beneath` is what shows on the stock and the waste while cards come and go above it.
    Each of `turning` lay face down in its one place, and is turned over once the others have gone.
    """

    number: int
    leaving: tuple[Flight, ...]
    moving: tuple[Flight, ...]
    beneath: tuple[Flight, ...] = ()
    backwards: bool = False
    turning: tuple[Flight, ...] = ()


@dataclass(frozen=True)
class Action:
    """A button or a key. `Presenter.press` takes its `id`, which is unique on its table or page.

    `keys` have Textual's names, such as "u", "ctrl+z" and "question_mark". `primary` is the
    action that the player most likely wants, and on a page it gets the focus. `about` is a
    second, smaller line, and `picture` shows the game that the action leads to. `aside` is a
    small second button beside this one, such as "Rules" beside a game. `chosen` says whether an
    option is the one in force, and is None for an action that is no option.

    A setting has its `value` apart from its label, as in "Theme" and "dark". `word` is what a
    player types for the action, which is English in every language. `icon` is empty, or one of
    calendar, close, confirm, finish, help, hint, jump, menu, new, next, pause, play, preview,
    previous, puzzle, redo, restart, review, saved, settings, share, statistics, stop and undo.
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
    value: str = ""
    word: str = ""
    icon: str = ""


@dataclass(frozen=True)
class Message:
    """A sentence or two. `tone` is "plain", "good" or "bad"."""

    text: str = ""
    tone: str = "plain"


@dataclass(frozen=True)
class Counter:
    """`id` is such as "left" or "time". In a legend it is the mark or highlight that is meant."""

    label: str
    value: str
    id: str = ""


@dataclass(frozen=True)
class ChartPoint:
    """A move of a review. A `chance` of None is not known; `mark` is a `Mark`'s value."""

    chance: float | None = None
    mark: str | None = None
    symbol: str = ""


@dataclass(frozen=True)
class Chart:
    """A point for each move. `current` is one past the last at the game's end.

    `Presenter.go_to` takes the index of a point.
    """

    points: tuple[ChartPoint, ...]
    current: int
    title: str = ""
    legend: tuple[Counter, ...] = ()


@dataclass(frozen=True)
class Table:
    """The cards and what surrounds them: of a game, a puzzle, a replay or a review.

    `kind` is "game", "puzzle", "replay" or "review". `details` follow the title, the most
    important first, so that a narrow bar can drop the last. `deal` is the button on or beside
    the stock, where dealing is ever a move. `takes_picks` is false while a tap on a card
    makes no move. `spoken` tells a screen reader of the last move, as in "Removed king of spades
    and king of diamonds." `link` names this deal or puzzle for `Presenter.open_link`.

    - While a newcomer is `guided`, the hinted cards are the move to make, and the note says why.
    - Once a game `is_over`, the `banner` is its headline, with the tone "bad" for a loss, and the
      note gives the reason. The front end itself handles the action "share", by passing on
      `share_text` with an address for the `link`.
    - `today` are small buttons for what waits today. They show between games, and until the
      first move after the game was opened.
    - `legend` says what each `Highlight` among the cards means, in a review.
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
    guided: bool = False
    share_text: str = ""
    today: tuple[Action, ...] = ()
    legend: tuple[Counter, ...] = ()


@dataclass(frozen=True)
class Day:
    """A day of a calendar. One that can be opened has an `id`, for `Presenter.press`.

    `state` is "done", "late" (done afterwards), "missed", "today" (not done yet) or "future".
    """

    label: str
    state: str
    name: str
    id: str | None = None


@dataclass(frozen=True)
class Row:
    """A part of a page. It shows those of its fields that are not empty, in this order.

    `text` may have several lines. `picture` is a few cards with marks, to be drawn small but
    readable. `facts` are a small table of labels and values. `weeks` are a calendar's, under its
    `weekdays`. `choices` are buttons, `columns` of them to a line.
    """

    heading: str = ""
    text: str = ""
    picture: Cards | None = None
    facts: tuple[Counter, ...] = ()
    weekdays: tuple[str, ...] = ()
    weeks: tuple[tuple[Day, ...], ...] = ()
    choices: tuple[Action, ...] = ()
    columns: int = 1


@dataclass(frozen=True)
class NumberField:
    """A field for a number. The front end keeps its text, and passes it to every `press`."""

    label: str
    error: str = ""


@dataclass(frozen=True)
class Page:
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


@dataclass(frozen=True)
class Look:
    """The player's settings that change how things are drawn. `language` is the screen's tag."""

    theme: str
    four_colour: bool
    motion: bool
    language: str = "en"
    sound: bool = False
    vibration: bool = False


@dataclass(frozen=True)
class Screen:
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
