"""Slow work, handed out so that a front end can run it in a thread or in another process."""

from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

from montecarlo_core.common.errors import InputError
from montecarlo_core.search.engine import Cancel
from montecarlo_core.session.state import Note

T = TypeVar("T")

# Work is given a function that reports its progress, and one that says whether to stop. So that
# it can be pickled, it is a method of a plain value, or a module's function bound by `partial`.
Report = Callable[[Any], None]
Work = Callable[[Report, Cancel], T]


class Topic(Enum):
    HINT = auto()
    WATCH = auto()
    GO_BACK = auto()
    DEAL = auto()
    OUTLOOK = auto()
    REVIEW = auto()
    PAGE = auto()  # what an open page is waiting for, such as the odds of some house rules


ASKED_OF_THE_COACH = (Topic.HINT, Topic.WATCH, Topic.GO_BACK)


class Answer(NamedTuple):
    """A report of a job's progress, or if it `is_last`, its result or its InputError."""

    value: object
    is_last: bool


class Job:
    """Work that reads only what it was given, and so can `run` in any thread.

    To do it in another process, pickle it and call `perform` on the copy. Pickle each answer
    that the copy sends, and hand it to `receive` of the original.
    """

    def __init__(self, work: Work[object]) -> None:
        self._work = work
        self._cancelled = False
        self._answers: deque[Answer] = deque()

    def run(self, on_news: Callable[[], object] = lambda: None) -> None:
        """Do the work. `on_news` is called, in this thread, whenever `Session.update` is due."""

        def send(answer: Answer) -> None:
            self.receive(answer)
            on_news()

        self.perform(send, self.is_cancelled)

    def perform(self, send: Callable[[Answer], object], cancel: Cancel = lambda: False) -> None:
        """Do the work, and `send` its answers. The final one has `is_last` set."""

        def report(progress: object) -> None:
            send(Answer(progress, is_last=False))

        if not cancel():
            try:
                result = self._work(report, cancel)
            except InputError as error:
                result = error
            send(Answer(result, is_last=True))

    def receive(self, answer: Answer) -> None:
        """Keep an answer for the next `Session.update`."""
        self._answers.append(answer)

    def is_cancelled(self) -> bool:
        """Whether the session no longer wants the answers."""
        return self._cancelled

    def __reduce__(self) -> tuple[type["Job"], tuple[Work[object]]]:
        return Job, (self._work,)


class _OpenJob(NamedTuple):
    job: Job
    on_result: Callable[[Any], None]
    on_progress: Report
    on_fault: Callable[[Note], None]


class Jobs:
    """At most one open job a topic. The answers of a cancelled job are never delivered."""

    def __init__(self, on_fault: Callable[[Note], None]) -> None:
        self._on_fault = on_fault
        self._open: dict[Topic, _OpenJob] = {}
        self._untaken: list[Job] = []

    def __bool__(self) -> bool:
        return bool(self._open)

    def __contains__(self, topic: Topic) -> bool:
        return topic in self._open

    def start(
        self,
        topic: Topic,
        work: Work[T],
        on_result: Callable[[T], None] = lambda result: None,
        on_progress: Report = lambda progress: None,
        on_fault: Callable[[Note], None] | None = None,
    ) -> None:
        self.cancel(topic)
        self._open[topic] = _OpenJob(Job(work), on_result, on_progress, on_fault or self._on_fault)
        self._untaken.append(self._open[topic].job)

    def cancel(self, *topics: Topic) -> None:
        for topic in topics:
            if opened := self._open.pop(topic, None):
                opened.job._cancelled = True

    def take(self) -> list[Job]:
        taken, self._untaken = self._untaken, []
        return [job for job in taken if not job.is_cancelled()]

    def deliver_answers(self) -> None:
        for topic, (job, on_result, on_progress, on_fault) in list(self._open.items()):
            while job._answers and not job.is_cancelled():
                value, is_last = job._answers.popleft()
                if is_last:
                    del self._open[topic]
                if isinstance(value, InputError):
                    on_fault(Note.of(value))
                else:
                    (on_result if is_last else on_progress)(value)
