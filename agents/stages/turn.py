"""One request on its way through the flow, and all that a stage may do with it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from agents.catalogue import say
from agents.contract import Action, Controls, Decision, Gate, Progress, Request, Section, Task
from agents.desk import Desk
from agents.editorial.draft import Draft
from agents.editorial.markdown import plain
from agents.editorial.research import Research
from agents.llm.jobs import In, Job, Out
from agents.services import Services
from agents.shelf import Shelf


@dataclass
class Turn:
    """Nothing here is kept until the turn ends. Then desk and sections are stored as one."""

    id: str
    request: Request
    desk: Desk
    services: Services
    shelf: Shelf
    controls: Controls
    sections: list[Section] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    progress: Progress | None = None
    request_done: bool = False
    """The request has had its effect, so a Retry need not bring it again."""

    async def ask(self, job: Job[In, Out], given: In) -> Out:
        inputs = (job.name, given.model_dump_json())
        return await self.shelf.once(
            job.gives, inputs, lambda: self.services.models.run(job, given)
        )

    async def research(self) -> Research:
        return await self.shelf.get(Research, self.desk.research)

    async def draft(self, number: int | None = None) -> Draft:
        draft = await self.shelf.get(Draft, self.desk.draft)
        while number and draft.number > number:
            draft = await self.shelf.get(Draft, draft.previous)
        return draft

    def update(self, **changes: Any) -> None:
        self.desk = self.desk.model_copy(update=changes)

    def text(self, key: str, /, **values: object) -> str:
        return say(self.desk.language, key, **values)

    def post(self, kind: str, **content: Any) -> None:
        section = {"id": f"{self.id}-{len(self.sections)}", "language": self.desk.language}
        self.sections.append(Section.model_validate({**section, "kind": kind, **content}))

    def tell(self, key: str, /, *, privately: bool = False, **values: object) -> None:
        body = self.text(key, **{name: plain(str(value)) for name, value in values.items()})
        self.post("notice", body=body, private_to=self.request.author if privately else None)

    def open_gate(self, id_: str, question: str, *actions: Action) -> Gate:
        self.update(gate=id_)
        return Gate(id=id_, question=question, actions=actions)

    def decide(self, gate: str | None, action: Action) -> None:
        if gate and all(decision.gate != gate for decision in self.decisions):
            decision = Decision(
                gate=gate, action=action, person=self.request.author, language=self.desk.language
            )
            self.decisions.append(decision)
            self.controls.report(decision)

    def begin(self, title: str, tasks: Iterable[str] = ()) -> None:
        """Starts the progress card, or starts it afresh."""
        waiting = tuple(Task(title=task) for task in tasks)
        self.progress = Progress(title=title, tasks=waiting, language=self.desk.language)
        self._report()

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

    def _report(self, **changes: Any) -> None:
        if self.progress:
            self.progress = self.progress.model_copy(update=changes)
            self.controls.report(self.progress)
