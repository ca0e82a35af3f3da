"""Playwright is imported only by the tests that ask for a browser."""

import pytest


@pytest.fixture(scope="module")
def browser():
    from support.browser import chromium

    with chromium() as launched:
        yield launched


@pytest.fixture
def address():
    from support.browser import served

    with served("--seed", 42) as url:
        yield url


@pytest.fixture
def visit(browser):
    """Open an address on a new device, or with `context` in another tab of one."""
    from support.browser import Device

    devices = []

    def open_page(address, **options):
        devices.append(Device(browser, address, **options))
        return devices[-1]

    yield open_page
    for device in devices:
        device.context.close()
    assert [error for device in devices for error in device.errors] == []


@pytest.fixture
def phone(address, visit, rules):
    device = visit(address)
    device.wait_for_cards(rules.deal(42))
    return device
