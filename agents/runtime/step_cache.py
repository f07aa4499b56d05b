"""The steps that cost money or time. Each is paid for once, within the budgets."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any, Self, TypeVar, cast

from agents.concurrency import cancel
from agents.contract import Halt
from agents.editorial.model.value import Ref, V, Value, fingerprint
from agents.errors import OverBudget
from agents.llm.job import In, Job, Out
from agents.llm.slots import Caller
from agents.llm.transport import Listener
from agents.runtime import nodes
from agents.runtime.artifacts import ThreadArtifacts
from agents.runtime.budget import Account, estimate
from agents.runtime.services import Services

SCRATCH = "scratch"
"""The folder of bulky steps, kept only while a crash or a Retry may ask for them again."""
T = TypeVar("T")


class StepCache:
    """One turn's steps. A step that has finished is found, and one that is running is joined,
    even if other work on the thread began it. So any step can be started early."""

    def __init__(
        self, services: Services, artifacts: ThreadArtifacts, halt: asyncio.Future[Halt], payer: str
    ) -> None:
        self.caller = Caller()
        self._services = services
        self._artifacts = artifacts
        self._halt = halt
        self._account = Account(services.meter, services.settings, artifacts.session_id, payer)
        self._started: dict[str, asyncio.Task[Value]] = {}
        self._listeners: dict[tuple[str, ...], Listener] = {}
        self._stored: dict[Value, asyncio.Task[Ref[Any]]] = {}
        self._loaded: dict[str, Value] = {}
        self._early: list[asyncio.Task[Any]] = []
        self._computing = asyncio.Lock()

    def paid_by(self, person: str) -> Self:
        """The same steps, with new calls charged to this person."""
        steps = copy(self)
        steps._account = replace(self._account, person=person)
        return steps

    async def afford(
        self,
        calls: Iterable[tuple[Job[Any, Any], Value]],
        in_all: Callable[[int], int] = lambda tokens: tokens,
    ) -> None:
        """Raises OverBudget unless the calls fit. Those that are paid for or under way are free.

        `in_all` adds to a call's estimate the work that goes with it, whose input is not known yet.
        """
        steps = {
            _name(self._inputs(job, given)): (job.gives, in_all(estimate(job, given)))
            for job, given in calls
        }

        async def check() -> None:
            if needed := sum(tokens for _, tokens in steps.values()):
                await self._account.check(needed)

        try:
            await check()
        except OverBudget:
            # Only now is it worth asking the store about each step.
            running, thread = self._services.running_steps, self._artifacts.session_id
            for name, (kind, _) in list(steps.items()):
                begun = name in self._started or (thread, name) in running
                if begun or await self._artifacts.find(kind, name):
                    del steps[name]
            await check()

    async def once(
        self,
        kind: type[V],
        inputs: tuple[str, ...],
        step: Callable[[], Awaitable[V]],
        worth_keeping: Callable[[V], object] = lambda value: True,
        *,
        scratch: bool = False,
    ) -> V:
        """The step's result. `inputs` must name all that the result depends on."""
        name = _name(inputs, SCRATCH) if scratch else _name(inputs)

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
        inputs = self._inputs(job, given, *known_by)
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
        ref = await asyncio.shield(self._stored[value])
        self._loaded.setdefault(ref, value)
        return ref

    async def get(self, kind: type[V], ref: Ref[V]) -> V:
        """A stored value, of which the turn holds one copy however many stages use it."""
        if ref not in self._loaded:
            self._loaded.setdefault(ref, await self._artifacts.get(kind, ref))
        return cast(V, self._loaded[ref])

    async def compute(self, work: Callable[[], T]) -> T:
        """Runs work in a thread. A turn's workers take turns, which leaves threads for others."""
        async with self._computing:
            return await asyncio.to_thread(work)

    def start_early(self, work: Coroutine[Any, Any, object]) -> None:
        """Runs work whose results and failures are for whoever asks for the same steps later."""
        self._early.append(asyncio.create_task(work))

    async def close(self) -> None:
        await cancel(*self._early, *self._started.values(), *self._stored.values())

    def _inputs(self, job: Job[Any, Any], given: Value, *known_by: str) -> tuple[str, ...]:
        model = self._services.models.identity(job.role)
        return (job.prompt, job.schema, model, *(known_by or [given.model_dump_json()]))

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
        bills: list[tuple[str, int]] = []
        return await self._services.models.run(
            job,
            given,
            node=nodes.parent.get(),
            caller=self.caller,
            listener=listener,
            spent=lambda model, tokens: bills.append((model, tokens)),
            admit=partial(self._account.paying, bills),
        )


def _name(inputs: tuple[str, ...], folder: str = "step") -> str:
    return f"{folder}/{fingerprint(*inputs)}"
