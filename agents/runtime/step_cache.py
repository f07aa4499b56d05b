"""The steps that cost money or time. Each is paid for once, within the budgets."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, cast

from agents.concurrency import cancel
from agents.contract import Halt
from agents.editorial.model.value import Ref, V, Value, fingerprint
from agents.llm.job import In, Job, Out
from agents.llm.slots import Caller
from agents.llm.transport import Listener
from agents.runtime import nodes
from agents.runtime.artifacts import ThreadArtifacts
from agents.runtime.budget import check_budget
from agents.runtime.services import Services


class StepCache:
    """One turn's steps. A step that has finished is found, and one that is running is joined,
    even if other work on the thread began it. So any step can be started early."""

    def __init__(
        self, services: Services, artifacts: ThreadArtifacts, halt: asyncio.Future[Halt]
    ) -> None:
        self.caller = Caller()
        self._services = services
        self._artifacts = artifacts
        self._halt = halt
        self._started: dict[str, asyncio.Task[Value]] = {}
        self._listeners: dict[tuple[str, ...], Listener] = {}
        self._stored: dict[Value, asyncio.Task[Ref[Any]]] = {}
        self._early: list[asyncio.Task[Any]] = []

    async def once(
        self,
        kind: type[V],
        inputs: tuple[str, ...],
        step: Callable[[], Awaitable[V]],
        worth_keeping: Callable[[V], object] = lambda value: True,
    ) -> V:
        """The step's result. `inputs` must name all that the result depends on."""
        name = f"step/{fingerprint(*inputs)}"

        async def find_or_run() -> V:
            if (value := await self._artifacts.find(kind, name)) is None:
                value = await step()
                if worth_keeping(value):
                    await self._artifacts.save(name, value)
            return value

        if name not in self._started:
            self._started[name] = asyncio.create_task(self._alone(name, find_or_run))
        return cast(V, await asyncio.shield(self._started[name]))

    async def ask(
        self,
        job: Job[In, Out],
        given: In,
        listener: Listener | None = None,
        *,
        known_by: tuple[str, ...] = (),
    ) -> Out:
        """A model's answer, stored under the job's prompt, its model and `known_by` or `given`.

        A caller that joins a running call takes over as its listener.
        """
        model = self._services.models.identity(job.role)
        inputs = (job.prompt, job.schema, model, *(known_by or [given.model_dump_json()]))
        if listener:
            self._listeners[inputs] = listener
        relay = listener and (lambda so_far: self._listeners[inputs](so_far))
        return await self.once(
            job.gives,
            inputs,
            lambda: self._call(job, given, relay),
            lambda answer: job.complete(given, answer),
        )

    async def put(self, value: V) -> Ref[V]:
        """Stores a value once, however many workers have used it."""
        if value not in self._stored:
            self._stored[value] = asyncio.create_task(self._artifacts.put(value))
        return await asyncio.shield(self._stored[value])

    def start_early(self, work: Coroutine[Any, Any, object]) -> None:
        """Runs work whose results and failures are for whoever asks for the same steps later."""
        self._early.append(asyncio.create_task(work))

    async def close(self) -> None:
        await cancel(*self._early, *self._started.values(), *self._stored.values())

    async def _alone(self, name: str, step: Callable[[], Awaitable[Value]]) -> Value:
        """Takes the result of other work that is at this step, and runs it only if that fails."""
        running, key = self._services.running_steps, (self._artifacts.session_id, name)
        while other := running.get(key):
            task, caller = other
            if not self.caller.patient:
                self._services.models.slots.hurry(caller)
            await asyncio.wait([task])
            if not task.cancelled() and not task.exception():
                return task.result()
        running[key] = self._started[name], self.caller
        try:
            return await step()
        finally:
            del running[key]

    async def _call(self, job: Job[In, Out], given: In, listener: Listener | None) -> Out:
        # A store's client can swallow the cancellation that Stop sends.
        if self._halt.done():
            raise asyncio.CancelledError
        meter, thread = self._services.meter, self._artifacts.session_id
        check_budget(await meter.read(thread), self._services.settings, job.name)
        bills: list[tuple[str, int]] = []
        try:
            return await self._services.models.run(
                job,
                given,
                node=nodes.parent.get(),
                caller=self.caller,
                listener=listener,
                spent=lambda model, tokens: bills.append((model, tokens)),
            )
        finally:
            for model, tokens in bills:
                await meter.add(thread, model=model, tokens=tokens)
