import copy
import pickle

import pytest

from montecarlo_core import Card, InputError
from montecarlo_core.common.errors import message_of
from montecarlo_core.common.phrases import (
    Phrase,
    as_sentence,
    joined,
    percent,
    sentences,
    series,
)
from montecarlo_core.display import Counter, Row
from montecarlo_core.display.languages import ENGLISH, best_language, language_named
from montecarlo_core.rules.faces import standard_face
from support.made_up import english_in

KING = standard_face(Card.parse("KS"))


def test_a_phrase_is_its_english_text():
    pairs = [Phrase.counted("{count} pair", "{count} pairs", count=n) for n in (0, 1, 2)]
    assert pairs == ["0 pairs", "1 pair", "2 pairs"]
    assert as_sentence(series([KING.name, KING], "or")) == "King of spades or K♠."
    assert sentences("One.", "", None, "Two.") == "One. Two."
    assert (percent(0.8797), percent(0.8797, 1)) == ("88%", "88.0%")


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_copy_of_an_error_can_still_be_translated(copied, made_up_language):
    error = copied(InputError(series([KING.name, KING])))
    assert str(error) == "king of spades and K♠"
    assert made_up_language.say(message_of(error)) == "κινγ οφ σπαδεσ ανδ K♠"


def test_text_from_outside_is_never_a_template(made_up_language):
    phrase = as_sentence(joined(" {0} ", ["{x.__class__}", "}{"]))
    assert phrase == made_up_language.say(phrase) == "{x.__class__} {0} }{."
    assert made_up_language.say(joined(" ", [])) == ""


def test_a_whole_value_is_translated(made_up_language):
    row = made_up_language.translated(Row(KING.name, facts=(Counter(KING.name, "3"),)))
    assert not english_in(row.heading + row.facts[0].label)


def test_a_phrase_that_the_catalogue_lacks_stays_english(made_up_language):
    phrase = Phrase.counted("{count} zebra by {card}", "{count} zebras", count=1, card=KING.name)
    assert made_up_language.say(phrase) == "1 zebra by κινγ οφ σπαδεσ"


def test_the_first_wish_that_can_be_met_decides(made_up_language):
    assert best_language(["", "tlh", "ZZ_AT.UTF-8", "en"]) == made_up_language
    assert best_language(["en-GB", "zz"]) is best_language(["C"]) is ENGLISH
    with pytest.raises(InputError, match="'tlh'; use en, zz"):
        language_named("tlh")
