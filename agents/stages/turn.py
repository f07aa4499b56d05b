"""One request on its way through the flow, and all that a stage may do with it."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass, field
from typing import Any

from agents.contract import (
    Action,
    Attachment,
    Controls,
    Decision,
    Gate,
    Progress,
    Reply,
    Request,
    Task,
)
from agents.editorial.document.markdown import plain
from agents.editorial.model.draft import Draft
from agents.editorial.model.edition import Edition
from agents.editorial.model.evidence import Page
from agents.editorial.model.formats import Format
from agents.editorial.model.notes import Ruling
from agents.editorial.model.record import LedgerEntry
from agents.editorial.model.research import Research
from agents.messages import say
from agents.runtime.artifacts import ThreadArtifacts
from agents.runtime.budget import Usage
from agents.runtime.services import Services
from agents.runtime.step_cache import StepCache
from agents.state import ThreadState


@dataclass
class Turn:
    """Nothing here is kept until the turn ends. Then desk and sections are stored as one."""

    id: str
    request: Request
    desk: ThreadState
    services: Services
    shelf: ThreadArtifacts
    controls: Controls
    sections: list[Reply] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    state: dict[str, Any] = field(default_factory=dict)
    """Changes to the session's state, beside the desk."""
    progress: Progress | None = None
    intent: str | None = None
    request_done: bool = False
    """The request has had its effect, so a Retry need not bring it again."""

    def __post_init__(self) -> None:
        self.sender = self.request.author
        """Who is waiting for this turn. After a Retry, the request may be someone else's."""
        self.steps = StepCache(self.services, self.shelf, self.controls.halt)
        self.ask = self.steps.ask
        self.may_search = asyncio.Event()
        """Set once it is certain that the request is research, and where it may look."""

    @property
    def thread(self) -> str:
        return self.shelf.session_id

    async def usage(self) -> Usage:
        return await self.services.meter.read(self.thread)

    async def fetch(self, url: str) -> Page:
        inputs = ("fetch", self.request.id, url)
        return await self.steps.once(Page, inputs, lambda: self.services.fetcher.fetch(url))

    async def download(self, file: Attachment) -> bytes:
        assert self.controls.download
        return await self.controls.download(file)

    async def format(self) -> Format:
        return await self.shelf.get(Format, self.desk.format)

    async def research(self, behind: Draft | None = None) -> Research:
        """The newest research, or that behind a draft. It is empty if none was done."""
        if place := behind.research if behind else self.desk.research:
            return await self.shelf.get(Research, place)
        assert self.desk.brief
        return Research(brief=self.desk.brief)

    async def drafts(self) -> AsyncIterator[Draft]:
        """Newest first."""
        place = self.desk.draft
        while place:
            draft = await self.shelf.get(Draft, place)
            yield draft
            place = draft.previous

    async def draft(self, number: int | None = None) -> Draft:
        return await anext(each async for each in self.drafts() if number in (None, each.number))

    async def piece(self, draft: Draft) -> Edition:
        research = await self.research(behind=draft)
        return Edition(
            number=draft.number,
            text=draft.text,
            passages=research.passages,
            links=tuple(draft.links),
            language=self.desk.language,
            from_memory=research.from_memory,
        )

    async def entry(self, version: int, **what: Any) -> str:
        """The place of the ledger with one more line. It counts once the desk points to it."""
        line = LedgerEntry(
            previous=self.desk.ledger, at=self.request.sent_at, version=version, **what
        )
        return await self.shelf.put(line)

    def settle(self, rulings: Iterable[Ruling], ledger: str) -> None:
        """A note leaves the desk only together with the line that says what became of it."""
        ruled = {ruling.note for ruling in rulings}
        self.update(notes=tuple(n for n in self.desk.notes if n not in ruled), ledger=ledger)

    def update(self, **changes: Any) -> None:
        self.desk = self.desk.model_copy(update=changes)

    def text(self, key: str, /, **values: object) -> str:
        return say(self.desk.language, key, **values)

    def markdown(self, key: str, /, **values: object) -> str:
        return self.text(key, **{name: plain(str(value)) for name, value in values.items()})

    def post(self, kind: str, **content: Any) -> None:
        section = {"id": f"{self.id}-{len(self.sections)}", "language": self.desk.language}
        self.sections.append(Reply.model_validate({**section, "kind": kind, **content}))

    def tell(self, key: str, /, *, privately: bool = False, **values: object) -> None:
        body = self.markdown(key, **values)
        self.post("notice", body=body, private_to=self.sender if privately else None)

    def open_gate(self, name: str, question: str, *actions: Action) -> Gate:
        gate = Gate(id=f"{name}-{self.id}-{len(self.sections)}", question=question, actions=actions)
        self.sections = [
            each.model_copy(update={"gate": None})
            if each.gate and each.gate.id == self.desk.gate
            else each
            for each in self.sections
        ]
        if self.desk.gate and self._undecided(self.desk.gate):
            self.decisions.append(Decision(gate=self.desk.gate, language=self.desk.language))
        self.update(gate=gate.id)
        return gate

    def decide(self, gate: str | None, action: Action) -> None:
        if gate and self._undecided(gate):
            decision = Decision(
                gate=gate, action=action, person=self.sender, language=self.desk.language
            )
            self.decisions.append(decision)
            self.controls.report(decision)

    def begin(self, title: str, tasks: Iterable[str] = ()) -> None:
        """Starts the progress card, or starts it afresh."""
        waiting = tuple(Task(title=task) for task in tasks)
        self.progress = Progress(title=title, tasks=waiting, language=self.desk.language)
        self._report()

    def retitle(self, title: str) -> None:
        self._report(title=title)

    def mark(self, index: int, state: str) -> None:
        if self.progress:
            tasks = list(self.progress.tasks)
            tasks[index] = tasks[index].model_copy(update={"state": state})
            self._report(tasks=tuple(tasks))

    def finish(self) -> None:
        if self.progress:
            tasks = tuple(
                task.model_copy(update={"state": "failed"}) if task.state == "running" else task
                for task in self.progress.tasks
            )
            self._report(tasks=tasks, finished=True)

    def _undecided(self, gate: str) -> bool:
        return all(decision.gate != gate for decision in self.decisions)

    def _report(self, **changes: Any) -> None:
        if self.progress:
            self.progress = self.progress.model_copy(update=changes)
            self.controls.report(self.progress)
