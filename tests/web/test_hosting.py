"""Hosts that are away, change or fail, and devices that need care."""

import re

import pytest

from montecarlo_core import solve

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser

IPAD = "Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 Version/18.3 Safari/605.1.15"
KEPT_OFFLINE = "Boolean(navigator.serviceWorker.controller)"


def test_a_game_is_won_offline_after_one_visit_to_an_awkward_host(new_tab, host, folder, rules):
    """It has Windows' line ends, minifies the page, serves no folder and knows few types."""
    for path in folder.rglob("*.*"):
        if path.is_file() and b"\0" not in (data := path.read_bytes()):
            is_page = path.suffix == ".html"
            path.write_bytes(b" ".join(data.split()) if is_page else data.replace(b"\n", b"\r\n"))
    host.failing = "/$"
    host.types = dict.fromkeys(["wasm", "mjs", "webmanifest"], "application/octet-stream")
    first = new_tab().open(f"{host.address}index.html")
    first.until(KEPT_OFFLINE)
    devtools = first.context.new_cdp_session(first.page)
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    first.page.close()

    host.failing = "."
    first.context.set_offline(True)
    player = new_tab(beside=first).open(f"{host.address}index.html#seed=42")
    player.press("Hint")
    player.see("winnable")
    player.play(rules, rules.deal(42), solve(rules, rules.deal(42)).moves)
    expect(player.button("Play another")).to_be_visible()


def test_a_game_is_won_across_an_upgrade_that_first_fails(new_tab, host, folder, rules):
    from support.site import build

    moves = solve(rules, rules.deal(42)).moves
    player = new_tab().open(f"{host.address}#seed=42")
    position = player.play(rules, rules.deal(42), moves[:3])
    player.until(KEPT_OFFLINE)
    old_title = player.page.title()

    build(folder, variant="monte-carlo")  # this changes the page's title
    host.failing = "game.zip"
    player.page.evaluate(
        """async () => {
            const { installing } = await (await navigator.serviceWorker.ready).update();
            while (installing && installing.state !== "redundant") await new Promise(setTimeout);
        }"""
    )
    position = player.reload().play(rules, position, moves[3:6])
    assert player.page.title() == old_title

    host.failing = None
    player.page.reload()
    expect(player.page).to_have_title(rules.title)
    host.failing = "."
    player.wait_until_live().play(rules, position, moves[6:])
    expect(player.button("Play another")).to_be_visible()
    assert len(player.page.evaluate("caches.keys()")) == 1


@pytest.mark.parametrize(
    "file", ["start.js", "main.js", "workers/table.js", "asm.js", "asm.wasm", "game.zip"]
)
def test_a_failed_download_gets_a_message_and_retry(new_tab, host, file):
    player, host.failing = new_tab(), file
    player.page.goto(host.address)
    player.see("The game could not be downloaded")
    if file in ("main.js", "game.zip"):  # one for each of the two buttons
        host.failing = None
        with player.page.expect_navigation():
            player.press("Retry")
        player.wait_until_live()


def test_the_usual_gitignore_drops_no_file(built_site):
    ignored = r"^(dist|build|lib|out|var|node_modules|_.*|.*\.(mo|pot|pyc|log|so|map|manifest))$"
    assert [path for path in built_site.rglob("*") if re.match(ignored, path.name)] == []


def test_the_notices_name_what_pyodide_carries(built_site):
    notices = (built_site / "licences.txt").read_text(encoding="utf-8")
    for name in ("error-stack-parser", "stackframe", "MiniLZ4", "lit-html", "pluggy"):
        assert name in notices


def test_a_host_that_changes_a_file_is_reported(new_tab, host, folder):
    (style,) = folder.glob("app-*/style.css")
    style.write_bytes(b" ".join(style.read_bytes().split()))
    new_tab().open(host.address).see("cannot update or work offline: its host changed style.css")


@pytest.mark.parametrize(
    "mock",
    [
        "delete window.WebAssembly",
        """RegExp = new Proxy(RegExp, { construct(original, [text, flags]) {
            if (String(text).startsWith("(?<=")) throw new SyntaxError("invalid group");
            return new original(text, flags);
        } })""",
    ],
    ids=["no WebAssembly", "Safari 16.3"],
)
def test_an_old_browser_gets_a_message_and_the_rules(new_tab, site_address, mock):
    player = new_tab()
    player.page.add_init_script(mock)
    player.page.goto(site_address)
    player.see("This browser is too old")
    player.see("same rank")
    expect(player.button("Retry")).to_be_visible()


def prepend(folder, pattern, script):
    (path,) = folder.glob(pattern)
    path.write_bytes(script.encode() + path.read_bytes())


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("class Newer { syntax of tomorrow }", "This browser is too old"),
        ("WebAssembly.Instance = undefined;", "This browser is too old"),
        (
            "WebAssembly.instantiateStreaming = () => { throw RangeError('Out of memory') };",
            "too little free memory",
        ),
    ],
    ids=["syntax", "function", "memory"],
)
def test_a_python_that_cannot_start_does_not_blame_the_connection(
    new_tab, host, folder, script, message
):
    is_early = "memory" in script  # before the worker takes that function
    prepend(folder, "app-*/vendor/pyodide.js" if is_early else "python-*/pyodide.asm.js", script)
    player = new_tab()
    player.page.goto(f"{host.address}#seed=42")
    expect(player.page.get_by_role("alertdialog")).to_be_visible()
    assert message in player.page.get_by_role("alertdialog").inner_text()


def test_an_ipad_compiles_no_wasm_gc_and_is_told_how_to_keep_its_games(new_tab, host, folder):
    """Pyodide's two modules with garbage collection are known here by what they export."""
    crash = """
        for (const name of ["compile", "Module"]) {
            const check = (run) => (original, ...rest) => {
                const [bytes] = run === Reflect.apply ? rest[1] : rest[0];
                const isGc = /JsvError_Check|trampoline_call/.test(new TextDecoder().decode(bytes));
                if (isGc) postMessage({ failure: "fault", cause: "iOS crashes" });
                return run(original, ...rest);
            };
            const traps = { apply: check(Reflect.apply), construct: check(Reflect.construct) };
            WebAssembly[name] = new Proxy(WebAssembly[name], traps);
        }
    """
    prepend(folder, "app-*/vendor/pyodide.js", crash)
    player = new_tab(user_agent=IPAD, service_workers="block")
    player.page.add_init_script("Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })")
    player.open(f"{host.address}#seed=42").remove("king of spades", "king of diamonds")
    player.reload().see("after seven days")
    player.press("Learn more")
    player.see(re.compile("Back up.*Restore"))


def test_a_new_app_on_the_home_screen_shows_the_way_across(new_tab, site_address):
    player = new_tab(user_agent=IPAD)
    player.page.add_init_script("navigator.standalone = true")
    player.open(site_address).see("played in Safari are not here")
