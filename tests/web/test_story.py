"""The story that every front end tells."""

from contextlib import asynccontextmanager, suppress
from zipfile import ZipFile

import pytest

from montecarlo_core import Store
from support.story import GAMES_PLAYED, Deed, tell_the_story

pytestmark = pytest.mark.browser

BUTTONS = {
    Deed.HINT: ["Hint"],
    Deed.UNDO: ["Undo"],
    Deed.REDO: ["Menu", "Redo"],
    Deed.PAUSE: ["Menu", "Pause"],
    Deed.RESUME: ["Resume"],
    Deed.RESTART: ["Menu", "Restart"],
    Deed.GIVE_UP: ["Give up"],
    Deed.KEEP_PLAYING: ["Keep playing"],
}


class InWebApp:
    def __init__(self, player):
        self._player = player

    async def do(self, deed):
        if deed is Deed.TAKE_THE_KINGS:
            self._player.remove("king of spades", "king of diamonds")
        else:
            self._player.press(*BUTTONS[deed])

    async def see(self, text):
        self._player.until(lambda: text in self._text())

    async def shows(self, text):
        return text in self._text()

    def _text(self):
        parts = self._player.page.locator("#table, dialog[open]").all_inner_texts()
        return " ".join(" ".join(parts).split())


def test_the_same_story(new_tab, site_address, home):
    player = new_tab()

    @asynccontextmanager
    async def sitting_at(seed):
        player.page.goto("about:blank")
        player.open(f"{site_address}#seed={seed}" if seed else site_address)
        # The page returns to its last table, even one with no move. The story wants the game that
        # is under way, which the link to seed 7 put aside.
        if not seed and "#7" in player.page.inner_text("#heading").split():
            player.press("Menu", "Saved games", "Monte Carlo")
        yield InWebApp(player)

    # Nothing here ever waits for an event loop, so the coroutine runs to its end in one step.
    with suppress(StopIteration):
        tell_the_story(sitting_at).send(None)

    with player.page.expect_download() as download:
        player.press("Menu", "Back up")
    with ZipFile(download.value.path()) as backup:
        backup.extractall(home)
    with Store() as store:
        assert [(game.seed, game.result, game.left) for game in store.recent()] == GAMES_PLAYED
