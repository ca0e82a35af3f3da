"""The plugins, rules and deal that a command line asks for."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from montecarlo_cli.streams import tell
from montecarlo_core import (
    Game,
    Grid,
    InputError,
    ParseError,
    RealGame,
    Registry,
    Rules,
    Strategy,
    View,
    parse_seed,
)
from montecarlo_core.display import seed_note

DEFAULT_SEED = 1


def is_the_solver(strategy: Strategy) -> bool:
    """Its name would not tell, since a plugin may take it."""
    return strategy is Registry.load(installed=False).strategy("solver")


@dataclass
class Request:
    """Options as they were typed; None where one was not given."""

    seed: str | None = None
    deck: str | None = None
    moves: str | None = None
    variant: str | None = None
    adjacency: str | None = None
    pairing: str | None = None
    refill: str | None = None
    grid: str | None = None
    plugin: Sequence[str] | None = None
    no_plugins: bool = False

    @cached_property
    def registry(self) -> Registry:
        return Registry.load(self.plugin or (), installed=not self.no_plugins)

    @property
    def rules(self) -> Rules:
        """Those that the options name, or else those that the deck's file does."""
        return self._named_rules if self.names_rules or self.deck is None else self._dealt.rules

    @cached_property
    def _named_rules(self) -> Rules:
        return self.registry.rules(
            self.variant,
            adjacency=self.adjacency,
            pairing=self.pairing,
            refill=self.refill,
            grid=None if self.grid is None else Grid.parse(self.grid),
        )

    @property
    def names_rules(self) -> bool:
        parts = self.variant, self.adjacency, self.pairing, self.refill, self.grid
        return any(part is not None for part in parts)

    @property
    def names_deal(self) -> bool:
        return any(part is not None for part in (self.seed, self.deck, self.moves))

    @cached_property
    def seed_number(self) -> int:
        if self.seed is None:
            return DEFAULT_SEED
        advice = "for many, give autoplay the first as --seed and their count as --games"
        try:
            seed = parse_seed(self.seed)
        except ParseError as error:
            if len(re.findall("[0-9]+", self.seed)) < 2:
                raise
            raise ParseError(f"{error}; {advice}") from None
        if note := seed_note(self.seed):
            tell(f"note: {note}; {advice}")
        return seed

    def game(self) -> Game:
        """The deal, with `--moves` played. It needs the order of the stock."""
        if self.deck is None:
            game = Game(self.rules, self.seed_number)
            moves = self.rules.parse_moves(game.position, self.moves or "", numbered=True)
        elif record := self.knows_stock and self.real_game.record:
            game = Game(record.rules, record.start if record.seed is None else record.seed)
            moves = record.moves
        else:
            raise InputError(
                "this needs the order of the stock, and every other card that is left; "
                "`hint --fair`, `analyse` and `advise` need only the cards that show"
            )
        for move in moves:
            game.play(move, by_computer=True)
        return game

    @property
    def knows_stock(self) -> bool:
        return self.deck is None or self._dealt.record is not None

    @property
    def known_seed(self) -> int | None:
        """That of `--seed`, or of a record that is given as the deck."""
        if self.deck is None:
            return self.seed_number
        return record.seed if (record := self._dealt.record) else None

    def view(self) -> View:
        """What a player sees once `--moves` are played. The stock's order may be unknown."""
        return self.rules.view(self.game().position) if self.knows_stock else self.real_game.view

    @cached_property
    def real_game(self) -> RealGame:
        """The game in `--deck`, with `--moves` played."""
        return self._dealt.play(self.moves, numbered=True) if self.moves else self._dealt

    @cached_property
    def _dealt(self) -> RealGame:
        if self.seed is not None:
            raise InputError("give --seed or --deck, not both")
        source = sys.stdin.buffer if self.deck == "-" else str(self.deck)
        game = RealGame.read(source, self.registry, self._named_rules if self.names_rules else None)
        if not game.has_suits:
            tell("note: the deck gives ranks alone, so any suits shown are made up")
        return game
