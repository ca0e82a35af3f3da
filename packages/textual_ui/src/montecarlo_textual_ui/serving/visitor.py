"""The process behind one browser connection."""

import json
import logging
import os
from datetime import timedelta, timezone

from montecarlo_core import Deal, Registry, Session, Store
from montecarlo_textual_ui.app import TableApp
from montecarlo_textual_ui.serving.driver import BrowserDriver
from montecarlo_textual_ui.serving.order import ENVIRONMENT_KEY, Order


def main() -> None:
    order = Order(**json.loads(os.environ[ENVIRONMENT_KEY]))
    logging.getLogger("montecarlo").disabled = True  # the server has shown the plugins' warnings
    registry = Registry.load(order.plugins, installed=order.installed)
    is_given = order.variant is not None or order.seed is not None
    deal = Deal(registry.rules(order.variant), order.seed) if is_given else None
    minutes = order.utc_offset_minutes
    zone = None if minutes is None else timezone(timedelta(minutes=minutes))
    with (
        Store(seat=order.seat, guest=True) as store,
        Session(registry, store, deal, reconnects=True, today=BrowserDriver.today) as session,
    ):
        TableApp(
            session,
            visitor=True,
            has_keyboard=order.has_keyboard,
            zone=zone,
            languages=[order.language],
        ).run()


if __name__ == "__main__":
    main()
