"""Requests that come from a timer."""

from agents.intents import Approve, Export


async def test_a_timer_can_ask_for_work_but_approves_nothing(thread):
    review = await thread.reach_draft()

    [refusal] = await thread.say("", intent=Approve(gate=review.gate.id), by_timer=True)
    [answer] = await thread.say("", intent=Export(file="md"), by_timer=True)

    assert refusal.kind == "notice"
    assert b"draft: true" in answer.file.content
