"""How pages are drawn and take input. What they offer and say is tested with the presenter."""

from dataclasses import replace
from datetime import date

import pytest
from textual.events import Key

from montecarlo_core import Game, Settings
from montecarlo_core.display import Action, Counter, Day, Page, Row
from support.games import lost_game

PHONE, FLAT_PHONE = (38, 29), (94, 15)
STATES = ["missed", "late", "done", "done", "today", "future", "future"]
GAME = Action("game", "[b]Game", about="What it is like", aside=Action("rules", "Rules"))
OPTIONS = Action("a", "This", chosen=True), Action("b", "That", enabled=False, chosen=False)
EVERY_PART = Page(
    "parts",
    "[i]Title",
    (
        Row(
            "Heading",
            "Text with [u]brackets,\non two lines.",
            facts=(Counter("[b]Won", "3 of 10"),),
        ),
        Row(
            weeks=(tuple(Day(str(n), state, "", f"day {n}") for n, state in enumerate(STATES, 7)),)
        ),
        Row(choices=(GAME,)),
        Row(choices=OPTIONS, columns=2),
    ),
    (Action("close", "Close"), Action("yes", "Yes", primary=True)),
)


@pytest.mark.parametrize("size", [PHONE, FLAT_PHONE], ids=str)
async def test_a_seed_is_entered_without_a_keyboard(sit, size):
    async with sit(size=size) as seat:
        await seat.press("New", "Enter a seed", " Deal ")
        assert seat.shows("A seed is a whole number")
        await seat.press(" 9 ", " 1 ", "Delete", " 0 ", " Deal ")
        assert seat.game.seed == 90


async def test_every_part_of_a_page_is_drawn_as_plain_text_and_kept_up_to_date(sit, snapshot):
    async with sit(size=PHONE) as seat:
        await seat.type("m")
        dialog = seat.app.screen
        await dialog.show(EVERY_PART, 1, dialog._appearance)
        await seat.settle()
        assert seat.text == snapshot
        dialog.focus_next()
        focused, later = dialog.focused, Row(choices=(replace(GAME, about="Half can be won"),))
        rows = (*EVERY_PART.rows[:2], later, EVERY_PART.rows[3])
        await dialog.show(replace(EVERY_PART, rows=rows), 1, dialog._appearance)
        await seat.until(lambda: seat.shows("Half can be won"))
        assert dialog.focused is focused


@pytest.mark.parametrize("later", [Row("A"), Row(text="Done")], ids=["kept", "rebuilt"])
async def test_a_key_scrolls_a_page_that_changes_at_that_moment(sit, later):
    async with sit(size=PHONE) as seat:
        await seat.type("o")
        dialog = seat.app.screen
        lines = Row(text="\n".join(f"Line {number}." for number in range(40)))
        await dialog.show(
            replace(EVERY_PART, rows=(Row("A", "Wait"), lines)), 1, dialog._appearance
        )
        await seat.until(lambda: seat.shows("Line 1."))
        dialog.take_input(Key("space", " "))
        await dialog.show(replace(EVERY_PART, rows=(later, lines)), 1, dialog._appearance)
        await seat.settle()
        await seat.pilot.pause()
        assert (seat.shows("Line 1."), seat.shows("Line 30.")) == (False, True)


async def test_a_list_opens_on_its_current_item_and_is_found_again_as_it_was_left(sit, registry):
    async with sit(Game(registry.rules("simple-pairs"), 1), PHONE) as seat:
        await seat.press("New", "Other games")
        await seat.until(lambda: seat.shows("Simple Pairs"))
        opened = seat.text
        await seat.drag((10, 4), (10, 12))
        dragged = seat.text
        assert dragged != opened
        await seat.press("Rules", "Back")
        await seat.until(lambda: seat.text == dragged)


async def test_a_page_that_was_closed_opens_at_its_top_again(sit):
    async with sit(size=PHONE) as seat:
        await seat.type("n")
        await seat.press("Other games")
        await seat.type("right", "enter")
        await seat.until(lambda: seat.shows("can be won with"))
        await seat.drag((10, 20), (10, 4))
        assert not seat.shows("can be won with")
        await seat.type("escape", "right", "right", "enter")
        await seat.pilot.pause()
        assert (seat.shows("Classic"), seat.shows("can be won with")) == (True, True)


async def test_new_shows_its_first_row_and_its_main_button_on_a_flat_phone(sit):
    async with sit(size=FLAT_PHONE) as seat:
        await seat.press("New")
        await seat.until(lambda: seat.shows("Random deal"))
        assert seat.shows(seat.app.presenter.screen.page.rows[0].choices[0].label)


async def test_keys_move_the_focus_and_the_real_cursor_and_scroll_through_text(sit, store):
    async with sit(size=PHONE) as seat:
        await seat.type("o", "down", "enter", "down")
        await seat.until(lambda: seat.app.cursor_position == seat.last("Deck"))
        assert not seat.app.current_theme.dark
        await seat.type("escape", "escape", "question_mark")
        top = seat.text
        await seat.type("down")
        assert seat.text != top
    assert Settings.load(store).theme == "light"


async def test_the_arrows_keep_to_a_column_and_a_past_day_opens(sit):
    async with sit() as seat:
        await seat.type("n")
        await seat.press("Past days")
        await seat.press(" 12 ")
        assert seat.game.day == date(2027, 1, 12)
        await seat.type("n", "right", "down")
        assert seat.app.screen.focused.shown.label == "House rules"


async def test_share_copies_the_result_and_shows_it(sit, rules):
    async with sit(lost_game(rules)) as seat:
        await seat.press("Share")
        result, command = seat.app.clipboard.splitlines()
        assert ("#42" in result, "--seed 42" in command) == (True, True)
        assert (seat.shows(result), seat.shows(command)) == (True, True)


async def test_a_visitor_cannot_quit(sit, rules):
    async with sit(lost_game(rules), PHONE, visitor=True) as seat:
        await seat.type("q", "ctrl+q", "ctrl+c", "ctrl+p")
        await seat.press("Menu")
        assert (seat.shows("Settings"), seat.shows("Quit")) == (True, False)
        assert seat.app.return_code is None
