import io
import json
import logging
import os
import shlex
import signal
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from montecarlo_cli.main import main
from montecarlo_core import Registry, Store
from montecarlo_core.display import languages
from support import made_up

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

for name in ("NO_COLOR", "FORCE_COLOR", "TEXTUAL_THEME", "COLUMNS", "LINES", "GITHUB_ACTIONS"):
    os.environ.pop(name, None)
# The tests start about a hundred processes, and each would otherwise compile the source afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["LANGUAGE"] = "en"
os.environ |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "PYTHONUTF8": "1"}

# A shell starts a background job with Ctrl+C ignored, and every process that a test starts would
# inherit that.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's data."""
    monkeypatch.setenv("MONTECARLO_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def registry():
    return Registry.load(installed=False)


@pytest.fixture(scope="session")
def rules(registry):
    return registry.rules()


@pytest.fixture
def store(home):
    with Store() as opened:
        yield opened


@pytest.fixture
def made_up_language(tmp_path, monkeypatch):
    """The only language beside English, for this process."""
    (tmp_path / f"{made_up.TAG}.mo").write_bytes(made_up.catalogue_bytes())
    monkeypatch.setattr(languages, "FOLDER", tmp_path)
    return languages.language_named(made_up.TAG)


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(monkeypatch, capsys):
    """Run a command line in this process. `line` is split as by a shell."""

    def run(line, *more, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["montecarlo", *shlex.split(line), *map(str, more)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin), encoding="utf-8"))
        monkeypatch.setattr(logging.getLogger("montecarlo"), "handlers", [])
        try:
            main()
            code = 0
        except SystemExit as exit_:
            code = exit_.code or 0
        return Ran(code, *capsys.readouterr())

    return run
