"""Words that every front end needs."""

from datetime import date


def format_time(seconds: float | None) -> str:
    """A time as the clock shows it.

    >>> format_time(75.9), format_time(3600), format_time(None)
    ('1:15', '1:00:00', '-')
    """
    if seconds is None:
        return "-"
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "card"), counted(2, "card")
    ('1 card', '2 cards')
    """
    return f"{count} {noun}{'s' * (count != 1)}"


def deal_name(seed: int | None, typed: bool) -> str:
    """A screen reader would say "number sign", so typed play spells it out."""
    return "own deck" if seed is None else f"{'seed ' if typed else '#'}{seed}"


def daily_name(kind: str, day: date, today: date) -> str:
    """
    >>> daily_name("deal", date(2027, 1, 30), today=date(2027, 1, 31))
    'Deal of 30 Jan'
    """
    return f"Today's {kind}" if day == today else f"{kind.capitalize()} of {day.day} {day:%b}"
