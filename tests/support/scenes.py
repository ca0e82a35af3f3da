"""The table's scene for a game, and its text, without an app."""

from tempfile import TemporaryDirectory

from textual.geometry import Size

from montecarlo_core import Deal, Session, Store
from montecarlo_core.display import Presenter
from montecarlo_textual_ui.drawing.painter import Moment, paint
from montecarlo_textual_ui.drawing.palettes import Appearance, palette_for
from montecarlo_textual_ui.drawing.scene import Scene

COLOURED = Appearance(palette_for("dark", None))
OUTLINED = COLOURED._replace(outlined=True)


def scene_of(registry, game):
    with TemporaryDirectory() as folder, Store(folder) as store:
        return Scene(Presenter(Session(registry, store, Deal(game=game))).screen.table)


def lines_of(scene, window, look=COLOURED, moment=Moment()):  # noqa: B008
    rows = paint(scene, Size(*window), look, moment).rows
    return ["".join(ink.char for ink in row) for row in rows]
