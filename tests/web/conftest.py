"""Playwright is imported, and the site is built, only for the tests that ask for them."""

import shutil
from contextlib import ExitStack, closing
from unittest.mock import patch

import pytest

from montecarlo_core.display import languages
from support import made_up

# A test taps faster than a player. With a second added at each tap, none is half of a double tap.
UNHURRIED = """{
    let added = 0;
    const { now } = Date;
    Date.now = () => now() + added;
    for (const type of ["pointerup", "keydown"]) addEventListener(type, () => added += 1000, true);
}"""


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """Its one language beside English is the made-up one."""
    from support.site import build

    catalogues = tmp_path_factory.mktemp("locales")
    (catalogues / f"{made_up.TAG}.mo").write_bytes(made_up.catalogue_bytes())
    with patch.object(languages, "FOLDER", catalogues):
        return build(tmp_path_factory.mktemp("host") / "games" / "solitaire")


@pytest.fixture
def folder(built_site, tmp_path):
    return shutil.copytree(built_site, tmp_path / "site")


@pytest.fixture
def host(folder):
    """It has a copy of the site, which a test may change."""
    from support.site import hosted

    with hosted(folder) as serving:
        yield serving


@pytest.fixture(scope="session")
def site_address(built_site):
    """Where the built site is served, under a path."""
    from support.site import hosted

    with hosted(built_site.parents[1]) as host:
        yield f"{host.address}games/solitaire/"


@pytest.fixture(scope="module")
def browser():
    from support.browser import chromium

    with chromium() as launched:
        yield launched


@pytest.fixture
def new_tab(browser):
    """Gives a Player on a new device, or in another tab of `beside`'s. See `new_device`."""
    from support.site import Player, new_device

    players = []

    def open_tab(beside=None, *, touch=True, **options):
        context = beside.context if beside else new_device(browser, touch=touch, **options)
        players.append(Player(context, touch=touch))
        players[-1].page.add_init_script(UNHURRIED)
        return players[-1]

    yield open_tab
    for player in players:
        player.context.close()
    assert [error for player in players for error in player.errors] == []


@pytest.fixture
def player(new_tab, site_address):
    """On an upright phone, at seed 42 of the default game."""
    return new_tab().open(f"{site_address}#seed=42")


@pytest.fixture(scope="session")
def view_address(tmp_path_factory):
    from support.page import hosted_view

    with hosted_view(tmp_path_factory.mktemp("view") / "static") as address:
        yield address


@pytest.fixture
def new_viewer(browser, view_address, tmp_path):
    """Gives a Viewer, who has the page's view without the rest of the app."""
    from support.page import Viewer

    with ExitStack() as viewers:
        yield lambda *size, **options: viewers.enter_context(
            closing(Viewer(browser, view_address, tmp_path, *size, **options))
        )


@pytest.fixture
def viewer(new_viewer):
    return new_viewer()
