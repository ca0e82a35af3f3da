"""What times, days, deals and puzzles are called, in every front end."""

from datetime import date

from montecarlo_core.common.phrases import Phrase

LEVEL_NAMES = {
    "easy": Phrase.in_context("level of a deal or a puzzle", "easy"),
    "medium": Phrase.in_context("level of a deal or a puzzle", "medium"),
    "hard": Phrase.in_context("level of a deal or a puzzle", "hard"),
}
WEEKDAYS = (
    Phrase.in_context("weekday, shortened", "Mon"),
    Phrase.in_context("weekday, shortened", "Tue"),
    Phrase.in_context("weekday, shortened", "Wed"),
    Phrase.in_context("weekday, shortened", "Thu"),
    Phrase.in_context("weekday, shortened", "Fri"),
    Phrase.in_context("weekday, shortened", "Sat"),
    Phrase.in_context("weekday, shortened", "Sun"),
)
_MONTHS = (
    Phrase.in_context("month in a date, shortened", "Jan"),
    Phrase.in_context("month in a date, shortened", "Feb"),
    Phrase.in_context("month in a date, shortened", "Mar"),
    Phrase.in_context("month in a date, shortened", "Apr"),
    Phrase.in_context("month in a date, shortened", "May"),
    Phrase.in_context("month in a date, shortened", "Jun"),
    Phrase.in_context("month in a date, shortened", "Jul"),
    Phrase.in_context("month in a date, shortened", "Aug"),
    Phrase.in_context("month in a date, shortened", "Sep"),
    Phrase.in_context("month in a date, shortened", "Oct"),
    Phrase.in_context("month in a date, shortened", "Nov"),
    Phrase.in_context("month in a date, shortened", "Dec"),
)
DEAL, PUZZLE = "deal", "puzzle"  # the two kinds of which each day has one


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


def date_name(day: date) -> str:
    month = _MONTHS[day.month - 1]
    return Phrase.in_context("a date, such as 30 Jan", "{day} {month}", day=day.day, month=month)


def date_with_year(day: date) -> str:
    return Phrase.in_context(
        "a date, such as 30 Jan 2027", "{date} {year}", date=date_name(day), year=day.year
    )


def deal_name(seed: int | None, typed: bool) -> str:
    """A screen reader would say "number sign", so typed play spells it out."""
    if seed is None:
        return Phrase("own deck")
    # Translators: a seed is the number of a deal.
    return Phrase("seed {seed}", seed=seed) if typed else f"#{seed}"


def puzzle_name(number: int | None) -> str:
    return Phrase("Your mistake") if number is None else Phrase("Puzzle {number}", number=number)


def daily_name(kind: str, day: date, today: date | None) -> str:
    """
    >>> daily_name(DEAL, date(2027, 1, 30), today=date(2027, 1, 31))
    'Deal of 30 Jan'
    """
    if day == today:
        return Phrase("Today's deal") if kind == DEAL else Phrase("Today's puzzle")
    if kind == DEAL:
        return Phrase("Deal of {date}", date=date_name(day))
    return Phrase("Puzzle of {date}", date=date_name(day))
