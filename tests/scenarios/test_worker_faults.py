"""Workers that hand over, freeze or crash, and Stop through all of it."""

import signal

import pytest

from agents.contract import Person, Request
from agents.intents import Stop
from agents.messages import say
from agents.runtime.runner import FlowRunner
from bot.store.home_index import HomeIndex
from bot.store.queue import lanes
from bot.store.queue.hold import LeaseLost
from bot.store.queue.lanes import Entry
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


@pytest.mark.parametrize("wakes", [True, False], ids=["it_wakes", "it_dies"])
async def test_a_frozen_workers_duplicate_is_taken_back_and_it_writes_nothing(
    wakes, replicas, thread, slack, model, environment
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

    # With nobody to hear of the duplicate, only its sender can take it back.
    listening = list(slack.delivery.addresses)
    if wakes:
        slack.delivery.addresses.clear()
        slack.delivery.retry_delays = ()
    post.release.set()
    planning.set()
    await thread.until(lambda: len(thread.cards) == 3)
    frozen.send(signal.SIGCONT if wakes else signal.SIGKILL)

    await thread.until(lambda: len(thread.cards) == 2, "the duplicate to be taken back")
    slack.delivery.addresses[:] = listening
    await thread.approve()
    assert len(calls(slack, "chat.delete")) == 1
    assert thread.kinds == ["research", "draft", "review", "signoff"]


async def test_a_late_write_does_not_put_a_signed_off_piece_back_on_the_home_tab(
    thread, redis, idle
):
    await thread.reach_draft()
    await idle()
    pieces, channels = HomeIndex(redis), [thread.channel.id]
    (drafted,) = (await pieces.drafted(channels, 1)).newest

    async def confirm_and_freeze():
        if thread.files:
            raise LeaseLost
        await thread.approve()

    with pytest.raises(LeaseLost):
        await pieces.update(drafted, confirm_and_freeze)

    assert (await pieces.drafted(channels, 1)).newest == ()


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
    await thread.until(lambda: not thread.cards)


async def test_a_stop_that_no_worker_has_seen_yet_survives_a_restart(thread, bot, model, redis):
    model.hold("plan")
    await thread.mention()
    await thread.until(lambda: model.calls_to("plan") and thread.cards)
    await bot.stop()
    stop = Request(id="stop", author=Person(id=thread.editor.id), intent=Stop(turn=thread.root.ts))
    await lanes.append(redis, thread.id, Entry(request=stop), joins=True)

    await bot.start()

    await thread.button("retry")
    assert (thread.kinds, len(model.calls_to("plan"))) == (["notice"], 1)


@pytest.mark.parametrize("halting_works", [True, False], ids=["three_crashes", "five_crashes"])
async def test_a_request_that_keeps_crashing_is_set_aside_and_the_lane_moves_on(
    halting_works, thread, environment, monkeypatch
):
    environment["COPYDESK_LEASE_SECONDS"] = 0.5
    crashes, take_turn = [], FlowRunner.take_turn

    async def crashing(runner, name, request, controls):
        if "poison" in request.text and not (halting_works and controls.halt.done()):
            crashes.append(request.id)
            raise RuntimeError
        return await take_turn(runner, name, request, controls)

    monkeypatch.setattr(FlowRunner, "take_turn", crashing)
    await thread.mention("poison")
    await thread.say("What can you do?")

    await thread.reply("notice")
    [failure] = thread.replies("failure")
    assert say("en", "failure.crashed") in failure.text
    assert ("retry" in failure.messages[0].buttons) == halting_works
    assert len(crashes) == (3 if halting_works else 5)
