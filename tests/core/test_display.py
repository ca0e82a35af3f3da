"""What the presenter gives a front end to draw, and what it makes of the front end's input."""

import json
import random
from dataclasses import asdict
from datetime import timedelta, timezone

import pytest

from montecarlo_core import Deal, Mode, Move
from montecarlo_core.display import Action, Presenter, Priority
from montecarlo_core.session import searches
from support.games import lost_game, winning_line
from support.presenting import offered, press, settle, tap, words_on

KINGS = Move.parse("c1-d1")


def spots(table):
    cards = table.cards
    return {spot.id: spot for spot in (*cards.places, cards.stock, cards.waste) if spot}


def buttons(table, priority=Priority.MAIN):
    return [action.label for action in table.actions if action.priority is priority]


class TestTable:
    def test_a_card_has_its_name_its_place_and_its_marks(self, presented):
        with presented() as presenter:
            presenter.pick("c1")
            king = spots(presenter.screen.table)["c1"]
            assert (king.card, king.x, king.free, king.marks) == ("KS", 2, True, ("picked",))
            assert king.name == "king of spades, row 1, column 3, picked"

    def test_a_move_is_shown_and_spoken_once(self, presented):
        with presented() as presenter:
            table = tap(presenter, KINGS).table
            assert [(f.card, f.path) for f in table.motion.leaving] == [
                ("KS", ("c1",)),
                ("KD", ("d1",)),
            ]
            assert table.spoken == (
                "Removed king of spades and king of diamonds. "
                "Dealt nine of spades and ten of diamonds. 50 cards left."
            )
            presenter.pick("a1")
            assert presenter.screen.table.motion.number == table.motion.number
            undone = press(presenter, "Undo").table.motion
            assert (undone.backwards, undone.number != table.motion.number) == (True, True)

    @pytest.mark.parametrize("variant", ["monte-carlo", "pyramid", "pyramid+stock=face-down"])
    def test_no_card_is_given_that_the_player_cannot_see(self, presented, registry, variant):
        rules = registry.rules(variant)
        with presented(Deal(rules, 1)) as presenter:
            for _ in range(6):
                move = rules.moves(presenter.session.state.position)[-1]
                tap(presenter, move)
                state = presenter.session.state
                unseen = {f'"{card}"' for card in rules.view(state.position).unseen}
                presenter.session.preview(rules.moves(state.position)[-1])
                previewed = json.dumps(asdict(presenter.screen))
                presenter.session.cancel()
                for text in (previewed, json.dumps(asdict(presenter.screen))):
                    assert not [card for card in unseen if card in text]
            paused = json.dumps(asdict(press(presenter, "Pause")))
            assert not [card for card in rules.variant.deck if f'"{card}"' in paused]
            assert " of spades" not in paused

    def test_the_buttons_follow_the_game(self, presented, rules):
        with presented() as presenter:
            assert buttons(presenter.screen.table) == ["Undo", "Hint", "New", "Help", "Menu"]
            assert buttons(press(presenter, "Pause").table) == ["Resume"]
            press(presenter, "Resume", "Preview")
            assert buttons(tap(presenter, KINGS).table) == ["Play it", "Cancel"]
            press(presenter, "Play it", "Preview")
            table = tap(presenter, *winning_line(rules, 42)[1:]).table
            assert (buttons(table), table.celebrate) == (
                ["Undo", "Review", "Share", "Play another", "Menu"],
                True,
            )

    def test_the_stock_turns_by_a_drag_and_if_face_down_by_a_tap(self, presented, registry):
        with presented(Deal(registry.rules("pyramid"), 1)) as presenter:
            presenter.drag("stock", "waste")
            presenter.pick("stock")
            assert (
                presenter.session.state.moves,
                spots(presenter.screen.table)["stock"].marks,
            ) == (
                (Move(),),
                ("picked",),
            )
        with presented(Deal(registry.rules("pyramid+stock=face-down"), 1)) as presenter:
            presenter.pick("stock")
            assert spots(presenter.screen.table)["waste"].caption == "Waste 1"


