"""The table's scene for a game, without an app."""

from tempfile import TemporaryDirectory

from montecarlo_core import Deal, Registry, Session, Store
from montecarlo_textual_ui.screens.table_scene import table_scene


def scene_of(game):
    with TemporaryDirectory() as folder, Store(folder) as store:
        return table_scene(Session(Registry.load(installed=False), store, Deal(game=game)).state)
