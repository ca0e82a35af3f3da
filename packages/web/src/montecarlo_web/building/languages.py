"""Each language's files in a site. static/app/language.js fetches them.

`TAG.zip` is the catalogue, for Python. `TAG.json` has what the page says before Python runs, and
`TAG-opening.bin` the recorded first screens, as deflated JSON. English needs only the last.
"""

import json
import re
import zlib
from collections.abc import Sequence

from montecarlo_core.display import ENGLISH, Language, Row, language_named, language_tags, languages
from montecarlo_web.bridge.table import as_json
from montecarlo_web.building.files import Files, zipped
from montecarlo_web.building.opening import Step, translated_steps
from montecarlo_web.building.page import START

_PHRASE = re.compile(r'\bphrase\(\s*("(?:[^"\\]|\\.)*")')


def translated_tags() -> list[str]:
    return [tag for tag in language_tags() if tag != ENGLISH.tag]


def language_files(app: Files, about: tuple[Row, ...], opening: Sequence[Step]) -> Files:
    """The files to add to `app`. Its start script is among them, now with its own phrases."""
    scripts = [data for path, data in app.items() if path.endswith(".js")]
    files, for_start = {}, {}
    for tag in language_tags():
        language = language_named(tag)
        for_start[tag] = _translations(language, [app[START]])
        screens = as_json(translated_steps(opening, language))
        files[f"languages/{tag}-opening.bin"] = zlib.compress(screens.encode(), level=9)
        if language is not ENGLISH:
            words = {
                "phrases": _translations(language, scripts),
                "about": language.translated(about),
            }
            files[f"languages/{tag}.json"] = as_json(words).encode()
            # As an archive it is small on any host, and the usual .gitignore does not drop it.
            name = f"{tag}.mo"
            files[f"languages/{tag}.zip"] = zipped({name: (languages.FOLDER / name).read_bytes()})
    files[START] = f"var TRANSLATIONS = {json.dumps(for_start)};\n\n".encode() + app[START]
    return files


def templates_in(scripts: Sequence[bytes]) -> list[str]:
    literals = (found for script in scripts for found in _PHRASE.findall(script.decode()))
    return sorted(set(map(json.loads, literals)))


def _translations(language: Language, scripts: Sequence[bytes]) -> dict[str, str]:
    said = {template: language.catalogue.gettext(template) for template in templates_in(scripts)}
    return {template: text for template, text in said.items() if text != template}
