import asyncio
import random

import pytest

from agents.llm.slots import Caller, Slots
from bot.sandbox.search import SAMPLE_PAGES
from tests.agents.conversation import Conversation, until


async def test_a_fan_out_does_not_starve_another_thread(open_thread, model):
    busy = await open_thread(copydesk_library=SAMPLE_PAGES, copydesk_model_slots=4)
    other = Conversation(busy.runner, busy.sessions, busy.artifacts)
    other.id = "other"
    one = model.hold("research")
    model.hold("research", times=49)
    tasks = "\n".join(f"pilot question {number}" for number in range(50))
    fanning = asyncio.create_task(busy.say(f"/fanout {tasks}"))
    await until(lambda: len(model.calls_to("research")) == 4)
    asking = asyncio.create_task(other.say("help"))
    await until(lambda: len(busy.runner._services.models.slots._waiting) == 2)

    one.set()

    assert (await asking)[0].kind == "notice"
    assert model.calls[5].job == "route"
    fanning.cancel()
    await asyncio.wait([fanning])


@pytest.mark.parametrize("seed", range(20))
async def test_no_order_of_calls_and_cancellations_leaks_or_oversells_a_slot(seed):
    slots, chance, running, most = Slots(3), random.Random(seed), set(), []
    callers = [Caller() for _ in range(4)]

    async def call(number):
        async with slots.hold(callers[number % 4]):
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
    async with asyncio.timeout(5), slots.hold(Caller()), slots.hold(Caller()), slots.hold(Caller()):
        pass


async def test_work_that_nobody_waits_for_leaves_room_until_it_is_hurried():
    slots, ahead, started = Slots(2), Caller(patient=True), []

    async def call(caller):
        async with slots.hold(caller):
            started.append(caller)

    async with slots.hold(Caller()):
        patient = asyncio.create_task(call(ahead))
        await asyncio.create_task(call(Caller()))
        assert ahead not in started

        slots.hurry(ahead)
        await patient
