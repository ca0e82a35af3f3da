"""Statistics and recent games."""

from functools import partial

from textual.widget import Widget

from montecarlo_core import InputError, Note, PastGame, Record, Session, Statistics, format_time
from montecarlo_textual_ui.dialogs.base import Dialog, paragraph
from montecarlo_textual_ui.screens.replay import ReplayScreen
from montecarlo_textual_ui.screens.review import ReviewScreen
from montecarlo_textual_ui.surroundings import Surroundings
from montecarlo_textual_ui.widgets.tile import Tile, rows
from montecarlo_textual_ui.wording import deal_name

_RECENT_GAMES = 20


class StatisticsDialog(Dialog):
    def __init__(self, session: Session, surroundings: Surroundings) -> None:
        store = session.store
        current = store.statistics(session.state.rules)
        recent = [
            Tile(_outcome(game), partial(self._revisit, game), about=_occasion(game))
            for game in store.recent(_RECENT_GAMES)
        ]
        body = [
            *_section(current),
            paragraph("Recent games" if recent else "No finished games yet.", "heading"),
            *rows(*recent, of=1),
            *(
                part
                for each in store.all_statistics()
                if each != current
                for part in _section(each)
            ),
        ]
        super().__init__(session, surroundings, "Statistics", body)

    def _revisit(self, game: PastGame) -> None:
        self.open(PastGameDialog(self.session, self.surroundings, game))


class PastGameDialog(Dialog):
    def __init__(self, session: Session, surroundings: Surroundings, game: PastGame) -> None:
        self._game = game
        tiles = [
            Tile("Replay", self.closing(self._replay)),
            Tile("Review", self.closing(self._review)),
        ]
        tiles += [] if surroundings.visitor else [Tile("Export", self.closing(self._export))]
        body = [paragraph(f"{_outcome(game)}\n{_occasion(game)}"), *rows(*tiles)]
        super().__init__(session, surroundings, f"Game {game.number}", body)

    def _replay(self) -> None:
        try:
            record = Record.parse(self._game.record, self.session.registry)
        except InputError as error:
            self._tell("Cannot replay", Note.of(error).text)
        else:
            self.open(ReplayScreen(self.session, self.surroundings, record))

    def _review(self) -> None:
        try:
            self.session.review(self._game)
        except InputError as error:
            self._tell("Cannot review", Note.of(error).text)
        else:
            self.open(ReviewScreen(self.session, self.surroundings))

    def _export(self) -> None:
        game, folder = self._game, self.session.store.folder / "records"
        path = folder / f"game-{game.number}-{game.ended:%Y%m%d-%H%M%S}.txt"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.write_text(game.record, encoding="utf-8")
        except OSError as error:
            self._tell("Cannot export", f"{error.strerror}.")
        else:
            self._tell("Exported", str(path))

    def _tell(self, title: str, text: str) -> None:
        self.open(Dialog(self.session, self.surroundings, title, [paragraph(text)]))


def _outcome(game: PastGame) -> str:
    return f"{game.result.capitalize()} {format_time(game.seconds)} {deal_name(game.seed)}"


def _occasion(game: PastGame) -> str:
    return ", ".join(
        filter(None, (f"{game.ended.astimezone():%Y-%m-%d}", game.variant, game.level))
    )


def _section(totals: Statistics) -> list[Widget]:
    lines = [
        f"Played {_share(totals.played, totals.won)}",
        *(f"  {level.capitalize()} {_share(played, won)}" for level, played, won in totals.levels),
        f"Streak {totals.streak}, longest {totals.best_streak}",
        f"Best {format_time(totals.best)}",
        f"Best without hints or undo {format_time(totals.best_unaided)}",
    ]
    return [paragraph(totals.variant, "heading"), paragraph("\n".join(lines))]


def _share(played: int, won: int) -> str:
    return f"{played}, won {won}" + (f" ({won / played:.0%})" if played else "")
