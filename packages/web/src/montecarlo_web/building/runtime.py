"""Fetches Pyodide with npm, and runs scripts under it with Node. All results are cached."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from montecarlo_web.building.files import PACKAGE, Files, digest, unzipped, zipped

RUNTIME = PACKAGE / "runtime"
_NPM_FILES = ("package.json", "package-lock.json", "run.js")
_LONGEST_STEP_SECONDS = 900
_LINES_OF_A_FAILURE = 6


class BuildError(Exception):
    """A tool is missing or has failed."""


class Runtime:
    """`notify` hears of each slow step. Raises BuildError."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._node = _find("node")
        # Windows also has a shell script named npm, which Python 3.12.0 would find and not run.
        self._npm = _find("npm.cmd" if sys.platform == "win32" else "npm")
        self._pins = {name: (RUNTIME / name).read_bytes() for name in _NPM_FILES}
        self._cache = user_cache_path("montecarlo-solitaire", False) / "site" / digest(self._pins)

    def node_modules(self) -> Path:
        """The folder of the packages that runtime/package.json lists."""
        return self._installed() / "node_modules"

    def standard_library(self) -> Files:
        """All of it, compiled."""
        return unzipped(self._library().read_bytes())

    def compiled(self, sources: Files) -> Files:
        inputs = {"source": zipped(sources)}
        result = self._result("compile.py", inputs, "Compiling the game…", self._library())
        return unzipped(result.read_bytes())

    def trial(self, inputs: Files) -> bytes:
        return self._result("trial.py", inputs, "Trying the game…", self._library()).read_bytes()

    def _library(self) -> Path:
        source = (self.node_modules() / "pyodide/python_stdlib.zip").read_bytes()
        return self._result("compile.py", {"source": source}, "Compiling Python's library…")

    def _result(self, script: str, inputs: Files, doing: str, *library: Path) -> Path:
        """The file `result` that a script of runtime/ writes, given the files `inputs`."""
        inputs = inputs | {"main.py": (RUNTIME / script).read_bytes()}

        def make(work: Path) -> Path:
            _write(inputs, work)
            _run("Pyodide", self._installed(), self._node, "run.js", work, *library)
            return work / "result"

        return self._cached(digest(inputs), doing, make)

    def _installed(self) -> Path:
        def make(work: Path) -> Path:
            folder = work / "npm"
            folder.mkdir()
            _write(self._pins, folder)
            _run("npm", folder, self._npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund")
            return folder

        return self._cached("npm", "Fetching Pyodide with npm…", make)

    def _cached(self, name: str, doing: str, make: Callable[[Path], Path]) -> Path:
        """It is made aside and then renamed, so an interrupted build leaves no half of it."""
        path = self._cache / name
        if not path.exists():
            self._notify(doing)
            self._cache.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=self._cache) as work:
                made = make(Path(work))
                if not path.exists():  # another build may have been quicker
                    made.rename(path)
        return path


def _find(program: str) -> str:
    if found := shutil.which(program):
        return found
    raise BuildError(
        f"building a site needs Node.js 18 or later and npm, but `{program}` was not found; "
        "install them from https://nodejs.org"
    )


def _write(files: Files, folder: Path) -> None:
    for name, data in files.items():
        (folder / name).write_bytes(data)


def _run(name: str, folder: Path, *command: str | Path) -> None:
    try:
        subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_LONGEST_STEP_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise BuildError(f"{name} did not finish in {_LONGEST_STEP_SECONDS} seconds") from None
    except subprocess.CalledProcessError as error:
        said = error.stderr.strip().splitlines()[-_LINES_OF_A_FAILURE:]
        raise BuildError("\n".join([f"{name} failed:", *said])) from None
