from montecarlo_core import Move, Registry, play_game
from montecarlo_core.testing import check_variant


def test_the_variant_is_sound():
    check_variant("cavalry")


def test_a_knight_move_pairs_and_a_corner_does_not():
    rules = Registry.load().rules("cavalry")
    legal = rules.moves(rules.deal(42))
    assert Move.parse("c4-e5") in legal  # two jacks
    assert Move.parse("c4-d3") not in legal  # a jack and a queen


def test_the_strategy_starts_low():
    registry = Registry.load()
    game = play_game(registry.rules("monte-carlo"), 42, registry.strategy("low"))
    assert game.moves[0] == Move.parse("b4-c4")
