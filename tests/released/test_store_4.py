from datetime import date

from montecarlo_core import Session, Store
from support.games import Clock
from support.stores import restore_store


def test_a_version_4_store_opens_whole(home, registry, rules):
    restore_store(home, "store-4.sql")
    options = {"clock": Clock(), "today": lambda: date(2027, 2, 1), "reconnects": True}
    with Store() as store, Session(registry, store, **options) as session:
        state = session.state
        assert (state.puzzle, state.settings.language) == (("easy", 5), "de")
        assert [(game.seed, game.result) for game in store.recent()] == [(20270130, "won")]
        session.leave_puzzle()
        assert (session.state.seed, len(session.state.moves)) == (1000004, 1)
        assert (store.problem, store.take_notices()) == (None, [])
