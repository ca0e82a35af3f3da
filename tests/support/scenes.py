"""The table's scene for a game, without an app."""

from tempfile import TemporaryDirectory

from montecarlo_core import Deal, Session, Store
from montecarlo_core.display import Presenter
from montecarlo_textual_ui.drawing.scene import Scene


def scene_of(registry, game):
    with TemporaryDirectory() as folder, Store(folder) as store:
        return Scene(Presenter(Session(registry, store, Deal(game=game))).screen.table)
