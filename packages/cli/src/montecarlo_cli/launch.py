"""Open a session for `play`, and hand it to a front end."""

import sys
from collections.abc import Callable, Mapping

from montecarlo_cli.streams import tell
from montecarlo_cli.system_language import system_languages
from montecarlo_core import Deal, InputError, Registry, Session, Store
from montecarlo_core.display import ENGLISH, Presenter


def play(
    registry: Registry,
    deal: Deal | None = None,
    *,
    restart: bool = False,
    settings: Mapping[str, object] | None = None,
    level: str | None = None,
    puzzle: Callable[[Session], None] | None = None,
    plain: bool = False,
    ascii_only: bool = False,
) -> None:
    """`settings` are for this run, but a `level` is remembered. `puzzle` asks for one."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        if not plain:
            raise InputError("the table needs a terminal; for pipes, use: montecarlo play --plain")
        settings = {"language": ENGLISH.tag, **(settings or {})}  # a script may be reading
    if level is not None:
        settings = {**(settings or {}), "level": level}
    with Store() as store:
        session = Session(
            registry, store, deal, restart=restart, settings=settings, typed=plain, notify=tell
        )
        with session:
            if level is not None:
                session.change_setting("level", level)
            if puzzle:
                _open_puzzle(session, puzzle)
            code = (_run_plain if plain else _run_table)(session, ascii_only)
        if store.problem:
            tell(f"warning: {store.problem} ({store.folder})")
    if code:
        sys.exit(code)


def _open_puzzle(session: Session, ask_for_puzzle: Callable[[Session], None]) -> None:
    """Before the first screen, so that the game in hand never shows and its clock never runs."""
    game_id = session.state.game_id
    session.step_away()
    ask_for_puzzle(session)
    for job in session.take_jobs():
        job.run()
    session.update()
    if session.state.game_id == game_id:
        raise InputError(session.state.note.text)
    session.come_back()


def _run_plain(session: Session, ascii_only: bool) -> int | None:
    from montecarlo_cli.plain.table import PlainTable  # each front end loads only itself

    encoding = "ascii" if ascii_only else sys.stdout.encoding
    presenter = Presenter(session, languages=system_languages(), encoding=encoding)
    PlainTable(presenter, ascii_only).run()
    return 0


def _run_table(session: Session, ascii_only: bool) -> int | None:
    from montecarlo_textual_ui.app import TableApp  # Textual is slow to import

    ascii_only = ascii_only or not sys.stdout.encoding.lower().startswith("utf")
    app = TableApp(session, ascii_only=ascii_only, languages=system_languages())
    app.run()
    return app.return_code
