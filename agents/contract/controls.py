"""What passes while a turn runs: progress out, and a halt or a download in."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Literal

from agents.contract.requests import Attachment, Person
from agents.editorial.model.value import Value


class Task(Value):
    title: str
    state: Literal["waiting", "running", "done", "failed"] = "waiting"


class Progress(Value):
    """The whole of a turn's progress card. Each one replaces the last."""

    title: str
    tasks: tuple[Task, ...]
    language: str
    finished: bool = False

    def ended(self, running_as: Literal["waiting", "failed"]) -> "Progress":
        """The finished card, on which tasks that were still running have this state."""
        tasks = tuple(
            task.model_copy(update={"state": running_as}) if task.state == "running" else task
            for task in self.tasks
        )
        return self.model_copy(update={"tasks": tasks, "finished": True})


class Halt(Value):
    """Why a turn must end early: a person stopped it, or (no person) it keeps crashing."""

    by: Person | None = None


@dataclass(frozen=True)
class Controls:
    """A front end's line to a running turn."""

    report: Callable[[Progress], None] = lambda progress: None
    """Called as the work goes on. It must not block."""
    halt: asyncio.Future[Halt] = field(default_factory=asyncio.Future)
    """Give it a result, before or during the turn, and the turn ends with a Retry."""
    download: Callable[[Attachment], Awaitable[bytes]] | None = None
    """Raises `UnreadableError`. A front end that sends no attachments needs none."""
    keeps_timers: bool = False
    was_posted: Callable[[str], Awaitable[bool]] | None = None
    """Whether a gate that asks approval reached the thread, with all that it asks about.
    A front end that cannot fail to show a reply needs none."""
