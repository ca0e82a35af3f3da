"""Choose the game for `play`, and hand it to a front end."""

import sys
from dataclasses import dataclass, replace
from datetime import date

from montecarlo_cli.request import Request
from montecarlo_cli.streams import tell
from montecarlo_core import Game, InputError, Store, pick_seed
from montecarlo_textual_ui.settings import Settings, fresh_game, random_game


@dataclass
class PlayOptions:
    new: bool = False
    daily: bool = False
    winnable: bool = False
    restart: bool = False
    plain: bool = False
    theme: str | None = None
    four_colour: bool = False
    no_motion: bool = False
    ascii_only: bool = False

    def applied_to(self, settings: Settings) -> Settings:
        return replace(
            settings,
            theme=self.theme or settings.theme,
            four_colour=self.four_colour or settings.four_colour,
            motion=settings.motion and not self.no_motion,
            winnable_only=self.winnable or settings.winnable_only,
        )


def play(request: Request, options: PlayOptions) -> None:
    if request.names_deal + options.daily + options.restart > 1:
        raise InputError("choose the deal one way: --seed or --deck, --daily, or --restart")
    if options.restart and (options.new or request.names_rules):
        raise InputError("--restart is for the saved game, which has its own rules and deal")
    if request.deck == "-":
        raise InputError("play needs standard input for the player; give --deck a file")
    with Store() as store:
        settings = options.applied_to(Settings.load(store))
        game = _opening_game(request, options, store, settings)
        if options.plain:
            from montecarlo_cli.plain import PlainTable

            game, interrupted = PlainTable(game, store, settings, options.ascii_only).run()
        else:
            game, interrupted = _open_table(request, game, store, settings, options.ascii_only)
        if game.moves or game.can_redo:
            store.save(game)
        else:
            store.leave(game)  # an untouched deal must not hide an older, unfinished game
        if store.problem:
            tell(f"warning: {store.problem} ({store.folder})")
    if interrupted:
        raise KeyboardInterrupt


def _opening_game(request: Request, options: PlayOptions, store: Store, settings: Settings) -> Game:
    if request.names_deal:
        return request.game()
    if options.daily:
        return Game(request.rules, pick_seed(request.rules, day=date.today(), winnable=True))
    if request.names_rules:
        return random_game(request.rules, settings)
    resumes = options.restart or not (options.new or options.winnable)
    game = store.resume(request.registry) if resumes else None
    if game and options.restart:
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
