"""The files at the top of a site: the page, its manifest and its service worker."""

import base64
import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from html import escape
from string import Template

from montecarlo_core import Rules
from montecarlo_core.display import Row, about
from montecarlo_web.building.files import PACKAGE, Files, digest

# These files of static/ are filled in or copied into others, and are not served as they are.
TEMPLATES = PAGE, START, SERVICE_WORKER = "index.html", "app/start.js", "service-worker.js"
MANIFEST = "manifest.webmanifest"

_IN_WORKERS = re.compile("/workers/|/pyodide")
_FELT = "#0b3d2c"
_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval' '{start}'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'none'"
)


def top_files(folders: Files, assets: str, rules: Rules, title: str) -> Files:
    """`folders` has the site's other files, and `assets` is the folder of those from static/."""
    files = {MANIFEST: _manifest(assets, title)}
    page = Template(_template(PAGE)).substitute(
        head=_head(folders, assets),
        assets=assets,
        title=escape(title),
        about="\n".join(_about(about(rules))),
    )
    worker = _template(SERVICE_WORKER)
    build_id = digest(folders | files | {PAGE: page.encode(), SERVICE_WORKER: worker.encode()})
    checksums = {path: _checksum(data) for path, data in (folders | files).items()}
    build = json.dumps({"id": build_id, "files": checksums}, indent=2)
    return files | {
        PAGE: page.replace("{build}", build_id, 1).encode(),
        SERVICE_WORKER: f"const BUILD = {build};\n\n{worker}".encode(),
    }


def _head(folders: Files, assets: str) -> str:
    start = _template(START)
    policy = _POLICY.format(start=_checksum(start.encode()))
    # Without these, the browser learns of each module only from the one that imports it.
    modules = (
        f'<link rel="modulepreload" href="{path}">'
        for path in folders
        if path.startswith(assets) and path.endswith(".js") and not _IN_WORKERS.search(path)
    )
    return "\n".join(
        [
            f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
            '<meta name="montecarlo-build" content="{build}">',
            f'<link rel="manifest" href="{MANIFEST}">',
            f'<link rel="icon" href="{assets}/icons/icon.svg" type="image/svg+xml">',
            f'<link rel="apple-touch-icon" href="{assets}/icons/icon-180.png">',
            *modules,
            f'<script data-main="{assets}/app/main.js">{start}</script>',
        ]
    )


def _about(rows: Sequence[Row]) -> Iterator[str]:
    for row in rows:
        if row.heading:
            yield f"<h2>{escape(row.heading)}</h2>"
        yield from (f"<p>{escape(line)}</p>" for line in row.text.splitlines() if line)
        if row.facts:
            facts = (f"<dt>{escape(f.label)}</dt><dd>{escape(f.value)}</dd>" for f in row.facts)
            yield f"<dl>{''.join(facts)}</dl>"


def _manifest(assets: str, title: str) -> bytes:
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
        "name": title,
        "short_name": title.removesuffix(" Solitaire"),
        "start_url": "./",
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
    return f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"
