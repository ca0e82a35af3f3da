"""Slow work, handed out so that a front end can run it in a thread."""

from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import TypeVar

T = TypeVar("T")


class Topic(Enum):
    HINT = auto()
    WATCH = auto()
    GO_BACK = auto()
    DEAL = auto()
    OUTLOOK = auto()
    REVIEW = auto()


ASKED_OF_THE_COACH = (Topic.HINT, Topic.WATCH, Topic.GO_BACK)


class Job:
    """Work that reads only what it was given, and so can run in any thread."""

    def __init__(self, work: Callable[["Job"], None]) -> None:
        self._work = work
        self._cancelled = False
        self._news: deque[Callable[[], None]] = deque()
        self._on_news: Callable[[], object] = lambda: None

    def run(self, on_news: Callable[[], object] = lambda: None) -> None:
        """Do the work. `on_news` is called, in this thread, whenever `Session.update` is due."""
        self._on_news = on_news
        if not self._cancelled:
            self._work(self)

    def is_cancelled(self) -> bool:
        return self._cancelled


def post(job: Job, action: Callable[[T], None], news: T) -> None:
    """From a job's thread, have the session do `action(news)` at its next update."""
    job._news.append(partial(action, news))
    job._on_news()


class Jobs:
    """At most one open job a topic. The news of a cancelled job is never delivered."""

    def __init__(self) -> None:
        self._open: dict[Topic, Job] = {}
        self._untaken: list[Job] = []

    def __bool__(self) -> bool:
        return bool(self._open)

    def __contains__(self, topic: Topic) -> bool:
        return topic in self._open

    def start(self, topic: Topic, work: Callable[[Job], T], then: Callable[[T], None]) -> None:
        def finish(answer: T) -> None:
            del self._open[topic]
            then(answer)

        self.cancel(topic)
        self._open[topic] = Job(lambda job: post(job, finish, work(job)))
        self._untaken.append(self._open[topic])

    def cancel(self, *topics: Topic) -> None:
        for topic in topics:
            if job := self._open.pop(topic, None):
                job._cancelled = True

    def take(self) -> list[Job]:
        taken, self._untaken = self._untaken, []
        return [job for job in taken if not job.is_cancelled()]

    def deliver_news(self) -> None:
        for job in list(self._open.values()):
            while job._news and not job.is_cancelled():
                job._news.popleft()()
