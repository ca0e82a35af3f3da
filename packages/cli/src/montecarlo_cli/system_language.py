"""The languages that the player's system asks for."""

import locale
import os
import sys
from contextlib import suppress
from pathlib import Path


def system_languages() -> list[str]:
    """LANGUAGE lists wishes in order. Of the other variables, only the first that is set counts."""
    settings = filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")))
    wishes = [*os.environ.get("LANGUAGE", "").split(":"), next(settings, "")]
    return wishes if any(wishes) else _desktop_languages()


def _desktop_languages() -> list[str]:
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError, KeyError):
            preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return list(plistlib.loads(preferences.read_bytes())["AppleLanguages"])
    return []
