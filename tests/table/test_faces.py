"""Cards with faces of their own, jokers, and cards that lie face down."""

from dataclasses import replace

import pytest
from rich.cells import cell_len

from montecarlo_core import Game, Step
from montecarlo_core.display import OwnFace
from montecarlo_core.display.cards import cards_of, motion_of
from montecarlo_textual_ui.drawing.painter import Moment
from montecarlo_textual_ui.drawing.scene import Scene
from support.games import Clock
from support.plugins import example_rules
from support.scenes import COLOURED, lines_of, scene_of
from support.screen import LABEL

LABELS = "♞", "W", "100", "龍", "麻雀牌", "☀️", "[b]", "é"


@pytest.mark.parametrize("outlined", [False, True])
@pytest.mark.parametrize("size", [(80, 24), (38, 29), (94, 15), (140, 45)], ids=str)
def test_every_label_shows_whole_and_keeps_the_rows_straight(registry, rules, size, outlined):
    table = scene_of(registry, game := Game(rules, 42)).table
    cards = map(str, game.position.cells)
    faces = tuple(OwnFace(*pair, "blue") for pair in zip(cards, LABELS, strict=False))
    scene = Scene(replace(table, cards=replace(table.cards, faces=faces)))
    lines = lines_of(scene, size, COLOURED._replace(outlined=outlined))
    assert {cell_len(line) for line in lines} == {size[0]}
    assert "\ufe0f" not in "".join(lines)  # terminals disagree on its width
    assert [label for label in LABELS if label.rstrip("\ufe0f") not in "".join(lines)] == []
    assert len(LABEL.findall("".join(lines))) == 25 - len(LABELS)


@pytest.mark.parametrize(("name", "size"), [("wordfall", (80, 30)), ("tomb", (100, 36))])
def test_letters_and_jokers_are_drawn_large(registry, name, size, snapshot):
    scene = scene_of(registry, Game(example_rules(name), 2, clock=Clock()))
    assert "\n".join(map(str.rstrip, lines_of(scene, size))) == snapshot


def test_a_card_shows_only_once_it_has_turned_over(registry):
    rules = registry.rules("pyramid+covered=face-down")
    before = rules.play(rules.deal(7), "a7")
    (move,) = rules.parse_moves(before, "b7")
    table = scene_of(registry, Game(rules, 7)).table
    scene = Scene(replace(table, cards=cards_of(rules, rules.play(before, move))))
    motion = motion_of(rules, Step(before, move), 1)
    early, late = (
        "".join(lines_of(scene, (80, 24), moment=Moment(motion=motion, moved=share)))
        for share in (0.4, 1)
    )
    assert set(LABEL.findall(late)) - set(LABEL.findall(early)) == {"10♣"}
    assert late.count("◇") == "".join(lines_of(scene, (80, 24))).count("◇")


async def test_ascii_names_a_face_that_it_cannot_draw(sit):
    async with sit(Game(example_rules("gambit"), 2), ascii_only=True) as seat:
        await seat.tap("a1", "b1")
        assert (seat.text.count("Kni") > 5, seat.shows("Kni and Roo")) == (True, True)
