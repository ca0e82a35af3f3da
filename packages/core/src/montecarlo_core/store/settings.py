"""A player's choices."""

from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar

from montecarlo_core.common.errors import InputError
from montecarlo_core.common.text import quoted
from montecarlo_core.store.statistics import LEVELS
from montecarlo_core.store.store import Store


@dataclass(frozen=True)
class Settings:
    """A player's choices.

    `variant` is the one chosen last, and `level` is that of random deals, or "" for any.
    `as_host` is None for the host, who has no choice. A `puzzle_level` of "" follows the
    player's results, and a `language` of "" the system or the browser.
    """

    THEMES: ClassVar[tuple[str, ...]] = ("dark", "light", "high-contrast")
    LEVELS: ClassVar[tuple[str, ...]] = LEVELS

    theme: str = THEMES[0]
    four_colour: bool = False
    motion: bool = True
    show_clock: bool = True
    fair_hints: bool = False
    show_outlook: bool = False
    warn_of_crossroads: bool = True
    winnable_only: bool = False
    variant: str = ""
    level: str = ""
    as_host: bool | None = None
    puzzle_level: str = ""
    language: str = ""
    sound: bool = False
    vibration: bool = False

    @classmethod
    def load(cls, store: Store) -> "Settings":
        """A stored value that this version cannot use stays stored, and the default applies."""
        usable: dict[str, Any] = {
            name: value for name, value in store.settings().items() if _is_usable(name, value)
        }
        usable["as_host"] = store.seat.plays_as_host if store.seat.is_guest else None
        return cls(**usable)


_TYPES = {field.name: type(field.default) for field in fields(Settings)} | {"as_host": bool}
_CHOICES = {"theme": Settings.THEMES, "level": ("", *LEVELS), "puzzle_level": ("", *LEVELS)}


def _is_usable(name: str, value: object) -> bool:
    return type(value) is _TYPES.get(name) and value in _CHOICES.get(name, (value,))


def changed(settings: Settings, **changes: Any) -> Settings:
    for name, value in changes.items():
        if not _is_usable(name, value):
            raise InputError(f"there is no setting {quoted(name)} that can be {quoted(value)}")
    return replace(settings, **changes)


def remember(store: Store, settings: Settings, name: str, value: object) -> Settings:
    """Store this one change only, so that choices made for a single run do not stick."""
    settings = changed(settings, **{name: value})
    if name != "as_host":
        store.set_setting(name, value)
        return settings
    store.seat.plays_as_host = bool(value)
    return Settings.load(store)  # they are now another player's
