"""Workers that hand over, freeze or crash, and Stop through all of it."""

import signal

import pytest

from agents.catalogue import say
from agents.contract import Person, Request
from agents.newsroom import Newsroom
from bot.store import lanes
from bot.store.lanes import Entry
from tests.scenarios.thread import calls


async def test_a_turn_handed_over_keeps_its_card(thread, bot, model):
    model.hold("plan")
    await thread.mention()
    await thread.button("stop")
    await thread.until(lambda: model.calls_to("plan"))

    await bot.restart()

    await thread.gate()
    (card,) = thread.cards
    await thread.until(lambda: not card.buttons)


async def test_a_frozen_worker_that_wakes_takes_back_its_duplicate_and_writes_nothing(
    replicas, thread, slack, model, environment
):
    environment["COPYDESK_LEASE_SECONDS"] = 1
    frozen = await replicas.start(process=True)
    post, planning = slack.faults.hold("chat.postMessage"), model.hold("plan")
    await thread.mention()
    await post.reached.wait()
    await thread.until(lambda: model.calls_to("plan"))
    frozen.send(signal.SIGSTOP)
    slack.delivery.addresses.remove(frozen.address)
    await replicas.start()
    await thread.gate()
    await thread.approve()

    post.release.set()
    planning.set()
    await thread.until(lambda: len(thread.cards) == 3)
    frozen.send(signal.SIGCONT)

    await thread.until(lambda: len(thread.cards) == 2, "the duplicate to be taken back")
    await thread.approve()
    assert len(calls(slack, "chat.delete")) == 1
    assert thread.kinds == ["research", "draft", "review", "signoff"]


@pytest.mark.parametrize("typed", [False, True], ids=["clicked", "typed"])
async def test_stop_ends_the_running_turn_from_another_replica(
    typed, thread, replicas, slack, colleague, model
):
    model.hold("plan")
    await thread.mention()
    card = await thread.button("stop")
    slack.delivery.addresses[:] = [(await replicas.start()).address]

    await (thread.say("stop", by=colleague) if typed else thread.click(card, "stop", by=colleague))

    assert colleague.mention in (await thread.button("retry")).shown
    await thread.until(lambda: not thread.cards[0].buttons)


async def test_a_stop_that_no_worker_has_seen_yet_survives_a_restart(thread, bot, model, redis):
    model.hold("plan")
    await thread.mention()
    await thread.until(lambda: model.calls_to("plan") and thread.cards)
    await bot.stop()
    stop = Request(
        id="stop", author=Person(id=thread.editor.id), action="stop", gate=thread.root.ts
    )
    await lanes.append(redis, thread.id, Entry(request=stop), joins=True)

    await bot.start()

    await thread.button("retry")
    assert (thread.kinds, len(model.calls_to("plan"))) == (["notice"], 1)


@pytest.mark.parametrize("halting_works", [True, False], ids=["three_crashes", "five_crashes"])
async def test_a_request_that_keeps_crashing_is_set_aside_and_the_lane_moves_on(
    halting_works, thread, environment, monkeypatch
):
    environment["COPYDESK_LEASE_SECONDS"] = 0.5
    crashes, take_turn = [], Newsroom.take_turn

    async def crashing(newsroom, name, request, controls):
        if "poison" in request.text and not (halting_works and controls.halt.done()):
            crashes.append(request.id)
            raise RuntimeError
        return await take_turn(newsroom, name, request, controls)

    monkeypatch.setattr(Newsroom, "take_turn", crashing)
    await thread.mention("poison")
    await thread.say("What can you do?")

    await thread.section("notice")
    [failure] = thread.sections("failure")
    assert say("en", "failure.crashed") in failure.text
    assert ("retry" in failure.messages[0].buttons) == halting_works
    assert len(crashes) == (3 if halting_works else 5)
