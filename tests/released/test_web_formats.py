"""What the web app has given out or kept: links, backups, and the store in a browser."""

from pathlib import Path

import pytest

from montecarlo_core import Session, Store
from montecarlo_core.display import Presenter
from montecarlo_web.bridge.backup import unpack
from support.presenting import settle

BACKUP = Path(__file__).parent / "samples/backup-1.zip"


@pytest.mark.parametrize(
    ("link", "shown"),
    [
        ("seed=42", ("Monte Carlo", "#42")),
        ("seed=7&game=pyramid+turn=3", ("Pyramid (turn 3)", "#7")),
        ("puzzle=7&level=hard&game=monte-carlo", ("Monte Carlo", "Puzzle 7", "hard")),
    ],
)
def test_a_link_leads_where_it_did(registry, store, link, shown):
    presenter = Presenter(Session(registry, store))
    presenter.open_link(link)
    table = settle(presenter).table
    assert (table.title, *table.details) == shown


def test_a_version_1_backup_opens(home):
    home.mkdir()
    (home / "montecarlo.db").write_bytes(unpack(BACKUP.read_bytes()))
    with Store() as store:
        assert [game.result for game in store.recent()] == ["won", "lost"]
