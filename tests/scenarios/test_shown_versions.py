"""Only a version that was shown can be signed, and a diff is against the last one shown."""

import pytest

from bot.store.keys import key
from tests.fixtures.dumps import dump, restore
from tests.scenarios.thread import label


@pytest.fixture
async def unshown(thread, slack, idle):
    """Slack takes the card of a revision, and then refuses v2 in every form."""
    await thread.reach_draft()
    await idle()
    slack.faults.refuse("chat.postMessage", "invalid_blocks", times=2, after=1)
    await thread.say("end with: Never seen.")
    await thread.until(lambda: len(thread.replies("review")) == 2)
    await idle()
    return thread


async def test_a_draft_that_slack_refused_has_no_approve_and_is_shown_before_it_is_signed(unshown):
    review = unshown.replies("review")[1]
    assert "can't be approved" in review.text
    assert not review.messages[-1].buttons

    await unshown.gate(after=await unshown.say("approved"))

    assert unshown.files == []
    assert "Never seen." in unshown.replies("draft")[-1].text
    assert (await unshown.approve()).name.endswith("-v2.md")


async def test_the_next_diff_is_against_the_last_version_shown(unshown):
    await unshown.gate(after=await unshown.say("change the opening"))

    draft = unshown.replies("draft")[-1].text
    assert "Draft v3: what changed since v1" in draft
    assert "Never seen." in draft


@pytest.mark.parametrize("slack_is", ["quick", "slow"])
async def test_after_a_restore_an_approval_under_a_lost_version_signs_nothing(
    slack_is, thread, bot, slack, redis, idle
):
    await thread.reach_draft()
    await idle()
    backup = {name: it for name, it in (await dump(redis)).items() if key("jobs") not in name}
    await thread.revise("end with: Lost.")
    await idle()
    await bot.stop()
    await redis.flushall()
    await restore(redis, backup)
    await bot.start()
    slack.faults.rate_limit("conversations.replies", times=int(slack_is == "slow"))

    gate = await thread.gate(after=await thread.say("approved"))

    assert thread.files == []
    assert (label(gate)["kind"], "Sign off v1?" in gate.shown) == ("review", True)
    assert (await thread.approve()).name.endswith("-v1.md")


async def test_a_stopped_revision_leaves_the_draft_its_buttons_and_one_retry(thread, model, idle):
    review = await thread.reach_draft()
    model.hold("revise")
    await thread.say("shorter ending")
    card = await thread.button("stop", after=review)
    await thread.say("change the opening")

    await thread.click(card, "stop")
    stopped = await thread.button("retry")
    await idle()

    assert "approve" in thread.channel.messages[review.ts].buttons
    assert sum("retry" in post.buttons for post in thread.posts) == 1
    await thread.click(stopped, "retry")
    assert (await thread.reply("draft", after=stopped)).text.count("✅") == 2
