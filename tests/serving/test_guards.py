"""The server's guards, all over loopback."""

import asyncio
import io
import re
import signal
import socket
import sys
from contextlib import asynccontextmanager, suppress
from datetime import timedelta, timezone

import aiohttp
import psutil
import pyte
import pytest
import segno
from aiohttp.test_utils import TestClient, TestServer

from montecarlo_cli.invitation import invite
from montecarlo_core import Store
from montecarlo_textual_ui.serving import guards
from montecarlo_textual_ui.serving.guards import Guard
from montecarlo_textual_ui.serving.order import Order
from montecarlo_textual_ui.serving.process import bounded_size
from montecarlo_textual_ui.serving.site import Site
from support.command import run_process, start_process
from support.games import lost_game
from support.made_up import english_in

INVITED = "http://192.0.2.7:8000/?token=abc"
FREEZERS = '["stdin", ""]', r'["stdin", "\u001b[200~"]', r'["stdin", "\u001b[48;1;1;9;9t"]'
KINGS = "\x1b[C\x1b[C\r\x1b[C\r"


@asynccontextmanager
async def visiting(guard=None, max_players=8):
    site = Site(Order(seed=42), guard or Guard(), max_players)
    jar = aiohttp.CookieJar(unsafe=True)
    async with TestClient(TestServer(site.app, host="127.0.0.1"), cookie_jar=jar) as client:
        yield client


async def status_of_socket(client, path="/ws", **headers):
    try:
        await (await client.ws_connect(path, headers=headers)).close()
    except aiohttp.WSServerHandshakeError as refusal:
        return refusal.status
    return 101


async def read_until(connection, pattern, seconds=60):
    screen = pyte.Screen(80, 24)
    stream = pyte.ByteStream(screen)
    async with asyncio.timeout(seconds):
        while not re.search(pattern, "\n".join(screen.display)):
            stream.feed(await connection.receive_bytes())


@pytest.mark.parametrize("max_players", [8, 0])
async def test_the_pages_speak_the_browsers_language(made_up_language, max_players):
    async with visiting(max_players=max_players) as client:
        page = await (await client.get("/", headers={"Accept-Language": "zz"})).text()
    notices = re.findall(r'data-\w+="([^"]*)"|>([^<]*)<', page)
    assert '<html lang="zz">' in page
    assert english_in(" ".join(map("".join, notices))) == []


async def test_a_foreign_origin_or_unknown_host_gets_403():
    async with visiting() as client:
        own = f"http://127.0.0.1:{client.port}"
        for origin in (
            "http://example.invalid",
            "null",
            "http://127.0.0.1:1",
            f"{own}.example.invalid",
        ):
            assert await status_of_socket(client, Origin=origin) == 403
        rebound = f"example.invalid:{client.port}"
        assert await status_of_socket(client, Host=rebound, Origin=f"http://{rebound}") == 403
        assert (await client.get("/", headers={"Host": rebound})).status == 403
        assert await status_of_socket(client, Origin=own) == 101


async def test_a_token_is_needed_and_then_remembered():
    async with visiting(Guard(token="secret")) as client:
        for path in ("/ws", "/ws?token=", "/ws?token=wrong", "/ws?token=sécret"):
            assert await status_of_socket(client, path) == 403
        assert (await client.get("/")).status == 403
        assert (await client.get("/?token=secret")).status == 200
        assert await status_of_socket(client) == 101


async def test_only_the_pages_own_files_are_served_and_none_names_another_host():
    async with visiting() as client:
        page = await client.get("/")
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        for link in re.findall(r'(?:src|href)="(?!data:)([^"]*)"', await page.text()):
            assert link.startswith("/static/")
            assert (await client.get(link)).status == 200
        for path in ("/static/", "/static/..%2fsite.py", "/download/x"):
            assert (await client.get(path)).status == 404


async def test_connections_are_capped_with_a_clear_page():
    async with visiting(max_players=2) as client:
        attempts = await asyncio.gather(
            *(client.ws_connect("/ws") for _ in range(4)), return_exceptions=True
        )
        assert sorted(getattr(attempt, "status", 101) for attempt in attempts) == [
            101,
            101,
            503,
            503,
        ]
        page = await client.get("/")
        assert page.status == 503
        assert "The table is full" in await page.text()


async def test_a_reload_takes_over_the_same_game_even_at_the_cap():
    async with visiting(max_players=1) as client:
        await client.get("/")
        old = await client.ws_connect("/ws")
        await read_until(old, r"\b52\b")
        for nonsense in ("{", "[]", '["resize", 1]', '["stdin", 5]', *FREEZERS):
            await old.send_str(nonsense)
        await old.send_json(["stdin", KINGS])
        await read_until(old, r"\b50\b")
        await read_until(await client.ws_connect("/ws"), r"(?s)#42.*\b50\b")
        while (last := await old.receive()).type is aiohttp.WSMsgType.BINARY:
            pass
        assert (last.type, last.data) == (aiohttp.WSMsgType.CLOSE, 4000)


