"""What happens beyond the game in hand: dialogs, new games and leaving."""

from collections.abc import Callable
from datetime import date

from textual.app import App

from montecarlo_core import Game, InputError, PastGame, Record, Rules, Status, pick_seed
from montecarlo_textual_ui.context import Context
from montecarlo_textual_ui.dialogs.base import Option, menu, question
from montecarlo_textual_ui.dialogs.help import HelpDialog
from montecarlo_textual_ui.dialogs.history import describe, statistics_dialog
from montecarlo_textual_ui.dialogs.new_game import NewGameDialog, SeedDialog
from montecarlo_textual_ui.dialogs.settings import SettingsDialog
from montecarlo_textual_ui.drawing.scene import Note, Tone
from montecarlo_textual_ui.screens.replay import ReplayScreen
from montecarlo_textual_ui.screens.table import TableScreen
from montecarlo_textual_ui.wording import sentence

_RECENT_GAMES = 20
_MENU = [
    Option("redo", "Redo"),
    Option("restart", "Restart"),
    Option("preview", "Preview on/off"),
    Option("watch", "Watch solution"),
    Option("go_back", "Last winnable"),
    Option("pause", "Pause"),
    Option("new", "New game"),
    Option("statistics", "Statistics"),
    Option("settings", "Settings"),
    Option("help", "Help"),
]


class Errands:
    """Each public method is the action of that name."""

    def __init__(
        self, app: App[None], table: TableScreen, context: Context, restyle: Callable[[], None]
    ) -> None:
        self._app, self._table, self._shared, self._restyle = app, table, context, restyle

    async def menu(self) -> None:
        options = _MENU if self._shared.visitor else [*_MENU, Option("quit", "Quit")]
        if action := await self._app.push_screen_wait(menu("Menu", options)):
            self._table.call_later(self._table.act, action)

    async def help(self) -> None:
        dialog = HelpDialog(self._table.game.rules, has_keyboard=not self._shared.visitor)
        await self._app.push_screen_wait(dialog)

    async def settings(self) -> None:
        await self._app.push_screen_wait(SettingsDialog(self._shared, self._restyle))

    async def watch(self) -> None:
        game = self._table.game
        if game.status is not Status.PLAYING:
            return
        text = "The computer plays on from here, so this game will not count as your win."
        if game.watched or await self._ask("Watch the solution?", text, "Watch", "Cancel"):
            self._table.call_later(self._table.act, "solve")

    async def quit(self) -> None:
        problem = self._shared.store.problem
        if self._shared.visitor:
            return
        if not (problem and self._table.game.in_progress) or await self._ask(
            "Quit and lose this game?", problem, "Quit", "Keep playing"
        ):
            self._app.exit()

    async def new(self) -> None:
        dialog = NewGameDialog(self._shared, self._table.game.rules)
        choice = await self._app.push_screen_wait(dialog)
        seed = await self._app.push_screen_wait(SeedDialog()) if choice == "seed" else None
        if choice == "restart":
            await self.restart()
        elif choice and (seed or choice != "seed") and await self._may_leave():
            if dialog.rules is not self._table.game.rules:
                self._shared.change("variant", dialog.rules.name)
            if seed:
                self._replace(Game(dialog.rules, int(seed)))
            else:
                self._deal(dialog.rules, daily=choice == "daily")

    async def another(self) -> None:
        if await self._may_leave():
            self._deal(self._table.game.rules, daily=False)

    async def restart(self) -> None:
        if await self._may_leave():
            game = self._table.game
            self._shared.store.leave(game)
            game.restart()
            self._table.sit_down(game)

    async def statistics(self) -> None:
        store = self._shared.store
        current = store.statistics(self._table.game.rules)
        totals = [current, *(each for each in store.all_statistics() if each != current)]
        recent = store.recent(_RECENT_GAMES)
        while index := await self._app.push_screen_wait(statistics_dialog(totals, recent)):
            await self._revisit(recent[int(index)])

    async def _revisit(self, game: PastGame) -> None:
        options = [Option("replay", "Replay")]
        options += [] if self._shared.visitor else [Option("export", "Export")]
        choice = await self._app.push_screen_wait(
            menu(f"Game {game.number}", options, describe(game))
        )
        try:
            if choice == "replay":
                record = Record.parse(game.record, self._shared.registry)
                await self._app.push_screen_wait(ReplayScreen(record, self._shared))
            elif choice == "export":
                await self._tell("Exported", self._export(game))
        except InputError as error:
            await self._tell("Cannot replay", sentence(error))
        except OSError as error:
            await self._tell("Cannot export", f"{error.strerror}.")

    def _export(self, game: PastGame) -> str:
        folder = self._shared.store.folder / "records"
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"game-{game.number}-{game.ended:%Y%m%d-%H%M%S}.txt"
        if not path.exists():
            path.write_text(game.record, encoding="utf-8")
        return str(path)

    async def _tell(self, title: str, text: str) -> None:
        await self._app.push_screen_wait(menu(title, [], text))

    async def _ask(self, title: str, text: str, yes: str, no: str) -> bool:
        return bool(await self._app.push_screen_wait(question(title, text, yes, no)))

    async def _may_leave(self) -> bool:
        return not self._table.game.in_progress or await self._ask(
            "Give up this game?", "It will count as played and not won.", "Give up", "Keep playing"
        )

    def _deal(self, rules: Rules, daily: bool) -> None:
        day, winnable = (
            date.today() if daily else None,
            daily or self._shared.settings.winnable_only,
        )

        def search(cancel: Callable[[], bool]) -> int | InputError:
            try:
                return pick_seed(rules, day=day, winnable=winnable, cancel=cancel)
            except InputError as error:
                return error

        def begin(found: int | InputError) -> None:
            if isinstance(found, InputError):
                self._table.say(Note(sentence(found), Tone.BAD))
            else:
                self._replace(Game(rules, found))

        self._table.say(Note("Shuffling…"))
        self._table.thinker.ask("deal", search, begin)

    def _replace(self, game: Game) -> None:
        self._shared.store.leave(self._table.game)
        self._table.sit_down(game)
