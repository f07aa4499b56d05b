"""The steps that cost money or time. Each is paid for once, within the budgets."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, cast

from agents.concurrency import cancel
from agents.contract import Halt
from agents.editorial.model.value import Value, fingerprint
from agents.errors import OverBudget
from agents.llm.job import In, Job, Out, Role
from agents.llm.slots import Caller
from agents.llm.transport import Listener
from agents.runtime import nodes
from agents.runtime.artifacts import ThreadArtifacts, V
from agents.runtime.services import Services

ROUTER_ALLOWANCE = 100_000
"""Tokens past a budget, so that people can still ask for their draft and sign it off."""


class StepCache:
    """One turn's steps. A step that is asked for while it runs is joined, which lets a stage
    start one early and leave it to be found."""

    def __init__(
        self, services: Services, shelf: ThreadArtifacts, halt: asyncio.Future[Halt]
    ) -> None:
        self.caller = Caller()
        self._services = services
        self._shelf = shelf
        self._halt = halt
        self._started: dict[str, asyncio.Task[Value]] = {}
        self._kept: dict[Value, asyncio.Task[str]] = {}
        self._early: list[asyncio.Task[Any]] = []

    async def once(
        self, kind: type[V], inputs: tuple[str, ...], step: Callable[[], Awaitable[V]]
    ) -> V:
        name = fingerprint(*inputs)
        if name not in self._started:
            self._started[name] = asyncio.create_task(self._shelf.once(kind, name, step))
        return cast(V, await asyncio.shield(self._started[name]))

    async def ask(self, job: Job[In, Out], given: In, listener: Listener | None = None) -> Out:
        inputs = (job.name, given.model_dump_json())
        return await self.once(job.gives, inputs, lambda: self._call(job, given, listener))

    async def keep(self, value: Value) -> str:
        """Puts it on the shelf once, however many workers have used it, and returns its place."""
        if value not in self._kept:
            self._kept[value] = asyncio.create_task(self._shelf.put(value))
        return await asyncio.shield(self._kept[value])

    def start_early(self, work: Coroutine[Any, Any, object]) -> None:
        """Its result and its failure are for whoever asks for the same steps later."""
        self._early.append(asyncio.create_task(work))

    async def close(self) -> None:
        await cancel(*self._early, *self._started.values(), *self._kept.values())

    async def _call(self, job: Job[In, Out], given: In, listener: Listener | None) -> Out:
        # A store's client can swallow the cancellation that Stop sends.
        if self._halt.done():
            raise asyncio.CancelledError
        await self._keep_to_budget(ROUTER_ALLOWANCE if job.role is Role.ROUTER else 0)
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
                await self._services.meter.add(self._shelf.session_id, model=model, tokens=tokens)

    async def _keep_to_budget(self, allowance: int) -> None:
        settings = self._services.settings
        usage = await self._services.meter.read(self._shelf.session_id)
        if usage.tokens - allowance >= settings.copydesk_thread_budget:
            raise OverBudget("thread_budget", limit=f"{settings.copydesk_thread_budget:,}")
        if usage.tokens_today - allowance >= settings.copydesk_daily_budget:
            raise OverBudget("daily_budget", limit=f"{settings.copydesk_daily_budget:,}")