@pytest.mark.parametrize("foreign", ['x={"a":1,"b":"c d"}', "x=é", "x=a\\b"])
async def test_another_apps_cookie_does_not_lose_the_seat(foreign):
    """Cookies ignore ports, so the browser also sends those of other apps on this machine."""
    async with visiting() as client:
        page = await client.get("/", headers={"Cookie": f"{foreign}; montecarlo-seat={'0' * 32}"})
        assert page.cookies["montecarlo-seat"].value == "0" * 32


async def test_escape_acts_without_waiting_for_the_next_key():
    async with visiting() as client:
        connection = await client.ws_connect("/ws")
        for keys in "n", "\x1b", "h":
            await connection.send_json(["stdin", keys])
        await read_until(connection, "★", seconds=15)


@pytest.mark.parametrize("minutes", [-720, 840])  # 26 hours apart, so never on the same date
async def test_past_games_have_the_browsers_dates(rules, minutes):
    with Store(seat=f"web:{'0' * 32}", guest=True) as store:
        store.leave(lost_game(rules))
        ended = store.recent()[0].ended.astimezone(timezone(timedelta(minutes=minutes)))
    async with visiting() as client:
        headers = {"Cookie": f"montecarlo-seat={'0' * 32}"}
        connection = await client.ws_connect(f"/ws?zone={minutes}", headers=headers)
        await connection.send_json(["stdin", "s"])
        await read_until(connection, "Played")
        await connection.send_json(["stdin", " "])  # scrolls past the calendar
        await read_until(connection, f"{ended.day} {ended:%b %Y}")


def test_a_browsers_size_is_bounded():
    assert bounded_size("9" * 99, 0) == (500, 1)
    assert bounded_size(None, "²") == (80, 24)


async def test_ctrl_c_ends_the_server_and_its_tables_with_players_connected():
    server = start_process("serve", "--port", 0)
    try:
        address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        listening = psutil.Process(server.pid).net_connections()
        assert {connection.laddr.ip for connection in listening} == {"127.0.0.1"}
        async with aiohttp.ClientSession() as session:
            for connection in [await session.ws_connect(f"{address}ws") for _ in range(2)]:
                await read_until(connection, "Left")
            tables = psutil.Process(server.pid).children()
            server.send_signal(signal.SIGINT)
            errors = server.communicate(timeout=30)[1]  # the players say nothing meanwhile
        assert (server.returncode, errors, len(tables)) == (130, "", 2)
        assert not any(table.is_running() for table in tables)
    finally:
        server.kill()


async def test_a_table_does_not_outlive_a_killed_server():
    server = start_process("serve", "--port", 0)
    try:
        address = re.search(r"http://\S+", server.stdout.readline())[0]
        async with aiohttp.ClientSession() as session:
            await read_until(await session.ws_connect(f"{address}ws"), "Left")
            (table,) = psutil.Process(server.pid).children()
            server.kill()
            async with asyncio.timeout(60):
                with suppress(psutil.NoSuchProcess):
                    while table.status() != psutil.STATUS_ZOMBIE:
                        await asyncio.sleep(0.05)
    finally:
        server.kill()
        server.communicate()


def test_a_port_in_use_is_a_clear_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = run_process("serve", "--port", port := taken.getsockname()[1])
    assert ran.returncode == 1
    assert ran.stderr == f"error: port {port} is already in use; choose another with --port\n"


@pytest.mark.parametrize(
    ("virtual", "real"),
    [
        (("docker0",) * 3, ("wlan0",) * 3),
        (("wg0",) * 3, ("en0",) * 3),
        (("{1A}", "TAP-Windows Adapter V9", "Ethernet 2"), ("{2B}", "Intel(R) AX201", "Wi-Fi")),
        (("{1A}", "Acme Adapter", "Office VPN"), ("{2B}", "Realtek PCIe GbE", "Ethernet")),
    ],
)
def test_the_address_that_a_phone_can_reach_comes_first(monkeypatch, virtual, real):
    def adapter(address, name, description, label):
        return guards.ifaddr.Adapter(name, description, [guards.ifaddr.IP(address, 24, label)])

    found = [
        adapter("127.0.0.1", "lo", "lo", "lo"),
        adapter("192.0.2.1", *virtual),
        adapter("192.0.2.7", *real),
    ]
    monkeypatch.setattr(guards.ifaddr, "get_adapters", lambda: found)
    assert guards.network_addresses() == ["192.0.2.7", "192.0.2.1"]


def test_the_invitation_has_a_code_and_a_warning(capsys, snapshot):
    invite("http://127.0.0.1:8000/?token=abc", [INVITED])
    assert capsys.readouterr().out == snapshot


def test_the_code_is_whole_where_half_blocks_cannot_be_printed(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    invite("http://127.0.0.1:8000/?token=abc", [INVITED])
    lines = sys.stdout.buffer.getvalue().decode("cp1252").splitlines()
    dark = [[int(char == " ") for char in line[::2]] for line in lines if "#" in line]
    assert dark == [list(row) for row in segno.make_qr(INVITED).matrix_iter(border=4)]
