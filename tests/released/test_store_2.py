from montecarlo_core import Deal, Mode, Session, Settings, Statistics, Store
from support.games import Clock, winning_line
from support.stores import restore_store


def test_a_version_2_store_opens_whole(home, registry, rules):
    restore_store(home, "store-2.sql")
    totals = Statistics("monte-carlo", 1, 1, 1, 1, 95.0, 95.0, (("easy", 1, 1),))

    with Store() as store, Session(registry, store, clock=Clock()) as host:
        state = host.state
        assert (state.rules.name, state.seed, state.mode) == ("pyramid", 1, Mode.PAUSED)
        assert (list(map(str, state.moves)), state.can_redo, state.elapsed) == (["deal"], True, 12)
        assert state.settings == Settings(variant="pyramid", level="easy")
        assert (store.statistics(rules), store.take_notices()) == (totals, [])

    with Store(seat="web:own", guest=True) as store:
        assert (Settings.load(store).as_host, store.statistics(rules)) == (True, totals)

    with Store(seat="web:guest", guest=True) as store:
        assert Settings.load(store) == Settings(theme="light", as_host=False)
        assert [game.result for game in store.recent()] == ["abandoned"]
        with Session(registry, store, Deal(rules, 42), reconnects=True) as guest:
            assert list(map(str, guest.state.moves)) == ["a3-a4"]
        with Session(registry, store, Deal(rules, 42)) as helped_before:
            helped_before.play(" ".join(map(str, winning_line(rules, 42))))
        assert (store.statistics(rules).won, store.statistics(rules).best_unaided) == (1, None)
