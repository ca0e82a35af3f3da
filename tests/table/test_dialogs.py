import pytest

from montecarlo_core import Game, Move, Record, Settings, Store, solve
from support.games import lost_game, played, winning_line

PHONE = (38, 29)


@pytest.mark.parametrize("size", [PHONE, (90, 20), (40, 24)])
async def test_a_seed_is_entered_without_a_keyboard(sit, size):
    async with sit(size=size) as seat:
        await seat.press("New", "Enter a seed", " 9 ", " 9 ", " 1 ", "Delete", " 0 ", " Deal ")
        assert seat.game.seed == 990
        assert seat.shows("Game lost")


async def test_a_wrong_seed_is_explained(sit):
    async with sit() as seat:
        await seat.press("New", "Enter a seed")
        await seat.type("left_square_bracket", "slash", "right_square_bracket", "enter")
        assert seat.shows("A seed is a whole number")


async def test_a_variant_is_chosen_by_dragging_the_list_and_remembered(sit, store):
    async with sit(size=(40, 18)) as seat:
        await seat.press("New", "Variant:")
        await seat.drag((10, 12), (10, 2))
        await seat.press("Neighbour", "Random deal")
        assert seat.game.rules.name == "neighbour"
    assert Settings.load(store).variant == "neighbour"


async def test_todays_deal_and_winnable_deals(sit, registry):
    async with sit(lost_game(registry.rules("block-ten"))) as seat:
        await seat.press("New", "Winnable deals only", "Random deal")
        assert solve(seat.game.rules, seat.game.position).verdict == "winnable"
        await seat.press("New", "Today's deal")
        assert str(seat.game.seed).endswith("20270131")


async def test_leaving_a_game_in_progress_asks_first(sit, store):
    async with sit() as seat:
        await seat.tap("c1", "d1")
        await seat.press("New", "Random deal", "Keep playing")
        assert seat.game.moves == (Move.parse("c1-d1"),)
        await seat.press("Menu", "Restart", "Give up")
        assert (seat.game.seed, seat.game.moves) == (42, ())
    assert [game.result for game in store.recent()] == ["abandoned"]


async def test_settings_apply_at_once_and_are_kept(sit, store):
    async with sit() as seat:
        await seat.press("Menu", "Settings", "Theme", "Clock", "Close")
        assert seat.shows("hidden")
        assert not seat.app.current_theme.dark
    assert Settings.load(store) == Settings(theme="light", show_clock=False)


def test_unusable_settings_fall_back(store):
    store.set_setting("theme", ["neon"])
    store.set_setting("motion", "yes")
    assert Settings.load(store) == Settings()


async def test_a_recent_game_is_replayed_and_exported(sit, rules, registry, home):
    async with sit(game := lost_game(rules)) as seat:
        await seat.press("Menu", "Statistics", "Lost 0:00", "Replay", "Next", "Next")
        assert seat.shows("2/23")
        await seat.press("Close", "Lost 0:00", "Export")
    (path,) = (home / "records").iterdir()
    assert Record.read(path, registry).moves == game.moves


async def test_a_visitor_can_neither_export_nor_quit(sit, rules):
    async with sit(lost_game(rules), PHONE, visitor=True) as seat:
        await seat.type("q", "ctrl+q", "ctrl+c", "ctrl+p")
        await seat.press("Menu")
        assert not seat.shows("Quit")
        await seat.press("Statistics", "Lost 0:00")
        assert seat.shows("Replay")
        assert not seat.shows("Export")
        assert seat.app.return_code is None


async def test_the_chooser_opens_on_the_variant_in_hand(sit, registry):
    async with sit(Game(registry.rules("simple-pairs"), 1), PHONE) as seat:
        await seat.press("New", "Variant:")
        await seat.until(lambda: seat.shows("Simple Pairs"))
        assert str(seat.app.focused.label).startswith("Simple Pairs")


async def test_restart_takes_the_variant_that_was_chosen(sit):
    async with sit() as seat:
        await seat.press("New", "Variant:", "Weddings", "Restart deal")
        assert (seat.game.rules.name, seat.game.seed) == ("weddings", 42)


async def test_another_unfinished_game_is_picked_from_a_list(sit, rules):
    with Store() as other:
        other.save(played(rules, 1, winning_line(rules, 1)[:3]))
    async with sit(size=PHONE) as seat:
        await seat.tap("c1", "d1")
        await seat.press("Menu", "Saved games", "46 cards left")
        assert seat.game.seed == 1
        await seat.press("New", "Saved games", "Monte Carlo #42")
        assert seat.game.moves == (Move.parse("c1-d1"),)


async def test_help_explains_the_table_in_the_menus_words(sit):
    async with sit(size=(80, 80)) as seat:
        await seat.press("Help")
        names = "Undo", "Hint", "Left", "Best", "Preview on/off", "Watch solution", "Last winnable"
        assert all(map(seat.shows, (*names, "In the Menu", "Keys")))


async def test_a_recent_game_has_its_date_and_an_abandoned_one_its_end(sit, rules, store):
    store.leave(played(rules, 42, [Move.parse("c1-d1")]))
    async with sit() as seat:
        await seat.press("Menu", "Statistics")
        await seat.press(f"{store.recent()[0].ended.astimezone():%Y-%m-%d}", "Replay", "Next")
        assert seat.shows("given up here")
