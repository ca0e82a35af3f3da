"""A real Dask scheduler and two workers, all on loopback."""

import json
import subprocess
import sys

import pytest
from distributed import Client

from montecarlo_core import InputError, Registry, RunError, run_games
from support.games import wait_until

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path):
    processes = []

    def start(program, *options):
        command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *LOOPBACK, *options]
        processes.append(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))

    try:
        details = tmp_path / "scheduler.json"
        start("scheduler", "--port", "0", "--scheduler-file", details)
        wait_until(lambda: details.exists() and details.read_text().endswith("}"), "the scheduler")
        address = json.loads(details.read_text())["address"]
        for _ in range(2):
            start("worker", address, "--nthreads", "1", "--no-nanny", "--local-directory", tmp_path)
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, processes[1]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_run_survives_a_killed_worker_and_matches_a_local_one(cluster, registry, rules, tmp_path):
    address, worker = cluster
    seeds, strategies = range(1, 1501), [registry.strategy(name) for name in ("solver", "random")]
    killed_at = []

    def kill_midway(done):
        if done > 200 and not killed_at:
            worker.kill()
            killed_at.append(done)

    options = {"engine": "python", "scheduler": address, "progress": kill_midway}
    remote = run_games(rules, seeds, strategies, output=tmp_path / "remote.csv", **options)
    local = run_games(rules, seeds, strategies, output=tmp_path / "local.csv")
    assert killed_at[0] < len(seeds)
    assert remote == local
    assert (tmp_path / "remote.csv").read_bytes() == (tmp_path / "local.csv").read_bytes()


def test_workers_need_a_plugin_for_its_strategy_but_not_for_its_variant(
    cluster, monkeypatch, request
):
    source = (
        request.config.rootpath / "examples/cavalry/src/montecarlo_cavalry/__init__.py"
    ).read_text()
    module = type(sys)("only_on_the_client")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(source, vars(module))
    registry = Registry.load([module], installed=False)
    rules = registry.rules("cavalry")
    assert run_games(rules, range(5), scheduler=cluster[0]) == run_games(rules, range(5))
    with pytest.raises(
        RunError, match=r"lacks the plugin for the strategy 'low'.*only_on_the_client"
    ):
        run_games(rules, range(5), [registry.strategy("low")], scheduler=cluster[0])


def test_a_malformed_address_is_refused(rules):
    with pytest.raises(InputError, match="no scheduler address"):
        run_games(rules, range(5), scheduler="tcp://127.0.0.1:port")


def test_a_worker_on_another_python_is_named_before_any_work(cluster, rules, monkeypatch):
    monkeypatch.setattr("platform.python_version", lambda: "3.99.1")
    monkeypatch.setattr(Client, "run", None)  # code sent to such a worker would crash it
    with pytest.raises(RunError, match=r"has Python 3\.\d+, but this machine has 3\.99;"):
        run_games(rules, range(5), scheduler=cluster[0])
