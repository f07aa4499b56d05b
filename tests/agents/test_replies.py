import json

import pytest

from tests.agents.conversation import COLLEAGUE


@pytest.mark.parametrize("text", ["", "what can you do?"])
async def test_a_mention_with_no_topic_gets_help(thread, text):
    [reply] = await thread.mention(text)

    assert reply.body.startswith("Mention me with a topic")


async def test_colleagues_talking_get_no_reply(thread):
    await thread.mention()

    assert await thread.say("@UEDITOR lunch at one?", by=COLLEAGUE) == []


async def test_a_question_is_answered_with_its_source_and_leaves_the_gate_open(thread):
    [research] = await thread.mention()

    [answer] = await thread.say("What do the pilots need from the harbour?")
    await thread.click(research, "approve")

    assert "Sources" in answer.body
    assert thread.last("draft").title == "Draft v1"


async def test_showing_again_is_word_for_word_and_calls_no_writer(thread, model):
    await thread.reach_draft()
    draft, [research] = thread.last("draft"), await thread.say("show the research")
    await thread.say("shorter ending")
    before = len(model.calls)

    assert (await thread.say("show the research"))[0].body == research.body
    assert (await thread.say("show v1"))[0].body == draft.body
    assert "no v7" in (await thread.say("show v7"))[0].body
    assert {call.job for call in model.calls[before:]} == {"route"}


async def test_the_file_comes_early_only_when_asked_for(thread):
    await thread.reach_draft()

    [reply] = await thread.say("send me the file")

    assert reply.file.name.endswith("-v1.md")


async def test_state_and_prompts_stay_small_in_a_long_thread(thread, model):
    await thread.reach_draft()
    for number in range(30):
        await thread.say(f"@UCOLLEAGUE remark {number:02}")

    prompts = [len(call.prompt) for call in model.calls_to("route")]
    assert prompts[-1] == prompts[-15]
    assert len(json.dumps(await thread.state())) < 3000
