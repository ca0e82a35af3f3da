"""The process behind one browser connection."""

import json
import logging
import os
import threading
import time

from montecarlo_core import Game, Registry, Store
from montecarlo_textual_ui.app import TableApp
from montecarlo_textual_ui.settings import Settings, fresh_game, random_game
from montecarlo_textual_ui.web.order import ENVIRONMENT_KEY, Order


def main() -> None:
    order = Order(**json.loads(os.environ[ENVIRONMENT_KEY]))
    threading.Thread(target=_die_with_server, args=(os.getppid(),), daemon=True).start()
    logging.getLogger("montecarlo").disabled = True  # the server has shown the plugins' warnings
    registry = Registry.load(order.plugins, installed=order.installed)
    with Store(seat=order.seat) as store:
        settings = Settings.load(store)
        if order.variant is None and order.seed is None:
            game = store.resume(registry, finished=True) or fresh_game(registry, settings)
        else:
            rules = registry.rules(order.variant)
            game = random_game(rules, settings) if order.seed is None else Game(rules, order.seed)
        app = TableApp(game, registry, store, settings, visitor=True)
        app.run()
        store.save(app.table.game)


def _die_with_server(server: int) -> None:
    """An orphan would hold its game for ever. Every move is saved already."""
    while os.getppid() == server:
        time.sleep(1)
    os._exit(1)


if __name__ == "__main__":
    main()
