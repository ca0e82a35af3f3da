"""The table in other languages: no English is left, and long words and wide characters fit."""

import re
from gettext import NullTranslations

import pytest
from rich.cells import cell_len

from montecarlo_core import Game
from montecarlo_core.display import Language, Presenter, Priority, language_named, language_tags
from montecarlo_textual_ui.drawing.scene import Scene
from montecarlo_textual_ui.drawing.text import wrapped
from support.games import lost_game, played, winning_line
from support.made_up import english_in
from support.scenes import COLOURED, lines_of, scene_of

_TEXT = re.compile(r"\{[^}]*\}|([A-Za-z]+) ?")


class Rewriting(NullTranslations):
    def __init__(self, rewrite):
        super().__init__()
        self._rewrite = rewrite

    def gettext(self, message):
        return _TEXT.sub(lambda word: self._rewrite(word[0]) if word[1] else word[0], message)

    def pgettext(self, _, message):
        return self.gettext(message)

    def ngettext(self, _, plural, count):
        return self.gettext(plural)


LONG = Language("long", Rewriting(lambda word: "ö" * (len(word) // 2) + word))
WIDE = Language("wide", Rewriting(lambda word: "札" * (len(word) // 2 + 1)))


def squeezed(text):
    return "".join(text.split())


async def test_the_tables_own_words_are_translated(sit, rules, made_up_language):
    texts = []
    async with sit(played(rules, 42, winning_line(rules, 42)), language="zz") as seat:
        texts.append(seat.text)
        await seat.type("n")
        seat.app.presenter.press("seed")
        await seat.type("1")
        assert seat.app.presenter.screen.page.entry
        texts.append(seat.text)
    async with sit(lost_game(rules), language="zz") as seat:
        texts.append(seat.text)
        await seat.type("u")
        await seat.drag("a1", "b1", drop=False)
        texts.append(seat.text)
        await seat.pilot.resize_terminal(30, 10)
        await seat.until(lambda: seat.shows("30x10"))
        texts.append(seat.text)
    assert set(english_in(" ".join(texts))) == {"Enter", "Esc"}


@pytest.mark.parametrize("language", [LONG, WIDE], ids=["long", "wide"])
@pytest.mark.parametrize("size", [(80, 24), (38, 29)], ids=str)
async def test_long_words_and_wide_characters_fit(sit, registry, monkeypatch, language, size):
    monkeypatch.setattr(Presenter, "language", language)
    for game in Game(registry.rules("pyramid"), 7), lost_game(registry.rules()):
        async with sit(game, size) as seat:
            table = seat.app.presenter.screen.table
            strips = seat.app.screen._compositor.render_strips()
            assert {cell_len(strip.text) for strip in strips} == {size[0]}
            for action in table.actions:
                assert action.priority is not Priority.MAIN or action.label[:2] in seat.text
            if size[0] < 40:  # where nothing lies beside it
                assert squeezed(table.note.text) in squeezed(seat.text)
            await seat.type("question_mark")
            assert seat.app.presenter.screen.page.buttons[0].label in seat.text


@pytest.mark.parametrize("size", [(80, 24), (38, 29)], ids=str)
@pytest.mark.parametrize("tag", language_tags())
def test_the_pass_and_the_piles_captions_show_whole(registry, tag, size):
    language = language_named(tag)
    table = language.translated(scene_of(registry, Game(registry.rules("pyramid"), 7)).table)
    shown = "\n".join(lines_of(Scene(table), size, COLOURED._replace(language=language)))
    for text in table.cards.passes, table.cards.stock.caption, table.cards.waste.caption:
        assert text in shown


def test_no_line_begins_with_a_closing_mark():
    text = "K♠とK♦は、離れています。「ヒント」を押してください。"
    for width in range(6, 30):
        lines = wrapped(text, width)
        assert "".join(lines) == text
        assert all(cell_len(line) <= width and line[0] not in "、。」" for line in lines)


@pytest.mark.parametrize("tag", language_tags())
async def test_menu_and_settings_fit_a_terminal_in_every_language(sit, tag):
    async with sit(language=tag) as seat:
        for key in "m", "o":
            await seat.type("escape", key)
            page = seat.app.presenter.screen.page
            texts = [text for row in page.rows for a in row.choices for text in (a.label, a.value)]
            assert [text for text in texts if text not in seat.text] == []
            assert seat.app.screen.query_one("VerticalScroll").max_scroll_y == 0


async def test_a_language_from_settings_applies_at_once(sit):
    async with sit() as seat:
        await seat.type("o", "enter")
        await seat.press("Français")
        await seat.until(lambda: seat.shows("Langue") and seat.shows("Fermer"))
