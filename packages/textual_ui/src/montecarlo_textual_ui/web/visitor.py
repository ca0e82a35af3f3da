"""The process behind one browser connection."""

import json
import logging
import os
import threading
import time

from montecarlo_core import Deal, Registry, Session, Store
from montecarlo_textual_ui.app import TableApp
from montecarlo_textual_ui.web.order import ENVIRONMENT_KEY, Order


def main() -> None:
    order = Order(**json.loads(os.environ[ENVIRONMENT_KEY]))
    threading.Thread(target=_die_with_server, args=(os.getppid(),), daemon=True).start()
    logging.getLogger("montecarlo").disabled = True  # the server has shown the plugins' warnings
    registry = Registry.load(order.plugins, installed=order.installed)
    is_given = order.variant is not None or order.seed is not None
    deal = Deal(registry.rules(order.variant), order.seed) if is_given else None
    with (
        Store(seat=order.seat, guest=True) as store,
        Session(registry, store, deal, reconnects=True) as session,
    ):
        TableApp(session, visitor=True, has_keyboard=False).run()


def _die_with_server(server: int) -> None:
    """An orphan would hold its game for ever. Every move is saved already."""
    while os.getppid() == server:
        time.sleep(1)
    os._exit(1)


if __name__ == "__main__":
    main()
