"""Runs stages and parallel workers as ADK nodes, so that each shows in the trace by name."""

import functools
import itertools
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import ContextVar
from typing import Any, ParamSpec, TypeVar

from google.adk import Context

from agents.concurrency import heed_cancellation
from agents.llm.agent import WorkNode
from agents.metrics import STAGE_SECONDS

P = ParamSpec("P")
T = TypeVar("T")

parent: ContextVar[Context | None] = ContextVar("parent", default=None)
"""The ADK node that is running. Work done outside a turn has none."""

_runs = itertools.count()


async def as_node(name: str, work: Callable[[], Awaitable[T]]) -> T:
    """The result of `work`, run as a child of the running node if there is one."""
    context = parent.get()
    if context is None:
        return await work()
    results: list[T | Exception] = []

    # The result goes around ADK, which would copy it into the session. So does a failure, which
    # ADK would try to store too, and wait for ever if the store is what failed.
    async def node(ctx: Context) -> None:
        token = parent.set(ctx)
        try:
            with STAGE_SECONDS.labels(name.rstrip("_0123456789")).time():
                results.append(await work())
        except Exception as failure:
            results.append(failure)
        finally:
            parent.reset(token)

    run_id = f"r{next(_runs)}"
    await context.run_node(WorkNode(name=name, work=node), run_id=run_id, use_sub_branch=True)
    heed_cancellation()
    if isinstance(results[0], Exception):
        raise results[0]
    return results[0]


def stage(function: Callable[P, Awaitable[T]]) -> Callable[P, Coroutine[Any, Any, T]]:
    """Makes a function run as a node of its own name."""

    @functools.wraps(function)
    async def run(*args: P.args, **kwargs: P.kwargs) -> T:
        return await as_node(function.__name__, lambda: function(*args, **kwargs))

    return run
