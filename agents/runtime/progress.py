"""Tells the front end how far a turn has got. Nothing here is stored."""

from collections.abc import Callable, Iterable

from agents.contract import Progress, Task


class ProgressReporter:
    def __init__(self, report: Callable[[Progress], None], language: str) -> None:
        self.latest: Progress | None = None
        self._report = report
        self._language = language

    def begin(self, title: str, tasks: Iterable[str] = ()) -> None:
        """Starts the progress card, or starts it afresh."""
        waiting = tuple(Task(title=task) for task in tasks)
        self.latest = Progress(title=title, tasks=waiting, language=self._language)
        self._update()

    def add(self, tasks: Iterable[str]) -> int:
        """Adds tasks to the card, and returns the index of the first."""
        earlier = self.latest.tasks if self.latest else ()
        self._update(tasks=(*earlier, *(Task(title=task) for task in tasks)))
        return len(earlier)

    def retitle(self, title: str) -> None:
        self._update(title=title)

    def mark(self, index: int, state: str) -> None:
        if self.latest:
            tasks = list(self.latest.tasks)
            tasks[index] = tasks[index].model_copy(update={"state": state})
            self._update(tasks=tuple(tasks))

    def advance(self) -> None:
        """For tasks that run in order: ends the running one, and starts the next."""
        states = [task.state for task in self.latest.tasks] if self.latest else []
        for old, new in (("running", "done"), ("waiting", "running")):
            if old in states:
                self.mark(states.index(old), new)

    def end_early(self) -> None:
        """Ends the running task, and drops those after it, which are no longer needed."""
        if self.latest:
            self._update(tasks=tuple(it for it in self.latest.tasks if it.state != "waiting"))
            self.advance()

    def finish(self) -> None:
        if self.latest:
            self.latest = self.latest.ended("failed")
            self._update()

    def _update(self, **changes: object) -> None:
        if self.latest:
            self.latest = self.latest.model_copy(update=changes)
            self._report(self.latest)
