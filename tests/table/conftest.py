import asyncio
import time
from contextlib import asynccontextmanager
from datetime import date

import pytest
from textual import events
from textual.geometry import Offset

from montecarlo_core import Cell, Deal, Game, Session
from montecarlo_core.display import double_taps
from montecarlo_textual_ui.app import TableApp
from support.games import Clock
from support.screen import find


class Seat:
    """A player at the table, who acts through the same events as a terminal sends."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def game(self):
        return self.app.session.state

    @property
    def lines(self):
        return [strip.text.rstrip() for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    def shows(self, words):
        return words in " ".join(self.text.replace("│", " ").split())

    def place(self, target):
        """A point on the part of a card that shows, or the point itself."""
        if not isinstance(target, str | Cell):
            return target
        board, place = self.app.table.board, str(target)
        card = board.arrangement.region(place)
        middle = Offset(card.x + card.width // 2, card.y + card.height // 2)
        return middle if board.target_at(middle) == place else board.label_at(place)

    def taps_for(self, moves):
        deal = self.app.table.board.arrangement.deal.offset
        return [target for move in moves for target in move.cells or [deal]]

    def last(self, label):
        """The last place on the screen that shows a label."""
        x, y = find(["", *self.lines[::-1]], label)
        return Offset(x, len(self.lines) - y)

    def send(self, kind, target, button=1):
        x, y = self.place(target)
        self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False))

    async def settle(self):
        handled = asyncio.Event()
        self.app.call_later(handled.set)  # it queues behind the input
        await handled.wait()
        await self.pilot.pause(0)
        await self.until(lambda: not self.game.busy)

    async def until(self, condition):
        deadline = time.monotonic() + 15
        await self.pilot.pause(0.01)
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting at:\n{self.text}"
            await self.pilot.pause(0.01)

    async def tap(self, *targets, button=1):
        for target in targets:
            self.send(events.MouseDown, target, button)
            self.send(events.MouseUp, target, button)
        await self.settle()

    async def drag(self, start, end, drop=True):
        self.send(events.MouseDown, start)
        self.send(events.MouseMove, end)
        if drop:
            self.send(events.MouseUp, end)
        await self.settle()

    async def press(self, *labels):
        """Tap buttons by their labels."""
        for label in labels:
            await self.until(lambda label=label: find(self.lines, label))
            await self.settle()
            await self.tap(self.last(label))

    async def type(self, *keys):
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.settle()


@pytest.fixture
def double_tap_time(monkeypatch):
    def set_to(seconds):
        monkeypatch.setattr(double_taps, "DOUBLE_TAP_SECONDS", seconds)
        monkeypatch.setattr(double_taps, "TABLE_BUTTON_SECONDS", seconds)

    return set_to


@pytest.fixture
def sit(registry, store, double_tap_time):
    double_tap_time(0)  # no person taps as fast as a test

    @asynccontextmanager
    async def sit_down(game=None, size=(80, 24), ascii_only=False, visitor=False, **settings):
        game = game or Game(registry.rules(), 42, clock=Clock())
        options = {"today": lambda: date(2027, 1, 31)}
        chosen = {"motion": False} | settings
        session = Session(registry, store, Deal(game=game), settings=chosen, **options)
        app = TableApp(session, ascii_only=ascii_only, visitor=visitor, has_keyboard=not visitor)
        async with app.run_test(size=size) as pilot:
            seat = Seat(app, pilot)
            await seat.settle()
            yield seat

    return sit_down
