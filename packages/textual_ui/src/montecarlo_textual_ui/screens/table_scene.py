"""A session's state as the table draws it."""

from montecarlo_core import (
    STOCK,
    WASTE,
    Cell,
    Mode,
    Move,
    Note,
    SessionState,
    Status,
    Tone,
    format_time,
)
from montecarlo_textual_ui.drawing.scene import Scene, Waste
from montecarlo_textual_ui.screens import toolbars
from montecarlo_textual_ui.wording import deal_name


def table_scene(
    state: SessionState, cursor: Cell | None = None, is_covered: bool = False, width: int = 80
) -> Scene:
    rules, position = state.rules, state.position
    is_playing = state.status is Status.PLAYING
    shows_time = state.settings.show_clock or not is_playing
    scene = Scene.of(rules, position)._replace(
        title=rules.title,
        subtitle="not saving" if state.problem else _subtitle(state, width),
        counters=(
            ("Left", str(position.left)),
            ("Time", format_time(state.elapsed) if shows_time else "hidden"),
            ("Best", format_time(state.best)),
        ),
        toolbar=toolbars.for_state(state),
        note=state.note if state.note.text else _prompt(state),
        banner=state.banner,
        status=state.status,
        celebrate=state.status is Status.WON and not state.watched,
    )
    if state.mode is Mode.PAUSED or (state.mode is Mode.WAITING and not is_covered):
        hidden = frozenset([*rules.layout.cells, STOCK, WASTE])
        return scene._replace(face_down=hidden, toolbar=toolbars.PAUSED, banner=Note("Paused"))
    if state.preview:
        after = state.preview.after
        laid_out = sum(map(bool, after.cells)) + len(set(after.unknown) - {STOCK})
        return scene._replace(
            cells=after.cells,
            stock=after.left - laid_out - len(after.waste),
            waste=Waste.of(rules, after),
            face_down=frozenset(after.unknown),
        )
    return scene._replace(
        picked=frozenset(state.picked),
        hinted=frozenset(state.hint.cells if state.hint else ()),
        cursor=cursor if is_playing else None,
        can_deal=Move() in rules.moves(position),
        stock_hinted=state.hint == Move(),
    )


def _subtitle(state: SessionState, width: int) -> str:
    """The seed gives way on a narrow bar, where the level and the outlook matter more."""
    parts = [*filter(None, (state.outlook, state.level)), deal_name(state.seed)]
    is_crowded = len(state.rules.title) + len(" · ".join(parts)) + 3 > width
    return " · ".join(parts[:-1] if is_crowded and len(parts) > 1 else parts)


def _prompt(state: SessionState) -> Note:
    """What to do with a finger, while the session has nothing to say."""
    if state.problem:
        return Note(state.problem, Tone.BAD)
    if state.status is not Status.PLAYING or state.mode is Mode.WATCHING:
        return Note()
    if state.previews_moves:
        return Note("Preview is on: make a move to see where the cards will land.")
    rules, position = state.rules, state.position
    moves = rules.moves(position)
    if moves == (Move(),):
        if not rules.variant.passes:
            return Note("No pair is left. Tap the stock to deal.")
        return Note(f"No card can leave. Tap {'Turn' if position.stock else 'Again'}.")
    if state.moves:
        return Note()
    if any(len(move.cells) > 2 for move in moves):
        return Note("Tap the cards that leave together, one by one.")
    return Note("Tap a card and then its partner, or drag it there.")
