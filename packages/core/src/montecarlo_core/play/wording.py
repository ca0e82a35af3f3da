"""Words that every front end needs."""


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