class TestPages:
    def test_the_clock_stops_under_a_page_and_back_closes_one_at_a_time(self, presented, clock):
        with presented() as presenter:
            tap(presenter, KINGS)
            assert press(presenter, "New", "Enter a seed").depth == 2
            clock.now += 60
            presenter.come_back()
            presenter.back()
            assert (presenter.screen.page.id, presenter.screen.update_in) == ("new", None)
            presenter.back()
            assert (presenter.session.state.mode, presenter.session.state.elapsed) == ("playing", 0)

    def test_a_bad_seed_is_explained_and_a_good_one_dealt(self, presented):
        with presented() as presenter:
            page = press(presenter, "New", "Enter a seed", "Deal", text="12x").page
            assert "12x" in page.entry.error
            assert press(presenter, "Deal", text="7").table.details == ("#7",)

    def test_a_game_can_be_read_about_and_choosing_it_starts_it(self, presented):
        with presented() as presenter:
            press(presenter, "New", "Other games")
            presenter.press(offered(presenter)["Nestor"].aside.id)
            assert "52 cards are laid out" in words_on(presenter.screen.page)
            screen = press(presenter, "Back", "Nestor")
            assert (screen.table.title, screen.page) == ("Nestor", None)

    def test_the_game_in_hand_can_be_kept_for_later(self, presented, store):
        with presented() as presenter:
            tap(presenter, KINGS)
            assert press(presenter, "New", "Random deal").page.is_question
            assert press(presenter, "Keep it for later").table.details != ("#42",)
            assert press(presenter, "Menu", "Saved games", "Monte Carlo").table.details == ("#42",)
            assert presenter.session.state.moves == (KINGS,)
            assert "Keep it for later" not in words_on(press(presenter, "Menu", "Restart").page)
        assert store.recent() == []

    def test_statistics_show_titles_and_the_players_own_dates(self, opened, store, registry):
        store.leave(lost_game(registry.rules("simple-pairs"), 1))
        ended = store.recent()[0].ended
        with opened(42) as session:
            for hours in (-12, 14):
                zone = timezone(timedelta(hours=hours))
                presenter = Presenter(session, zone=zone)
                words = words_on(press(presenter, "Stats").page)
                assert f"{ended.astimezone(zone):%-d %b %Y}, Simple Pairs" in words
                assert "simple-pairs" not in words

    def test_a_visitor_can_neither_quit_nor_export(self, opened, store, rules):
        store.leave(lost_game(rules))
        with opened(42) as session:
            presenter = Presenter(session, is_local=False)
            presenter.set_extras([Action("share", "Share")])
            presenter.press("quit")
            assert {"Share", "Quit"} & set(words_on(press(presenter, "Menu").page).split()) == {
                "Share"
            }
            assert "Export" not in words_on(press(presenter, "Statistics", "Lost").page)

    def test_a_past_game_is_exported_and_replays_by_itself(self, presented, store, rules, clock):
        store.leave(lost_game(rules))
        with presented(7) as presenter:
            press(presenter, "Stats", "Lost", "Export", "Close", "Lost", "Replay", "Play")
            clock.now += presenter.screen.update_in + 0.01
            assert settle(presenter).table.counters[1].value == "1/23"
        (path,) = (store.folder / "records").iterdir()
        assert path.read_text(encoding="utf-8") == store.recent()[0].record

    def test_help_tells_the_keys_and_the_controls_of_the_game(self, presented, registry):
        with presented(Deal(registry.rules("pyramid"), 1)) as presenter:
            words = words_on(press(presenter, "Help", "Controls").page)
            words += words_on(press(presenter, "Back", "Keys").page)
        for said in ("put a card down", "Again turns", "only one tap", "d: Turn"):
            assert said in words


