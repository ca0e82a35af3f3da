"""The files at the top of a site: the page, its manifest and its service worker."""

import base64
import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from html import escape
from string import Template
from typing import NamedTuple

from montecarlo_core.display import Row
from montecarlo_web.building.files import PACKAGE, Files, digest

# These files of static/ are filled in, and are not served as they are.
TEMPLATES = PAGE, SERVICE_WORKER = "index.html", "service-worker.js"
MANIFEST = "manifest.webmanifest"
START, STYLE = "app/start.js", "style.css"

_NOT_IMPORTED_BY_THE_PAGE = re.compile(f"/workers/|/pyodide|{START}")
_FELT = "#0b3d2c"
_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'none'"
)


class Front(NamedTuple):
    """What the page itself holds.

    `about` has the rules of the variant `game`, and `languages` the tags of all but English.
    """

    title: str
    description: str
    about: Sequence[Row]
    game: str = ""
    languages: Sequence[str] = ()
    storage: str = ""


def top_files(folders: Files, assets: str, front: Front) -> Files:
    """`folders` has the site's other files, and `assets` is the folder of those from static/."""
    files = {MANIFEST: _manifest(assets, front)}
    page = Template(_template(PAGE)).substitute(
        head="\n".join(_head(folders, assets)),
        assets=assets,
        title=escape(front.title),
        description=escape(front.description),
        about="\n".join(_about(front.about)),
        game=escape(front.game),
        languages=" ".join(front.languages),
        storage=escape(front.storage),
    )
    worker = _template(SERVICE_WORKER)
    build_id = digest(folders | files | {PAGE: page.encode(), SERVICE_WORKER: worker.encode()})
    checksums = {path: _checksum(data) for path, data in (folders | files).items()}
    build = json.dumps({"id": build_id, "files": checksums}, indent=2)
    return files | {
        PAGE: page.replace("{build}", build_id, 1).encode(),
        SERVICE_WORKER: f"const BUILD = {build};\n\n{worker}".encode(),
    }


def _head(folders: Files, assets: str) -> Iterator[str]:
    """No script is inline: the policy would need its hash, which a host that minifies breaks."""
    yield f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    yield f'<link rel="manifest" href="{MANIFEST}">'
    yield f'<link rel="icon" href="{assets}/icons/icon.svg" type="image/svg+xml">'
    yield f'<link rel="apple-touch-icon" href="{assets}/icons/icon-180.png">'
    yield f'<link rel="stylesheet" href="{assets}/{STYLE}">'
    yield f'<script src="{assets}/{START}"></script>'
    # Without these, the browser learns of each module only from the one that imports it.
    for path in folders:
        is_script = path.startswith(assets) and path.endswith(".js")
        if is_script and not _NOT_IMPORTED_BY_THE_PAGE.search(path):
            yield f'<link rel="modulepreload" href="{path}">'


def _about(rows: Sequence[Row]) -> Iterator[str]:
    for row in rows:
        if row.heading:
            yield f"<h2>{escape(row.heading)}</h2>"
        yield from (f"<p>{escape(line)}</p>" for line in row.text.splitlines() if line)
        if row.facts:
            facts = (f"<dt>{escape(f.label)}</dt><dd>{escape(f.value)}</dd>" for f in row.facts)
            yield f"<dl>{''.join(facts)}</dl>"


def _manifest(assets: str, front: Front) -> bytes:
    icons = [
        {
            "src": f"{assets}/icons/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size, purpose in ((192, "any"), (512, "any"), (512, "maskable"))
    ]
    manifest = {
        "name": front.title,
        "short_name": front.title.removesuffix(" Solitaire"),
        "description": front.description,
        "start_url": PAGE,  # not every host serves it as the folder
        "scope": "./",
        "display": "standalone",
        "background_color": _FELT,
        "theme_color": _FELT,
        "icons": icons,
    }
    return json.dumps(manifest, indent=2).encode()


def _template(name: str) -> str:
    return (PACKAGE / "static" / name).read_text(encoding="utf-8")


def _checksum(data: bytes) -> str:
    """Git and FTP may change the line ends of text, which is any file without a zero byte."""
    kept = data if b"\0" in data else data.replace(b"\r", b"")
    return base64.b64encode(hashlib.sha256(kept).digest()).decode()
