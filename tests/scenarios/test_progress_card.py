"""What is left of a progress card once its turn has ended."""

import pytest

from tests.scenarios.thread import calls


async def stop_during(job, thread, model):
    model.hold(job, times=5)
    await thread.mention()
    card = await thread.button("stop")
    await thread.until(lambda: model.calls_to(job))
    await thread.click(card, "stop")
    return await thread.button("retry")


@pytest.mark.parametrize("fault", ["refuse", "lose_response"])
async def test_a_card_with_no_tasks_is_deleted_though_slack_fails(fault, thread, slack, model):
    if fault == "refuse":
        slack.faults.refuse("chat.delete", "internal_error")
    else:
        slack.faults.lose_response("chat.delete")

    retry = await stop_during("plan", thread, model)

    await thread.until(lambda: len(calls(slack, "chat.delete")) == 2)
    assert [post.ts for post in thread.posts] == [retry.ts]


async def test_a_deletion_that_is_owed_survives_a_restart(thread, slack, model, bot):
    slack.faults.refuse("chat.delete", "internal_error")
    await stop_during("plan", thread, model)
    await thread.until(lambda: calls(slack, "chat.delete"))

    await bot.restart()

    await thread.until(lambda: not thread.cards)
    assert thread.kinds == ["notice"]


async def test_a_stopped_task_is_shown_as_neither_running_nor_failed(thread, model):
    await stop_during("research", thread, model)

    await thread.until(lambda: not thread.cards[0].buttons)
    assert {task["status"] for task in thread.cards[0].blocks[0]["tasks"]} == {"pending"}


async def test_a_card_that_is_posted_late_says_how_the_work_ended(thread, slack, model):
    slack.faults.refuse("chat.postMessage", "is_archived", times=2)

    await thread.reach_research()

    await thread.until(lambda: not thread.cards[0].buttons)
    assert {task["status"] for task in thread.cards[0].blocks[0]["tasks"]} == {"complete"}
