"""A page as numbered lines, and the action that a typed line chooses."""

from collections.abc import Iterator, Sequence
from itertools import count

from montecarlo_core import InputError
from montecarlo_core.display import Action, Day, Page, Priority, Table

# The word for a button whose own label is a command with another meaning.
_OTHER_WORDS = {"back": "previous"}


def page_lines(page: Page) -> Iterator[str]:
    if page.is_question:
        more = (f", or {n} to {each.label.lower()}" for n, each in enumerate(_listed(page), 1))
        text = " ".join(row.text for row in page.rows if row.text)
        yield f"{page.title} {text} Type yes or no{''.join(more)}."
        return
    yield page.title
    numbers = count(1)
    for row in page.rows:
        yield from filter(None, (row.heading, *row.text.splitlines()))
        yield from (f"{fact.label}: {fact.value}" for fact in row.facts)
        yield from _calendar_lines(row.weeks)
        yield from (f"{next(numbers)}. {_described(each)}" for each in row.choices if each.enabled)
    if page.entry:
        yield page.entry.error or f"Type the {page.entry.label.lower()}, or nothing to cancel."
    elif waits_for_a_choice(page):
        asides = {f"{each.aside.label.lower()} NUMBER" for each in _listed(page) if each.aside}
        buttons = (each.label.lower() for each in page.buttons[::-1] if each.enabled)
        yield type_one_of([*["a number"] * bool(_listed(page)), *asides, *buttons])


def waits_for_a_choice(page: Page) -> bool:
    """A page that can only be closed need not stay open."""
    return bool(_listed(page) or page.buttons[1:])


def chosen_on(page: Page, line: str) -> Action | None:
    """The action that a line names by its number or its label, if it names any."""
    choices, (word, _, number) = _listed(page), line.rpartition(" ")
    asides = [each.aside for each in choices if each.aside and each.aside.label.lower() == word]
    if number.isascii() and number.isdigit() and (asides or not word):
        if not 1 <= int(number) <= len(choices):
            raise InputError(f"there is no choice {int(number)} here")
        choice = choices[int(number) - 1]
        return choice.aside if asides else choice
    if line in ("", "close", "cancel"):
        return page.buttons[0]
    named = (each for each in (*page.buttons, *choices) if line == _name(each))
    return next(named, None)


def table_words(table: Table, only_main: bool = False) -> dict[str, Action]:
    """The words for a table's buttons. A replay cannot run by itself here, having no timer."""
    return {
        _OTHER_WORDS.get(_name(action), _name(action)): action
        for action in table.actions
        if action.enabled and action.id != "run"
        if action.priority is Priority.MAIN or not only_main
    }


def type_one_of(words: Sequence[str]) -> str:
    *most, last = words
    return f"Type {', '.join(most)} or {last}." if most else f"Type {last}."


def _listed(page: Page) -> list[Action]:
    return [choice for row in page.rows for choice in row.choices if choice.enabled]


def _name(action: Action) -> str:
    """A setting such as "Theme: dark" goes by the part before its value."""
    return action.label.partition(":")[0].lower()


def _described(action: Action) -> str:
    label = action.label + " (chosen)" * bool(action.chosen)
    return f"{label}: {action.about}" if action.about else label


def _calendar_lines(weeks: Sequence[Sequence[Day]]) -> Iterator[str]:
    """A screen reader would make little of a grid, so only the days that were won are named."""
    if done := [day.name for week in weeks for day in week if day.state == "done"]:
        yield "; ".join(done)
