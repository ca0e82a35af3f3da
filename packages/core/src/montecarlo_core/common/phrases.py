"""Phrases: English text that remembers its template, so that it can be said in other languages.

A template is a literal, and as a rule one whole sentence, since Babel copies it from the source
for translators. A value named `card` goes where the template has `{card}`, and with a capital
letter where it has `{Card}`.
"""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any, Self

Values = Mapping[str, object]


class Phrase(str):
    """As a `str` it is the English text. Any method of `str` gives text that stays English.

    >>> phrase = Phrase("{Card} cannot leave alone.", card=Phrase("the king"))
    >>> phrase, phrase.template
    ('The king cannot leave alone.', '{Card} cannot leave alone.')
    """

    template: str
    plural: str | None
    context: str | None
    values: Values

    def __new__(cls, template: str, /, **values: object) -> Self:
        return cls._of(template, None, None, values)

    @classmethod
    def counted(cls, singular: str, plural: str, /, *, count: int, **values: object) -> Self:
        """Both forms must show `{count}`: Russian, for one, also uses the singular for 21."""
        return cls._of(singular, plural, None, {"count": count, **values})

    @classmethod
    def in_context(cls, context: str, template: str, /, **values: object) -> Self:
        """For words with several meanings, such as "Deal". The context says which is meant."""
        return cls._of(template, None, context, values)

    @classmethod
    def _of(cls, template: str, plural: str | None, context: str | None, values: Values) -> Self:
        form = plural if plural and values["count"] != 1 else template
        phrase = str.__new__(cls, filled(form, values))
        phrase.template, phrase.plural = template, plural
        phrase.context, phrase.values = context, values
        return phrase

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of, (self.template, self.plural, self.context, self.values)


class _WithCapitals(dict[str, object]):
    def __missing__(self, name: str) -> str:
        if name.islower():
            raise KeyError(name)
        text = str(self[name.lower()])
        return text[:1].upper() + text[1:]


def filled(template: str, values: Values) -> str:
    return template.format_map(_WithCapitals(values))


def joined(separator: str, parts: Iterable[object]) -> Phrase:
    """`separator.join` that keeps its parts as phrases. It is for signs, such as " · "."""
    values = {f"part{number}": part for number, part in enumerate(parts)}
    template = "{separator}".join(f"{{{name}}}" for name in values)
    return Phrase._of(template, None, None, {"separator": separator, **values})


def labelled(*parts: str) -> str:
    """Such as "Theme: dark", leaving out empty parts. French puts a space before the colon."""
    given = [part for part in parts if part] or [""]
    return reduce(lambda first, then: Phrase("{label}: {value}", label=first, value=then), given)


def capitalised(text: object) -> Phrase:
    return Phrase._of("{Text}", None, None, {"text": text})


def sentences(*parts: str | None) -> str:
    """Sentences one after another, leaving out the empty ones. Some languages put no space."""
    given = [part for part in parts if part] or [""]
    return reduce(lambda first, then: Phrase("{sentence} {next}", sentence=first, next=then), given)


def as_sentence(clause: str) -> Phrase:
    """An error's message, which has no capital and no full stop, as a sentence."""
    return capitalised(clause) if clause.endswith("?") else Phrase("{Clause}.", clause=clause)


def series(items: Iterable[object], conjunction: str = "and") -> str:
    """Items as in a sentence, joined by "and" or by "or".

    >>> series(["5♠", "9♦", "2♣"])
    '5♠, 9♦ and 2♣'
    """
    *most, last = items
    if not most:
        return joined("", [last])
    others = joined(Phrase.in_context("between the items of a list", ", "), most)
    if conjunction == "or":
        return Phrase("{others} or {last}", others=others, last=last)
    return Phrase("{others} and {last}", others=others, last=last)


def percent(share: float, decimals: int = 0) -> Phrase:
    """A share of 0 to 1, such as "88%"."""
    number = Phrase._of(f"{{number:.{decimals}f}}", None, None, {"number": 100 * share})
    return Phrase("{number}%", number=number)
