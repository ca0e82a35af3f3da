"""Listen, announce the address, and stop promptly."""

import asyncio
import errno
import os
import secrets
import signal
import sys
from collections.abc import Callable

from aiohttp import web

from montecarlo_textual_ui.serving.guards import Guard, network_addresses
from montecarlo_textual_ui.serving.order import Order
from montecarlo_textual_ui.serving.site import Site

OnReady = Callable[[str, list[str] | None], None]


def serve_table(order: Order, *, port: int, lan: bool, max_players: int, on_ready: OnReady) -> None:
    """Serve until Ctrl+C, which raises KeyboardInterrupt, or SIGTERM.

    `on_ready` gets the local address and, with `lan`, those on the network.
    """
    guard = Guard(network_addresses(), secrets.token_urlsafe(16)) if lan else Guard()
    asyncio.run(_serve(Site(order, guard, max_players), guard, port, on_ready))


async def _serve(site: Site, guard: Guard, port: int, on_ready: OnReady) -> None:
    runner = web.AppRunner(site.app, access_log=None, shutdown_timeout=0.2)
    await runner.setup()
    terminated = asyncio.Event()
    if sys.platform != "win32":
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, terminated.set)
    try:
        try:
            await web.TCPSite(runner, "0.0.0.0" if guard.token else "127.0.0.1", port).start()
        except OSError as error:
            cause = f"is refused ({os.strerror(error.errno or 0)})"
            if error.errno == errno.EADDRINUSE:
                cause = "is already in use"
            raise OSError(error.errno, f"port {port} {cause}; choose another with --port") from None
        ending = f":{runner.addresses[0][1]}/" + (f"?token={guard.token}" if guard.token else "")
        network = [f"http://{address}{ending}" for address in guard.addresses]
        on_ready(f"http://127.0.0.1{ending}", network if guard.token else None)
        await terminated.wait()
    finally:
        await runner.cleanup()
