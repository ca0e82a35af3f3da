"""Progress bars, on a terminal's standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from rich.progress import (
    BarColumn,
    Progress,
    ProgressColumn,
    Task,
    TaskID,
    TextColumn,
    TimeRemainingColumn,
)
from rich.text import Text

from montecarlo_cli.console import console


class _CountAndRate(ProgressColumn):
    def render(self, task: Task) -> Text:
        rate = f"{task.speed:,.0f}" if task.speed else "-"
        return Text(f"{task.completed:,.0f}/{task.total:,.0f} deals, {rate}/s, time left")


def progress_bar(total: int) -> AbstractContextManager[Callable[[int], None]]:
    """For a run of `total` deals. A single one has no progress to show."""
    columns = BarColumn(bar_width=None), _CountAndRate(), TimeRemainingColumn()
    return _bar(total, *columns, hidden=total == 1)


def waiting(what: str) -> AbstractContextManager[Callable[[float], None]]:
    """For work that reports the share of it that is done."""
    return _bar(1, TextColumn(what), BarColumn(bar_width=None))


@contextmanager
def _bar(
    total: int, *columns: ProgressColumn, hidden: bool = False
) -> Iterator[Callable[[float], None]]:
    """The bar starts at its first report, so that resumed games do not inflate the rate."""
    bar = Progress(
        *columns,
        console=console(stderr=True),
        transient=True,
        expand=True,
        refresh_per_second=4,
        redirect_stdout=False,
        disable=hidden or not sys.stderr.isatty(),
    )
    tasks: list[TaskID] = []

    def report(done: float) -> None:
        if not tasks:
            tasks.append(bar.add_task("", total=total, completed=int(done)))
            bar.start()
        bar.update(tasks[0], completed=done)

    try:
        yield report
    finally:
        if tasks and not bar.disable:
            bar.stop()
