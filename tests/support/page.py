"""The web app's view in Chromium, with a presenter in this process, which needs no built site."""

import json
import shutil
from contextlib import contextmanager
from pathlib import Path
from string import Template
from tempfile import mkdtemp

from playwright.sync_api import expect

from montecarlo_core import Deal, Registry, Session, Store
from montecarlo_core.display import DoubleTapGuard, Presenter, Tap
from support.games import lost_game, winning_line
from support.sessions import finish_jobs
from support.site import UPRIGHT, Player, hosted, new_device

WEB = Path(__file__).parents[2] / "packages/web"
LOST_SEED = 3  # taking the first pair each time loses it by a clear mistake
_PAGES = [
    *("help", "help controls", "settings", "puzzles", "new", "new games", "new house-rules"),
    *("new seed", "new past-days", "new random"),
]


@contextmanager
def hosted_view(folder):
    """Gives the address of index.html with only the view in it."""
    shutil.copytree(WEB / "src/montecarlo_web/static", folder)
    unused = shutil.ignore_patterns("development", "node", "*.map", "*.ts")
    shutil.copytree(WEB / "node_modules/lit-html", folder / "vendor/lit-html", ignore=unused)
    shutil.copy(Path(__file__).with_suffix(".js"), folder)
    styles = sorted(path.relative_to(folder).as_posix() for path in folder.glob("view/**/*.css"))
    head = [f'<link rel="stylesheet" href="{style}">' for style in ["app/loading.css", *styles]]
    head.append('<script type="module" src="page.js"></script>')
    index = folder / "index.html"
    page = Template(index.read_text(encoding="utf-8"))
    filled = page.safe_substitute(head="".join(head), assets=".", title="Solitaire", about="")
    index.write_text(filled, encoding="utf-8")
    with hosted(folder) as host:
        yield host.address


class Viewer(Player):
    """A player at a `seed` of the default game, or with None a newcomer.

    Time passes only between taps and in `wait`, and jobs take none.
    """

    def __init__(
        self,
        browser,
        address,
        folder,
        size=UPRIGHT,
        *,
        seed=42,
        plugins=(),
        language="en",
        **device,
    ):
        touch = device.setdefault("touch", True)
        super().__init__(new_device(browser, size, **device), touch=touch)
        self.now = 0.0
        self.registry = Registry.load([str(file) for file in plugins], installed=False)
        store, deal = Store(Path(mkdtemp(dir=folder))), seed and Deal(self.registry.rules(), seed)
        self.session = Session(self.registry, store, deal, clock=lambda: self.now)
        self.presenter = Presenter(
            self.session,
            has_keyboard=not touch,
            is_local=False,
            has_sound=True,
            has_vibration=True,
            languages=[language],
        )
        self._guard = DoubleTapGuard(self.presenter.screen)
        self.page.expose_function("present", self._present)
        self.page.goto(address)
        self.send("update")

    def _present(self, command):
        match command:
            case ["press", action_id, text, tap]:
                if self._guard.admits(action_id, Tap(**tap | {"time": self.now})):
                    self.presenter.press(action_id, text)
            case ["pick", spot_id, tap]:
                for each in self._guard.picks(spot_id, Tap(**tap | {"time": self.now})):
                    self.presenter.pick(each)
            case [name, *arguments]:
                getattr(self.presenter, name)(*arguments)
        finish_jobs(self.session)
        self.presenter.update()
        screen = self.presenter.screen
        self._guard.shown(screen, self.now)
        return json.dumps(screen, default=vars)

    def close(self):
        self.context.close()
        self.session.close()
        self.session.store.close()
        assert self.errors == []

    def send(self, *command):
        self.page.evaluate("command => (send(...command), answered())", list(command))

    def catch_up(self):
        """Wait until all input so far has been answered and drawn."""
        self.page.evaluate("answered()")

    def wait(self, seconds):
        self.catch_up()
        self.now += seconds
        self.send("update")

    def tap(self, locator):
        """Without hurry, so that it is never half of a double tap."""
        self.catch_up()
        self.now += 1
        super().tap(locator)
        self.catch_up()

    def do(self, *action_ids):
        for action_id in action_ids:
            self.send("press", action_id, "")

    def visit(self, game, seed=42):
        self.send("open_link", f"game={game}&seed={seed}")
        return self.presenter.rules

    def make(self, moves):
        """Make moves without drawing them, which is quick."""
        for move in moves:
            self.now += 2
            for cell in move.cells:
                self.presenter.pick(str(cell))
            if move.is_deal:
                self.presenter.press("deal")
        self.send("update")

    def lose(self, game="monte-carlo", seed=LOST_SEED):
        self.make(lost_game(self.visit(game, seed), seed).record.moves)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate(
            "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )

    def faults(self):
        script = Path(__file__).with_name("page_faults.js")
        return self.page.evaluate(script.read_text(encoding="utf-8"))

    def expect_left(self, cards):
        expect(self.page.locator(".counters dd").first).to_have_text(str(cards))


def tour(viewer):
    """Shows each kind of screen in turn, and yields its name."""

    def opening(*action_ids):
        viewer.do(*action_ids)
        assert viewer.presenter.screen.page, action_ids
        yield " ".join(action_ids)
        while viewer.presenter.screen.page:
            viewer.send("back")

    yield "opening"
    viewer.visit("monte-carlo")
    viewer.do("hint")
    yield "hint"
    viewer.do("pause")
    yield "paused"
    viewer.visit("pyramid")
    viewer.do("deal")
    yield "pyramid"
    for path in _PAGES:
        yield from opening(*path.split())
    viewer.lose()
    yield "lost"
    viewer.do("review")
    yield "review"
    viewer.do("futures")
    yield "show me"
    viewer.send("open_link", "puzzle=1&level=easy")
    assert viewer.presenter.screen.table.kind == "puzzle"
    yield "puzzle"
    viewer.make(winning_line(viewer.visit("monte-carlo", 1), 1))
    yield "won"
    yield from opening("menu")
    yield from opening("statistics")
    yield from opening("menu", "saved")


def faults_of_tour(viewer):
    return {screen: faults for screen in tour(viewer) if (faults := viewer.faults())}


class Finger:
    """Touches that Playwright has no call for."""

    def __init__(self, viewer):
        self._page, self._devtools = viewer.page, viewer.context.new_cdp_session(viewer.page)

    def touch(self, kind, *points):
        fingers = [{"x": x, "y": y} for x, y in points]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def move(self, start, end):
        self.touch("touchStart", start)
        self.touch("touchMove", (end[0], end[1] + 30))
        self.touch("touchMove", end)
        self._page.evaluate("() => new Promise(requestAnimationFrame)")


def centre_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
