"""What the server tells a table process to play."""

from dataclasses import dataclass, field

ENVIRONMENT_KEY = "MONTECARLO_TABLE_ORDER"


@dataclass(frozen=True)
class Order:
    """Each `seat`, which is one browser, is dealt this game once, and later resumes its own."""

    variant: str | None = None
    seed: int | None = None
    plugins: list[str] = field(default_factory=list)
    installed: bool = True
    seat: str = ""
    has_keyboard: bool = False
    language: str = "en"
    utc_offset_minutes: int | None = None
