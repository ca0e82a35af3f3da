import os

import pytest
from hypothesis import HealthCheck, settings

from montecarlo_core import Registry, Store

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
os.environ |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "PYTHONUTF8": "1"}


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
