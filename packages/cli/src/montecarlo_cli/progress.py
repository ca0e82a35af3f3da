"""The progress bar of a run, on a terminal's standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, Progress, ProgressColumn, Task, TaskID, TimeRemainingColumn
from rich.text import Text

from montecarlo_cli.console import console


class _CountAndRate(ProgressColumn):
    def render(self, task: Task) -> Text:
        rate = f"{task.speed:,.0f}" if task.speed else "-"
        return Text(f"{task.completed:,.0f}/{task.total:,.0f} deals, {rate}/s, time left")


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], None]]:
    """The bar starts at its first report, so that resumed games do not inflate the rate."""
    bar = Progress(
        BarColumn(bar_width=None),
        _CountAndRate(),
        TimeRemainingColumn(),
        console=console(stderr=True),
        transient=True,
        expand=True,
        refresh_per_second=4,
        redirect_stdout=False,
        disable=total == 1 or not sys.stderr.isatty(),
    )
    tasks: list[TaskID] = []

    def report(done: int) -> None:
        if not tasks:
            tasks.append(bar.add_task("", total=total, completed=done))
            bar.start()
        bar.update(tasks[0], completed=done)

    try:
        yield report
    finally:
        if not bar.disable:
            bar.stop()
