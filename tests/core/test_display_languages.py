"""Every screen in a made-up language, in which any English that is left stands out."""

import ast
import inspect
import re
from dataclasses import fields, is_dataclass
from itertools import pairwise
from pathlib import Path

import pytest

from montecarlo_core import Deal, Game, Session, display
from montecarlo_core.coaching import odds
from montecarlo_core.display import Page, Presenter, Table
from montecarlo_core.session import searches
from support.games import lost_game, played, winning_line
from support.made_up import TAG, english_in
from support.presenting import offered, press, settle, tap

# Fields that no player reads, or that are English on purpose. A new field counts as words.
NOT_WORDS = {"id", "card", "covered_by", "path", "keys", "word", "icon", "link", "look"}
NOT_WORDS |= {"kind", "tone", "mark", "marks", "state"}
# A language's own name, a link, and the path of an exported game.
KEPT_AS_IT_IS = re.compile(r"^English$|#seed=42|.*game-[-0-9]+\.txt")
NUMBERED = re.compile("(?<=game)-.*|(?<=rules)-.*|-[0-9]+")  # one stands for all of its kind
LEFT_ALONE = {"quit", "close", "yes"}


def texts_of(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        for part in value:
            yield from texts_of(part)
    elif is_dataclass(value):
        for field in fields(value):
            if field.name not in NOT_WORDS:
                yield from texts_of(getattr(value, field.name))


def places_that_build_screens():
    for path in Path(display.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("Page", "Table"):
                yield path.name, node.lineno


class Tourist:
    """Presses one of each kind of button that it can reach, and notes the English that it sees."""

    def __init__(self, presenter, english):
        self.presenter, self.english = presenter, english

    def look(self):
        """Both while the jobs run and after them."""
        for screen in (self.presenter.screen, settle(self.presenter)):
            for text in set(texts_of(screen)):
                if english_in(KEPT_AS_IT_IS.sub("", text)):
                    self.english.add(text)
        return screen

    def press(self, *ids, text=""):
        for action_id in ids:
            self.presenter.press(action_id, text)
            self.look()

    def tour(self, *start):
        """Each page or replay that opens from `start` is toured in turn."""
        routes, tried = [start], set()
        while routes:
            route = routes.pop()
            self.return_to_the_table()
            self.press(*route[:-1])
            depth = self.presenter.screen.depth
            self.press(route[-1], text="?")
            screen = self.presenter.screen
            if screen.depth <= depth or (screen.table.takes_picks and not screen.page):
                continue
            actions = list(offered(self.presenter).values())
            for action in (*actions, *filter(None, (each.aside for each in actions))):
                kind = (screen.page or screen.table).title, NUMBERED.sub("", action.id)
                if not (kind in tried or action.id in LEFT_ALONE or action.chosen is not None):
                    tried.add(kind)
                    routes.append((*route, action.id))

    def return_to_the_table(self):
        while self.presenter.screen.depth:
            self.presenter.back()
        self.presenter.session.cancel()

    def fumble(self):
        """Pick and drag cards whether they fit or not."""
        cards = self.presenter.screen.table.cards
        spots = [spot.id for spot in (*cards.places[::4], cards.stock, cards.waste) if spot]
        for start, end in pairwise(spots):
            self.presenter.pick(start)
            self.look()
            self.presenter.drag(start, end)
            self.look()


@pytest.fixture
def tourist(made_up_language, registry, store, clock, monkeypatch):
    monkeypatch.setattr(searches, "MAX_NODES", 2000)
    monkeypatch.setattr(odds, "_MOST_DEALS", 10)
    english, sessions = set(), []

    def arrive(deal):
        for session in sessions:
            session.close()
        deal = Deal(game=deal) if isinstance(deal, Game) else deal
        sessions.append(Session(registry, store, deal, clock=clock))
        presenter = Presenter(sessions[-1], languages=[TAG], has_sound=True, has_vibration=True)
        (visitor := Tourist(presenter, english)).look()
        return visitor

    yield arrive
    sessions[-1].close()
    assert sorted(english) == []


def test_every_page_is_translated(tourist, registry, store, rules, monkeypatch):
    built = set()
    for kind in (Page, Table):

        def note_the_place(self, *args, init=kind.__init__, **named):
            caller = inspect.currentframe().f_back
            built.add((Path(caller.f_code.co_filename).name, caller.f_lineno))
            init(self, *args, **named)

        monkeypatch.setattr(kind, "__init__", note_the_place)

    store.leave(lost_game(rules, lost_game(rules, 1).record.positions()[18]))
    store.save(played(registry.rules("nestor"), 1, winning_line(registry.rules("nestor"), 1)[:1]))
    visitor = tourist(Deal(seed=42))
    for page in ("menu", "saved", "statistics", "help", "settings", "puzzles", "new"):
        visitor.tour(page)
    visitor = tourist(played(rules, 42, ["c1-d1"]))
    visitor.press("new", "random", "close")
    for link in ("x=1", "seed=?", "seed=1&seed=2", "level=1", "puzzle=1&level=?"):
        visitor.presenter.open_link(link)
        visitor.look()
        visitor.press("close")
    tourist(Deal(registry.rules("simple-pairs"), 1)).press("puzzles")
    assert set(places_that_build_screens()) - built == set(), "the tour must reach every page"


@pytest.mark.parametrize(
    "name", ["classic", "pyramid+covered=face-down+turn=3", "fifteens", "aces-square"]
)
def test_every_table_is_translated(tourist, registry, name):
    rules = registry.rules(name)
    visitor = tourist(Deal(rules, 2))
    visitor.fumble()
    visitor.press("hint", "preview", "confirm", "preview", "accept", "accept", "undo", "redo")
    visitor.press("pause", "resume", "watch", "yes", "stop", "go-back")
    visitor.tour("help")
    visitor.return_to_the_table()
    visitor.press("new", "house-rules")
    for rule in visitor.look().page.rows[1].choices:
        visitor.press(rule.id, "close")


@pytest.mark.parametrize("name", ["monte-carlo", "pyramid+passes=1"])
def test_the_end_of_a_game_is_translated(tourist, registry, name):
    rules = registry.rules(name)
    ending = lost_game(rules, lost_game(rules, 1).record.positions()[-6])
    visitor = tourist(ending)
    visitor.press("review", *["back"] * 5, *["next", "futures", "next", "other-future"] * 2)
    visitor.tour("review")


def test_a_first_game_and_a_puzzle_are_translated(tourist, rules):
    visitor = tourist(None)
    visitor.press("accept", "accept", "accept")
    visitor = tourist(played(rules, 42, winning_line(rules, 42)[:-1]))
    visitor.press("finish")
    tap(visitor.presenter, *winning_line(rules, 42)[-1:])
    visitor.press("share", "close", "daily-puzzle")
    for move in rules.moves(visitor.presenter.session.state.position):
        tap(visitor.presenter, move)
        visitor.press("futures", "close", "undo")
    visitor.press(*["accept"] * 2 * (visitor.presenter.session.state.position.left // 2), "share")
    assert visitor.presenter.screen.page


class TestChoosing:
    def test_settings_override_the_system_at_once_and_for_good(self, opened, made_up_language):
        with opened(42) as session:
            presenter = Presenter(session, languages=["xx", f"{TAG}_ZZ.UTF-8"])
            presenter.press("settings")
            presenter.press("language")
            assert presenter.screen.look.language == TAG
            assert press(presenter, "English").page.title == "Settings"
        with opened(42) as session:
            presenter = Presenter(session, languages=[TAG])
            assert presenter.language.tag == "en"
            press(presenter, "Settings", "Language")
            assert made_up_language.name.capitalize() in offered(presenter)
            assert press(presenter, "Automatic").look.language == TAG

    def test_a_terminal_is_offered_only_what_it_can_show(self, opened, made_up_language):
        with opened(42) as session:
            presenter = Presenter(session, languages=[TAG], encoding="ascii")
            press(presenter, "Settings", "Language")
            assert list(offered(presenter)) == ["Automatic", "English", "Back"]
