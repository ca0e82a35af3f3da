"""Which language the table speaks, and where English stays."""

import plistlib
import re
import sys
from gettext import NullTranslations
from pathlib import Path

import pytest

from montecarlo_cli.plain.help import HELP
from montecarlo_cli.system_language import system_languages
from montecarlo_core.display import Language, Phrase, best_language
from montecarlo_core.display.letters import fitted
from montecarlo_textual_ui.serving.pages import accepted_language
from support.games import lost_game
from support.made_up import english_in


@pytest.fixture(autouse=True)
def no_system_language(monkeypatch, made_up_language):
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("environment", "tag"),
    [
        ({"LANG": "zz_ZZ.UTF-8"}, "zz"),
        ({"LANG": "zz_ZZ.UTF-8", "LC_ALL": ""}, "zz"),
        ({"LANG": "zz_ZZ.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "zz_ZZ.UTF-8", "LC_MESSAGES": "it_IT"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "it:zz:en"}, "zz"),
        ({"LANG": "zz_ZZ.UTF-8", "LANGUAGE": "it"}, "zz"),
    ],
)
def test_the_systems_language(monkeypatch, environment, tag):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert best_language(system_languages()).tag == tag


def test_macos_keeps_its_languages_in_a_file(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert best_language(system_languages()).tag == "en"
    (folder := tmp_path / "Library/Preferences").mkdir(parents=True)
    wishes = plistlib.dumps({"AppleLanguages": ["it-IT", "zz-ZZ"]})
    (folder / ".GlobalPreferences.plist").write_bytes(wishes)
    assert best_language(system_languages()).tag == "zz"


@pytest.mark.parametrize(
    ("header", "tag"),
    [
        ("it, zz-ZZ;q=0.9, en;q=0.5", "zz"),
        ("zz;q=0.4,en-GB; q=0.8", "en"),
        ("zz;q=0, it", "en"),
        ("*;q=.., ../../x", "en"),
        ("", "en"),
    ],
)
def test_a_browsers_language(header, tag):
    assert accepted_language(header).tag == tag


def test_a_pipe_gets_english_unless_it_asks(cli, store, monkeypatch):
    monkeypatch.setenv("LANG", "zz")
    store.set_setting("language", "zz")
    assert "Left 52" in cli("play --plain --seed 42").out
    assert "Left 52" not in cli("play --plain --seed 42 --language ZZ").out
    assert "Left 52" in cli("play --plain --seed 42 --language zz --ascii").out


def test_an_unknown_language_gets_the_list(cli):
    ran = cli("play --plain --language klingon")
    assert (ran.code, ran.err) == (2, "error: there is no language 'klingon'; use en, zz\n")


def test_only_the_words_to_type_stay_english(cli, rules):
    pages = "help", "stats", "settings", "variants", "house", "games", "puzzles", "menu"
    slips = "a1-b1", "undp", "resume 9", "retry x", "puzzle x", "review 99", "close"
    game = "moves", "preview c1-d1", "pause", "", "c1-d1", "new 7", "no", "undo"
    after = " ".join(map(str, lost_game(rules).moves)), "review", "show me", "next", "close"
    lines = [*pages, "close", *game, *slips, *after]
    out = cli("play --plain --seed 42 --language zz", stdin="\n".join(lines).encode()).out
    # An English word stands before its meaning in brackets, or is one of the commands.
    unexplained = english_in(re.sub(r"[a-z' ]+ \(", "", out))
    commands = english_in(" ".join([*lines, *(line.values["label"] for line in HELP)]))
    assert set(unexplained) - set(commands) == {"yes", "day", "rules"}


def test_a_terminal_that_lacks_a_languages_letters_gets_what_it_can_show(made_up_language):
    class German(NullTranslations):
        def gettext(self, message):
            return "„Schließen“ für K♠"

    close = Phrase("Close")
    assert fitted(Language("de", German()), "ascii").say(close) == '"Schliessen" fur K♠'
    assert fitted(Language("de", German()), "latin-1").say(close) == '"Schließen" für K♠'
    assert fitted(made_up_language, "ascii").say(close) == "Close"
