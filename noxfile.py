"""Checks and chores. `nox` runs lint, types and tests; `nox -l` lists the rest."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import nox

nox.options.default_venv_backend = "uv|venv"
nox.options.sessions = ["lint", "types", "tests"]

LOCK = "requirements.lock"
ROOT = Path(__file__).parent
WEB = str(ROOT / "packages" / "web")
EXAMPLE = ROOT / "examples" / "cavalry"


def install_locked(session: nox.Session, extra: str) -> None:
    session.install("--quiet", "--constraint", LOCK, "--editable", f".[{extra}]")


def install_from_npm(session: nox.Session) -> None:
    session.run("npm", "ci", "--prefix", WEB, "--no-audit", "--no-fund", external=True)


@nox.session
def lint(session: nox.Session) -> None:
    """Ruff, and the one-way imports."""
    install_locked(session, "dev")
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("lint-imports")


@nox.session(python=False)
def javascript(session: nox.Session) -> None:
    """ESLint, Prettier and TypeScript's checks on the web app. Needs Node 20.19 or later."""
    install_from_npm(session)
    session.run("npm", "run", "--prefix", WEB, "check", external=True)


@nox.session
def types(session: nox.Session) -> None:
    """Strict mypy on the source, also as Windows sees it."""
    install_locked(session, "dev")
    session.run("mypy")
    session.run("mypy", "--platform", "win32")


@nox.session
def tests(session: nox.Session) -> None:
    """The tests, on the locked versions. Add --force-python 3.13 for another Python."""
    install_locked(session, "test")
    session.run("pytest", "-n", "auto", *session.posargs)


@nox.session(venv_backend="uv")
def lowest(session: nox.Session) -> None:
    """The tests, on the lowest versions that the project allows. Add -- and some tests."""
    session.install("--quiet", "--resolution", "lowest-direct", "--editable", ".[test]")
    session.run("pytest", "-n", "auto", *session.posargs)


@nox.session
def browser(session: nox.Session) -> None:
    """Play in Chromium (on PATH, or named in CHROMIUM), Firefox and WebKitGTK. Needs npm."""
    install_locked(session, "dev")
    install_from_npm(session)
    session.run("pytest", "-m", "browser", *session.posargs)


@nox.session(venv_backend="venv")
@nox.parametrize("source", ["folder", "wheel", "git"], ids=["folder", "wheel", "git"])
def install(session: nox.Session, source: str) -> None:
    """Install with plain pip and no extras, and use the game away from the checkout."""
    with TemporaryDirectory() as folder:
        if source == "wheel":
            target = _build_wheel(session, folder)
        else:
            target = str(ROOT) if source == "folder" else f"git+{ROOT.as_uri()}"
        session.install("--quiet", target)
        _use_from(session, folder)


@nox.session(venv_backend="venv")
def example(session: nox.Session) -> None:
    """Install the example plugin beside the wheel, and use its variant everywhere. Needs npm."""
    with TemporaryDirectory() as folder:
        session.install("--quiet", _build_wheel(session, folder), str(EXAMPLE), "pytest")
        shutil.copytree(EXAMPLE / "tests", Path(folder, "tests"))
        _use_from(session, folder, "cavalry", "low")
        with session.chdir(folder):
            session.run("pytest", "-q", "tests")
            # The builder tries the plugin under Pyodide, and fails if the wheel lacks a file.
            home = {"MONTECARLO_HOME": folder}
            session.run("montecarlo", "site", "public", "--variant", "cavalry", env=home)


@nox.session(venv_backend="venv")
def bench(session: nox.Session) -> None:
    """Speed and memory. Add -- and some scripts for those alone. Needs cc, npm and Chromium."""
    session.install("--quiet", "--constraint", LOCK, ".[fast]", "playwright", "psutil", "pyte")
    for name in session.posargs or (
        "table",
        "engine",
        "family",
        "policies",
        "runs",
        "coaching",
        "web",
    ):
        session.run("python", f"benchmarks/{name}.py", env={"PYTHONPATH": "tests"})


@nox.session
def odds(session: nox.Session) -> None:
    """The table of odds in the docs. Add -- and some variants for their rows alone."""
    install_locked(session, "fast")
    session.run("python", "benchmarks/odds.py", *session.posargs)


@nox.session
def habits(session: nox.Session) -> None:
    """What each habit in the page How to win gains."""
    install_locked(session, "fast")
    session.run("python", "benchmarks/habits.py", *session.posargs)


@nox.session
def screenshots(session: nox.Session) -> None:
    """Take the pictures in the README and the docs again. Needs Chromium and npm."""
    install_locked(session, "dev")
    for script in ("screenshots", "web_pictures"):
        session.run("python", f"scripts/{script}.py", env={"PYTHONPATH": "tests"})


@nox.session
def catalogues(session: nox.Session) -> None:
    """Collect the source's phrases, and update each language. Add -- and a new tag."""
    install_locked(session, "test")
    session.run("python", "scripts/catalogues.py", *session.posargs)


@nox.session
def lock(session: nox.Session) -> None:
    """Write the lock file again. Add -- --upgrade for newer versions."""
    session.install("--quiet", "uv")
    session.run(
        *("uv", "pip", "compile", "pyproject.toml", "--all-extras", "--universal", "--no-annotate"),
        *("--python-version=3.11", "--custom-compile-command=nox -s lock", "--quiet", "-o", LOCK),
        *session.posargs,
    )


def _build_wheel(session: nox.Session, folder: str) -> str:
    session.run("pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, str(ROOT))
    return str(next(Path(folder).glob("*.whl")))


def _use_from(session: nox.Session, folder: str, *choices: str) -> None:
    with session.chdir(folder):
        script = str(ROOT / "scripts" / "use_install.py")
        session.run("python", script, *choices, env={"MONTECARLO_HOME": folder})
