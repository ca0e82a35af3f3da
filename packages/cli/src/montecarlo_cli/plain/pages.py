"""A page as numbered lines, and the action that a typed line chooses."""

from collections.abc import Iterator, Sequence
from itertools import count

from montecarlo_cli.plain.board import board_lines
from montecarlo_core import InputError
from montecarlo_core.display import (
    Action,
    Day,
    Page,
    Phrase,
    Priority,
    Table,
    joined,
    labelled,
    sentences,
    series,
)


def page_lines(page: Page) -> Iterator[str]:
    if page.is_question:
        yield sentences(page.title, *(row.text for row in page.rows), type_one_of(["yes", "no"]))
        yield from (_numbered(n, each) for n, each in enumerate(_listed(page), 1))
        return
    yield page.title
    numbers = count(1)
    for row in page.rows:
        yield from filter(None, (row.heading, row.text))
        yield from board_lines(row.picture) if row.picture else ()
        yield from (labelled(fact.label, fact.value) for fact in row.facts)
        yield from _calendar_lines(row.weeks)
        yield from (_numbered(next(numbers), each) for each in row.choices if each.enabled)
    if page.entry:
        yield page.entry.error or Phrase("Type the number, or nothing to cancel.")
    elif waits_for_a_choice(page):
        number = [Phrase("a number")] if _listed(page) else []
        asides = {each.aside.word for each in _listed(page) if each.aside}
        asides |= {"day"} if _days(page) else set()
        numbered = (Phrase("{word} NUMBER", word=word) for word in sorted(asides))
        buttons = (typed_name(each) for each in page.buttons[::-1] if each.enabled)
        yield type_one_of([*number, *numbered, *buttons])


def waits_for_a_choice(page: Page) -> bool:
    """A page that can only be closed need not stay open."""
    return bool(_listed(page) or _days(page) or page.buttons[1:])


def chosen_on(page: Page, line: str) -> Action | None:
    """The action that a line names by its number or its label, if it names any."""
    choices, (word, _, number) = _listed(page), line.rpartition(" ")
    asides = [each.aside for each in choices if each.aside and each.aside.word == word]
    if word == "day" and number in _days(page):
        return _days(page)[number]
    if number.isascii() and number.isdigit() and (asides or not word):
        if not 1 <= int(number) <= len(choices):
            raise InputError(Phrase("there is no choice {number} here", number=int(number)))
        choice = choices[int(number) - 1]
        return choice.aside if asides else choice
    if line in ("", "close", "cancel"):
        return page.buttons[0]
    named = (each for each in (*page.buttons, *choices) if line == each.word)
    return next(named, None)


def table_words(table: Table, only_main: bool = False) -> dict[str, Action]:
    """The words for a table's buttons. A replay cannot run by itself here, having no timer."""
    return {
        action.word: action
        for action in (*table.actions, *([] if only_main else table.today))
        if action.enabled and action.id != "run"
        if action.priority is Priority.MAIN or not only_main
    }


def type_one_of(words: Sequence[str]) -> str:
    return Phrase("Type {words}.", words=series(words, "or"))


def typed_name(action: Action) -> str:
    """What to type for an action, with its label where that differs, as in another language."""
    if action.label.lower() == action.word:
        return action.word
    return joined("", [action.word, " (", action.label, ")"])


def _listed(page: Page) -> list[Action]:
    return [choice for row in page.rows for choice in row.choices if choice.enabled]


def _days(page: Page) -> dict[str, Action]:
    """The days of a calendar that can be played, by their numbers."""
    days = (day for row in page.rows for week in row.weeks for day in week)
    return {day.label: Action(day.id, day.name) for day in days if day.id}


def _numbered(number: int, action: Action) -> str:
    label = Phrase("{option} (chosen)", option=action.label) if action.chosen else action.label
    return joined(". ", [number, labelled(label, action.value, action.about)])


def _calendar_lines(weeks: Sequence[Sequence[Day]]) -> Iterator[str]:
    """A screen reader would make little of a grid, so only the days that were won are named."""
    if done := [day.name for week in weeks for day in week if day.state == "done"]:
        yield joined("; ", done)
