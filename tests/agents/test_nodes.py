import asyncio
import gc
import weakref

from google.adk import Context, Workflow
from google.adk.runners import InMemoryRunner
from google.adk.workflow import FunctionNode

from agents.runtime import nodes


async def test_a_finished_stage_leaves_nothing_in_memory():
    held = weakref.WeakSet()

    async def turn(ctx: Context):
        nodes.parent.set(ctx)
        held.add(sources := asyncio.Event())
        await nodes.as_node("stage", lambda: asyncio.sleep(0, sources))

    root = FunctionNode(func=turn, rerun_on_resume=True)
    runner = InMemoryRunner(node=Workflow(name="flow", edges=[("START", root)]))
    await runner.run_debug("go", quiet=True)
    await asyncio.sleep(0)
    gc.collect()

    assert list(held) == []
