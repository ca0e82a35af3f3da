"""The command that builds the web app."""

from pathlib import Path
from typing import Annotated

import typer

from montecarlo_cli.options import RULES, takes
from montecarlo_cli.request import Request
from montecarlo_cli.streams import tell
from montecarlo_core import InputError, pick_seed, printable
from montecarlo_web.building.runtime import BuildError
from montecarlo_web.building.site import build_site
from montecarlo_web.preview import preview_server

# Not the port of `serve`: a browser would go on showing the site there, from its offline copy.
_PREVIEW_PORT = 8123


@takes(RULES)
def site(
    request: Request,
    folder: Annotated[
        str, typer.Argument(metavar="FOLDER", help="New, empty, or an earlier build of the site.")
    ],
    only: Annotated[
        bool, typer.Option("--only", help="Leave out every game but that of --variant.")
    ] = False,
    storage: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Keep players' games under this name, for a host where the site's path changes.",
        ),
    ] = None,
    preview: Annotated[
        bool, typer.Option("--preview", help="Then serve it, to this computer only.")
    ] = False,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="For --preview; 0 picks a free port."),
    ] = None,
) -> None:
    """Write the game as a web app, for any static host. This needs Node and npm.

    Examples:
      montecarlo site public --preview
      montecarlo site public --plugin funnel.py --variant funnel --only
    """
    if not folder:
        raise InputError("the folder's name is empty")
    if port is not None and not preview:
        raise InputError("--port is for --preview")
    if only and not request.names_rules:
        raise InputError("--only needs --variant, to name the site's one game")
    first = request.rules if request.names_rules else None
    if first:
        pick_seed(first)  # rules with no playable deal are refused here, not in each browser
    try:
        build_site(
            Path(folder),
            request.registry,
            first=first,
            only=only,
            storage=storage,
            plugin_files=request.plugin or (),
            installed=not request.no_plugins,
            notify=tell,
        )
    except BuildError as error:
        for line in f"error: {error}".splitlines():
            tell(line)
        raise typer.Exit(1) from None
    except OSError as error:
        raise InputError(
            printable(f"cannot use {error.filename or folder}: {error.strerror}")
        ) from None

    print(f"The site is in {printable(folder)}. Copy that folder to any static host.")
    if preview:
        with preview_server(Path(folder), _PREVIEW_PORT if port is None else port) as server:
            print(f"Preview: http://127.0.0.1:{server.server_port}/ (Ctrl+C stops)", flush=True)
            server.serve_forever()
