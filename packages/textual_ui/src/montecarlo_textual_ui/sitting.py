"""The state of the table around a game, and the scene that it makes."""

from dataclasses import dataclass, field

from montecarlo_core import Card, Game, Hint, Move, Review, Status, Verdict, format_time
from montecarlo_textual_ui.drawing.scene import Note, Scene, Tone
from montecarlo_textual_ui.hand import Hand
from montecarlo_textual_ui.screens import toolbars
from montecarlo_textual_ui.settings import Settings
from montecarlo_textual_ui.wording import deal_name

_OUTLOOKS = {
    Verdict.WINNABLE: "winnable",
    Verdict.UNWINNABLE: "not winnable",
    Verdict.UNKNOWN: "undecided",
}


@dataclass
class Sitting:
    game: Game
    best: float | None = None
    hand: Hand = field(default_factory=Hand)
    note: Note = field(default_factory=Note)
    paused: bool = False
    watching: bool = False
    previews: bool = False
    previewed: Move | None = None
    hint: Hint | None = None
    outlook: Verdict | None = None
    review: Review | None = None

    def position_changed(self) -> None:
        self.hand.held = self.previewed = self.hint = self.outlook = self.review = None
        self.note = Note()

    def name_of(self, move: Move) -> str:
        cards = (self.game.position.cells[self.game.rules.grid.index(cell)] for cell in move.cells)
        return " ".join(card.label for card in cards if card) or "Dealing"

    def scene(self, settings: Settings, problem: str | None) -> Scene:
        game, hand = self.game, self.hand
        position, status = game.position, game.status
        hinted = self.hint.move if self.hint else None
        can_go_back = self.review is None or self.review.last_winnable is not None
        subtitle = deal_name(game.seed)
        if self.outlook and settings.show_outlook:
            subtitle = f"{_OUTLOOKS[self.outlook]} · {subtitle}"
        shows_time = settings.show_clock or status is not Status.PLAYING
        scene = Scene(
            grid=game.rules.grid,
            cells=position.cells,
            stock=len(position.stock),
            title=game.rules.title,
            subtitle="not saving" if problem else subtitle,
            counters=(
                ("Left", str(position.left)),
                ("Time", format_time(game.elapsed) if shows_time else "hidden"),
                ("Best", format_time(self.best)),
            ),
            toolbar=toolbars.for_game(game, self.previews, can_go_back),
            note=self.note if self.note.text else self._standing_note(problem),
            banner=self._banner(),
            status=status,
            picked=frozenset([hand.held] if hand.held else ()),
            hinted=frozenset(hinted.cells if hinted else ()),
            cursor=hand.cursor if hand.uses_keys and status is Status.PLAYING else None,
            can_deal=Move() in game.rules.moves(position),
            stock_hinted=hinted == Move(),
            celebrate=status is Status.WON and not game.watched,
        )
        if self.paused:
            return _without_marks(scene)._replace(
                face_down=frozenset(scene.grid.cells),
                toolbar=toolbars.PAUSED,
                banner=Note("Paused"),
                note=Note("The clock is stopped."),
            )
        if self.previewed:
            return self._preview(_without_marks(scene), self.previewed)
        return scene._replace(toolbar=toolbars.WATCHING) if self.watching else scene

    def _banner(self) -> Note | None:
        game = self.game
        if game.status is Status.LOST:
            return Note("Game lost: no moves left", Tone.BAD)
        if game.status is Status.WON:
            took = format_time(game.elapsed)
            return Note("Won with the computer's moves" if game.watched else f"You won in {took}!")
        return Note("Watching the solution") if self.watching else None

    def _standing_note(self, problem: str | None) -> Note:
        game = self.game
        if game.status is Status.LOST:
            return Note(str(self.review or "Checking whether it could have been won…"))
        if problem:
            return Note(problem, Tone.BAD)
        if game.status is Status.WON:
            if game.watched:
                return Note("A game with moves played for you does not count as your win.")
            return Note("A new best time!" if game.elapsed == self.best else "", Tone.GOOD)
        if self.previews:
            return Note("Preview is on: pick a pair to see where the cards will land.")
        if game.rules.moves(game.position) == (Move(),):
            return Note("No pair is left. Tap the stock to deal.")
        return Note("" if game.moves else "Tap a card and then its partner, or drag it there.")

    def _preview(self, scene: Scene, move: Move) -> Scene:
        grid = scene.grid
        journeys = self.game.rules.journeys(self.game.position, move)
        cells: list[Card | None] = [None] * len(scene.cells)
        for journey in journeys:
            if not journey.from_stock:
                cells[grid.index(journey.path[-1])] = journey.card
        return scene._replace(
            cells=tuple(cells),
            face_down=frozenset(journey.path[-1] for journey in journeys if journey.from_stock),
            toolbar=toolbars.PREVIEWING,
            banner=Note(f"Preview: {self.name_of(move)}"),
            note=Note("The cards would land here. New ones stay face down."),
        )


def _without_marks(scene: Scene) -> Scene:
    return scene._replace(picked=frozenset(), hinted=frozenset(), cursor=None, can_deal=False)