class TestLinks:
    def test_a_link_keeps_the_game_in_hand_and_resumes_its_own(self, presented, store):
        with presented() as presenter:
            home = tap(presenter, KINGS).table.link
            presenter.open_link("#seed=7&game=classic+grid=4x5")
            assert settle(presenter).table.link == "seed=7&game=classic+grid=4x5"
            for _ in range(2):
                presenter.open_link(home)
                settle(presenter)
                assert presenter.session.state.moves == (KINGS,)
        assert store.recent() == []

    def test_a_game_that_a_link_puts_aside_stays_paused(self, presented):
        with presented() as presenter:
            home = tap(presenter, KINGS).table.link
            press(presenter, "Pause")
            for link in ("seed=7", home):
                presenter.open_link(link)
                settle(presenter)
            assert presenter.session.state.mode is Mode.PAUSED

    @pytest.mark.parametrize(
        ("link", "cause"),
        [
            ("seed=x", "'x'"),
            ("seed=1&game=nope", "no variant 'nope'"),
            ("sead=1", "'sead' names no deal"),
            ("seed=1&seed=2", "twice"),
            ("seed=" + "1" * 2000, "1000 characters"),
        ],
        ids=lambda value: value[:16],
    )
    def test_a_bad_link_gets_a_message(self, presented, link, cause):
        with presented() as presenter:
            presenter.open_link(link)
            assert cause in words_on(settle(presenter).page)
            assert presenter.session.state.seed == 42


@pytest.mark.parametrize("variant", ["classic", "pyramid+stock=face-down+turn=3"])
def test_any_input_leaves_a_sound_screen(presented, registry, monkeypatch, variant):
    monkeypatch.setattr(searches, "MAX_NODES", 200)
    rng = random.Random(variant)
    with presented(Deal(registry.rules(variant), 42)) as presenter:
        for _ in range(120):
            state, screen = presenter.session.state, presenter.screen
            json.dumps(asdict(screen))
            keys = [key for action in screen.table.actions for key in action.keys]
            assert len(keys) == len(set(keys))
            assert max(len(buttons(screen.table, p)) for p in (Priority.MAIN, Priority.EXTRA)) <= 5
            assert state.mode not in (Mode.PLAYING, Mode.WATCHING) or not screen.page
            ids = [action.id for action in offered(presenter).values() if action.id != "quit"]
            presenter.press(rng.choice(ids), "5")
            if moves := state.rules.moves(state.position):
                for cell in rng.choice(moves).cells:
                    presenter.pick(str(cell))
            if rng.random() < 0.2:
                presenter.back()


class TestHouseRules:
    def test_a_mix_is_read_back_with_its_odds_played_and_remembered(self, presented, registry):
        with presented(Deal(registry.rules("relaxed-pyramid"), 1)) as presenter:
            words = words_on(press(presenter, "New", "House rules").page)
            assert "of deals can be won" in words
            assert "Grid" not in words
            presenter.press("rule-turn")
            presenter.press("relaxed-pyramid+turn=3")
            assert "Working out how many can be won" in words_on(presenter.screen.page)
            presenter.press("same-seed")
            assert settle(presenter).table.link == "seed=1&game=relaxed-pyramid+turn=3"
            turned = presenter.session.state.position.stock[:3]
            note = tap(presenter, Move()).table.note.text
            assert note == f"Turned {' '.join(card.label for card in turned)}."
            press(presenter, "New", "Random deal", "Give up")
        with presented(None) as presenter:
            assert presenter.rules.name == "relaxed-pyramid+turn=3"
            press(presenter, "New", "Other games", "Relaxed Pyramid", "New", "House rules")
            assert "Your last rules" in offered(presenter)

    def test_the_odds_of_a_mix_come_from_a_job(self, presented, registry):
        with presented(Deal(registry.rules("simple-pairs+grid=2x4"), 1)) as presenter:
            assert "Roughly" in words_on(press(presenter, "New", "House rules").page)

    def test_the_list_of_games_warns_of_poor_odds(self, presented):
        with presented() as presenter:
            press(presenter, "New", "Other games")
            assert offered(presenter)["Elevens"].about.endswith("11% winnable.")


@pytest.mark.parametrize(
    ("variant", "ending"),
    [("monte-carlo", "This hint knows the stock."), ("nestor", "keeps the deal winnable.")],
)
def test_a_hint_knows_the_stock_only_where_there_is_one(presented, registry, variant, ending):
    with presented(Deal(registry.rules(variant), 1)) as presenter:
        assert press(presenter, "Hint").table.note.text.endswith(f"{ending} Press a to play it.")


def test_a_deal_that_arrives_late_closes_the_last_games_review(presented, rules):
    with presented(lost_game(rules)) as presenter:
        presenter.press("another")
        (dealing, *_) = presenter.take_jobs()
        presenter.press("review")
        dealing.run()
        presenter.update()
        assert (presenter.screen.table.kind, presenter.session.state.mode) == ("game", "playing")
