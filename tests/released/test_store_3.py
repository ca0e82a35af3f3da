from datetime import date

from montecarlo_core import Session, Statistics, Store, solve
from montecarlo_core.display import Presenter
from support.games import Clock
from support.presenting import offered, press, tap, words_on
from support.stores import restore_store


def test_a_version_3_store_opens_whole(home, registry, rules):
    restore_store(home, "store-3.sql")
    options = {"clock": Clock(), "today": lambda: date(2027, 2, 1)}

    with Store() as store, Session(registry, store, **options) as host:
        assert store.statistics(rules) == Statistics("monte-carlo", 2, 1, 1, 1, 95.0, 95.0)
        assert (host.state.seed, host.state.settings.puzzle_level) == (42, "hard")
        presenter = Presenter(host)
        assert "Streak: 1 day." in words_on(press(presenter, "Stats").page)
        words = words_on(press(presenter, "Close", "Menu", "Puzzles").page)
        assert "Medium: solved 1 of 1, 1 at the first try" in words
        choices = offered(presenter)
        assert (choices["Today's puzzle"].about, choices["Your mistakes"].value) == (
            "Streak 1",
            "1",
        )
        presenter.back()
        tap(presenter, *solve(rules, host.state.position).moves)  # it is a retry of the lost game
        assert [game.result for game in store.recent()] == ["won", "won"]

    with (
        Store(seat="web:guest", guest=True) as store,
        Session(registry, store, reconnects=True, **options) as guest,
    ):
        table = Presenter(guest).screen.table
        assert (table.details, len(guest.state.moves)) == (("Puzzle 7", "easy"), 1)
        guest.leave_puzzle()
        assert guest.state.rules.name == "relaxed-pyramid+stock=face-down+turn=3"
        assert (len(guest.state.position.waste), store.take_notices()) == (3, [])
