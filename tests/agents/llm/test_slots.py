import asyncio
import random

import pytest

from agents.llm.slots import Slots
from bot.sandbox.search import SAMPLE_PAGES
from tests.agents.conversation import Conversation, until


async def test_a_fan_out_does_not_starve_another_thread(open_thread, model):
    busy = await open_thread(copydesk_library=SAMPLE_PAGES, copydesk_model_slots=4)
    other = Conversation(busy.newsroom, busy.sessions, busy.artifacts)
    other.id = "other"
    one = model.hold("research")
    model.hold("research", times=49)
    tasks = "\n".join(f"pilot question {number}" for number in range(50))
    fanning = asyncio.create_task(busy.say(f"/fanout {tasks}"))
    await until(lambda: len(model.calls) == 4)
    asking = asyncio.create_task(other.mention("what can you do?"))
    await until(lambda: "other" in busy.newsroom._services.models._slots._waiting)

    one.set()

    assert (await asking)[0].kind == "notice"
    assert model.calls[4].job == "route"
    fanning.cancel()
    await asyncio.wait([fanning])


@pytest.mark.parametrize("seed", range(20))
async def test_no_order_of_calls_and_cancellations_leaks_or_oversells_a_slot(seed):
    slots, chance, running, most = Slots(3), random.Random(seed), set(), []

    async def call(number):
        async with slots.hold(str(number % 4)):
            running.add(number)
            most.append(len(running))
            try:
                for _ in range(chance.randrange(4)):
                    await asyncio.sleep(0)
            finally:
                running.remove(number)

    calls = [asyncio.create_task(call(number)) for number in range(30)]
    for _ in range(12):
        await asyncio.sleep(0)
        chance.choice(calls).cancel()
    await asyncio.wait(calls)

    assert max(most) == 3
    async with asyncio.timeout(5), slots.hold("a"), slots.hold("b"), slots.hold("c"):
        pass
