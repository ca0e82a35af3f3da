"""The player's choices, as the store keeps them. Importing this does not import Textual."""

from dataclasses import dataclass, fields

from montecarlo_core import Game, InputError, Registry, Rules, Store, pick_seed

THEMES = ("dark", "light", "high-contrast")


@dataclass(frozen=True)
class Settings:
    theme: str = THEMES[0]
    four_colour: bool = False
    motion: bool = True
    show_clock: bool = True
    fair_hints: bool = False
    show_outlook: bool = False
    winnable_only: bool = False
    variant: str = ""

    @classmethod
    def load(cls, store: Store) -> "Settings":
        """A stored value that this version cannot use stays stored, and the default applies."""
        stored = store.settings()
        if stored.get("theme") not in THEMES:
            stored.pop("theme", None)
        usable = {
            field.name: stored[field.name]
            for field in fields(cls)
            if type(stored.get(field.name)) is type(field.default)
        }
        return cls(**usable)  # type: ignore[arg-type]


def random_game(rules: Rules, settings: Settings) -> Game:
    return Game(rules, pick_seed(rules, winnable=settings.winnable_only))


def fresh_game(registry: Registry, settings: Settings) -> Game:
    """A random deal of the variant chosen last, or of the default if that one is gone."""
    try:
        return random_game(registry.rules(settings.variant or None), settings)
    except InputError:
        return random_game(registry.rules(), settings)
