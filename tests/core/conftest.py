from contextlib import contextmanager

import pytest

from montecarlo_core import Deal, Game, Session, Store
from montecarlo_core.display import Presenter
from support.games import Clock


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def opened(registry, clock):
    @contextmanager
    def open_session(deal=None, *, seat="", **options):
        deal = Deal(seed=deal) if isinstance(deal, int) else deal
        deal = Deal(game=deal) if isinstance(deal, Game) else deal
        options = {"reconnects": bool(seat), "clock": clock} | options
        with (
            Store(seat=seat, guest=bool(seat)) as store,
            Session(registry, store, deal, **options) as session,
        ):
            yield session

    return open_session


@pytest.fixture
def presented(opened):
    @contextmanager
    def open_presenter(deal=42, **options):
        with opened(deal, **options) as session:
            yield Presenter(session)

    return open_presenter
