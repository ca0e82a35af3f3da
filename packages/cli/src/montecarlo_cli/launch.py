"""Choose the game for `play`, and hand it to a front end."""

import sys
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from montecarlo_cli.request import Request
from montecarlo_cli.streams import tell
from montecarlo_core import Game, InputError, Store, pick_seed
from montecarlo_textual_ui.settings import Settings, fresh_game


def play(
    request: Request,
    *,
    new: bool = False,
    daily: bool = False,
    restart: bool = False,
    plain: bool = False,
    ascii_only: bool = False,
    changes: Mapping[str, Any] | None = None,
) -> None:
    if request.names_deal + daily + new + restart > 1 and (restart or request.names_deal):
        raise InputError(
            "choose the deal one way: --seed, --deck, --daily, --winnable or --restart"
        )
    if request.deck == "-":
        raise InputError("play needs standard input for the player; give --deck a file")
    with Store() as store:
        settings = replace(Settings.load(store), **(changes or {}))
        game = _opening_game(request, store, settings, new, daily, restart)
        if plain:
            from montecarlo_cli.plain import PlainTable

            game = PlainTable(game, store, settings, ascii_only).run()
            interrupted = False
        else:
            game, interrupted = _open_table(request, game, store, settings, ascii_only)
        if game.moves or game.can_redo:
            store.save(game)
        else:
            store.leave(game)  # an untouched deal must not hide an older, unfinished game
        if store.problem:
            tell(f"warning: {store.problem} ({store.folder})")
    if interrupted:
        raise KeyboardInterrupt


def _opening_game(
    request: Request, store: Store, settings: Settings, new: bool, daily: bool, restart: bool
) -> Game:
    if request.names_deal:
        return request.game()
    if daily:
        seed = pick_seed(request.rules, day=date.today(), winnable=True)
        return Game(request.rules, seed)
    if request.names_rules:
        return Game(request.rules, pick_seed(request.rules, winnable=settings.winnable_only))
    game = None if new else store.resume(request.registry)
    if game and restart:
        store.leave(game)
        game.restart()
    return game or fresh_game(request.registry, settings)


def _open_table(
    request: Request, game: Game, store: Store, settings: Settings, ascii_only: bool
) -> tuple[Game, bool]:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("the table needs a terminal; for pipes, use: montecarlo play --plain")
    from montecarlo_textual_ui.app import INTERRUPTED, TableApp

    ascii_only = ascii_only or not sys.stdout.encoding.lower().startswith("utf")
    app = TableApp(game, request.registry, store, settings, ascii_only=ascii_only)
    app.run()
    if app.return_code not in (0, INTERRUPTED):
        sys.exit(app.return_code)
    return app.table.game, app.return_code == INTERRUPTED
