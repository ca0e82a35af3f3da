"""The plugins, rules and deal that a command line asks for."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from montecarlo_core import (
    Game,
    Grid,
    InputError,
    ParseError,
    Position,
    Registry,
    Rules,
    parse_seed,
    read_deck,
)

DEFAULT_SEED = 1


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

    @cached_property
    def rules(self) -> Rules:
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

    @property
    def seed_number(self) -> int:
        try:
            return DEFAULT_SEED if self.seed is None else parse_seed(self.seed)
        except ParseError as error:
            if len(re.findall("[0-9]+", self.seed or "")) < 2:
                raise
            advice = "for many, give autoplay the first as --seed and their count as --games"
            raise ParseError(f"{error}; {advice}") from None

    def game(self) -> Game:
        """The deal, with `--moves` played."""
        game = Game(
            self.rules, self.seed_number if self.deck is None else self._arranged(self.deck)
        )
        for move in self.rules.parse_moves(game.position, self.moves or "", numbered=True):
            game.play(move, by_computer=True)
        return game

    def _arranged(self, deck: str) -> Position:
        if self.seed is not None:
            raise InputError("give --seed or --deck, not both")
        source = sys.stdin.buffer if deck == "-" else deck
        return self.rules.arrange(read_deck(source, self.rules.variant.deck))
