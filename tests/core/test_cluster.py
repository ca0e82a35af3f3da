"""A real Dask scheduler and its workers, all on loopback."""

import json
import subprocess
import sys
from contextlib import contextmanager

import pytest
from distributed import Client

from montecarlo_core import InputError, PolicyError, Registry, RunError, run_games
from montecarlo_core.batch import cluster as cluster_module
from support.games import wait_until
from support.plugins import example_rules, hook, write_plugin

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

# Python that a worker or a scheduler runs before it starts.
WITHOUT_THE_PACKAGE = "import sys; sys.modules['montecarlo_core'] = None"


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start(self, program, *options, first=""):
        code = f"{first}\nfrom distributed.cli.dask_{program} import main; main()"
        command = [sys.executable, "-c", code, *LOOPBACK, *options]
        self.processes.append(subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL))
        return self.processes[-1]

    def start_scheduler(self, first=""):
        details = self.folder / "scheduler.json"
        self.start("scheduler", "--port", "0", "--scheduler-file", details, first=first)
        wait_until(lambda: details.exists() and details.read_text().endswith("}"), "the scheduler")
        identity = json.loads(details.read_text())
        self.address = identity["address"]
        self.dashboard = f"tcp://127.0.0.1:{identity['services']['dashboard']}"

    def workers(self):
        with Client(self.address, set_as_default=False) as client:
            return set(client.nthreads())

    def add_worker(self, first=""):
        before = self.workers()
        options = "--nthreads", "1", "--no-nanny", "--local-directory", self.folder
        process = self.start("worker", self.address, *options, first=first)
        wait_until(lambda: self.workers() - before, "the worker", seconds=120)
        return process


@contextmanager
def started(folder, first=""):
    cluster = Cluster(folder)
    try:
        cluster.start_scheduler(first)
        yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """For the tests that leave it as it was."""
    with started(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.add_worker()
        yield cluster


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(cluster_module, "_POLL_SECONDS", 0.2)


def test_a_run_outlives_its_workers_and_matches_a_local_one(rules, tmp_path):
    """A worker without the package joins, then a good one, and then the first one is killed."""
    seeds, strategies, news, unfit = range(1, 301), ["solver", "random"], [], []
    with started(tmp_path) as cluster:
        original = cluster.add_worker()

        def change_workers(done):
            if done > 20 and not unfit:
                unfit.append(cluster.add_worker(WITHOUT_THE_PACKAGE))
                cluster.add_worker()
                original.kill()

        options = {"scheduler": cluster.address, "progress": change_workers, "notify": news.append}
        remote = run_games(
            rules, seeds, strategies, engine="python", output=tmp_path / "remote.csv", **options
        )
        assert unfit[0].poll() is None  # a task would have killed it
    (note,) = news
    assert "lacks montecarlo-solitaire, so it gets no work" in note
    assert remote == run_games(rules, seeds, strategies, output=tmp_path / "local.csv")
    assert (tmp_path / "remote.csv").read_bytes() == (tmp_path / "local.csv").read_bytes()


def test_workers_need_no_plugin_for_policies_that_see_the_board(shared, tmp_path):
    rules, options = example_rules("wordfall"), {"max_nodes": 4000}
    remote = run_games(rules, range(4), scheduler=shared.address, **options)
    assert remote == run_games(rules, range(4), **options)

    joins = "joins=lambda board, a, b: [True][len(board.gaps) // 9]"
    source = hook("adjacencies", f"Adjacency('bad', 'near', lambda grid, a, b: True, {joins})")
    faulty = Registry.load([write_plugin(tmp_path, "bad", source)]).rules(adjacency="bad")
    with pytest.raises(PolicyError, match=r"^adjacency 'bad'.*IndexError.*bad.py, line 4"):
        run_games(faulty, range(4), scheduler=shared.address)


def test_a_worker_that_dies_while_it_is_checked_does_not_end_the_run(shared, rules):
    dying = shared.add_worker(
        "import os, distributed.worker\n"
        "distributed.worker.Worker.run = lambda *args, **kwargs: os._exit(1)"
    )
    assert run_games(rules, range(5), scheduler=shared.address) == run_games(rules, range(5))
    assert dying.wait(timeout=60) == 1


def test_workers_need_a_plugin_for_its_strategy_but_not_for_its_variant(
    shared, monkeypatch, request
):
    source = (
        request.config.rootpath / "examples/cavalry/src/montecarlo_cavalry/__init__.py"
    ).read_text()
    module = type(sys)("only_on_the_client")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(source, vars(module))
    registry = Registry.load([module], installed=False)
    rules = registry.rules("cavalry")
    assert run_games(rules, range(5), scheduler=shared.address) == run_games(rules, range(5))
    with pytest.raises(
        RunError, match=r"lacks the plugin for the strategy 'low'.*only_on_the_client"
    ):
        run_games(rules, range(5), [registry.strategy("low")], scheduler=shared.address)


def test_a_worker_on_another_python_is_named_before_any_work(shared, rules, monkeypatch):
    monkeypatch.setattr("platform.python_version", lambda: "3.99.1")
    monkeypatch.setattr(Client, "run", None)  # code sent to such a worker would crash it
    with pytest.raises(RunError, match=r"has Python 3\.\d+, but this machine has 3\.99$"):
        run_games(rules, range(5), scheduler=shared.address)


def test_a_scheduler_without_the_package_is_named(rules, tmp_path):
    with (
        started(tmp_path, WITHOUT_THE_PACKAGE) as cluster,
        pytest.raises(RunError, match="the scheduler lacks montecarlo-solitaire"),
    ):
        run_games(rules, range(5), scheduler=cluster.address)


@pytest.mark.parametrize(
    ("address", "error", "cause"),
    [
        (lambda cluster: "tcp://127.0.0.1:port", InputError, "no scheduler address"),
        (lambda cluster: cluster.address.replace("tcp", "tls"), InputError, "certificates"),
        (lambda cluster: cluster.workers().pop(), RunError, "is a Dask worker"),
        (lambda cluster: cluster.dashboard, RunError, "dashboard"),
    ],
)
def test_a_wrong_address_gets_one_message(
    shared, rules, monkeypatch, caplog, address, error, cause
):
    monkeypatch.setattr(cluster_module, "_CONNECT_SECONDS", 1.5)
    # A client that fails to connect prints a traceback later, when it is collected.
    monkeypatch.setattr("distributed.Client", None)
    with pytest.raises(error, match=cause):
        run_games(rules, range(5), scheduler=address(shared))
    assert "Traceback" not in caplog.text
