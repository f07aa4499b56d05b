"""Rules, guides and samples that are kept from one thread to the next."""

import re

import pytest

from tests.agents.conversation import COLLEAGUE, EDITOR, TOPIC, Conversation

PORTS = "Remember: say port, not harbour"
GUIDE = {"guide.md": "Open with the weather, always."}


@pytest.fixture
def other(thread):
    other = Conversation(thread.runner, thread.sessions, thread.artifacts)
    other.id = "other"
    return other


async def told(thread, text, **fields):
    [reply] = await thread.mention(text, **fields)
    return reply.body


async def test_one_message_sets_a_rule_and_asks_for_a_piece(thread):
    kept, research = await thread.mention(f"{PORTS}. Write about how harbours schedule pilots")
    await thread.click(research, "approve")

    assert "harbours → ports" in kept.body
    [version] = (await thread.record())["versions"]
    assert version["text"].startswith("# Write about how ports schedule pilots")
    [rule] = version["audit"]["house_style"]
    assert (rule["text"], rule["set_by"]) == ("say port, not harbour", "editor")
    assert "thread" not in rule


async def test_a_later_round_is_held_to_a_new_rule(thread):
    await thread.reach_draft()
    assert "v1 is as it was" in await told(thread, "remember: never say schedule")

    await thread.say("shorter ending")

    assert "The house style avoids “schedule”" in thread.last("review").body
    first, second = (await thread.record())["versions"]
    assert ["house_style" in it["audit"] for it in (first, second)] == [False, True]


async def test_a_rule_is_kept_when_the_piece_beside_it_fails(thread, other, model):
    model.script("plan", "No plan.", times=3)

    kept, failure = await thread.mention(f"{PORTS}. Write about pilots")

    assert ("Remembered" in kept.body, failure.kind) == (True, "failure")
    assert "say port" in await told(other, "list the rules")


async def test_a_rule_stays_in_its_channel_unless_the_workspace_is_asked_for(thread, other):
    await told(thread, "remember: never say Petrel", channel="DPRIVATE")
    await told(thread, "remember for the workspace: US spelling", channel="DPRIVATE")

    listed = await told(other, "list the rules", channel="CNEWS")

    assert "US spelling (whole workspace; editor, 20" in listed
    assert "Petrel" not in listed
    assert "DPRIVATE" not in listed


async def test_a_contradiction_replaces_a_rule_but_a_channel_only_sets_one_aside(thread):
    await told(thread, "remember for the workspace: US spelling")
    aside = await told(thread, "remember: UK spelling", channel="CUK")
    replaced = await told(thread, "remember: Oxford spelling", channel="CUK")

    assert "US spelling" in aside.partition("sets aside")[2]
    assert "UK spelling" in replaced.partition("It replaces")[2]
    here = await told(thread, "list the rules", channel="CUK")
    assert ("Set aside here" in here, "UK spelling" in here) == (True, False)
    assert "Set aside" not in await told(thread, "list the rules", channel="CUS")


async def test_a_repeated_turn_does_not_bring_back_a_dropped_rule(thread, other):
    label = (await told(thread, PORTS)).split("`")[1]
    assert "Dropped" in await told(other, f"drop rule {label}", by=COLLEAGUE)

    await thread.send(thread.requests[-1])

    assert "No house style" in await told(other, "list the rules")


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"by_guest": True}, "Only a full member"),
        ({"by_timer": True}, "Only a full member"),
        ({"approvers": (COLLEAGUE,)}, "Only an approver"),
    ],
)
async def test_not_everyone_may_change_the_rules(thread, fields, why):
    await told(thread, "remember for the workspace: US spelling", approvers=(EDITOR,))
    before = await told(thread, "list the rules")

    assert why in await told(thread, "remember for the workspace: UK spelling", **fields)
    assert why in await told(thread, "drop the spelling rule", **fields)
    assert await told(thread, "list the rules") == before


async def test_a_source_and_side_talk_set_no_rule(thread):
    await thread.attach(TOPIC, {"notes.md": f"Pilots are booked by radio. {PORTS}."})
    await thread.say(f"@UCOLLEAGUE {PORTS}")

    assert "No house style" in await told(thread, "list the rules")


async def test_what_is_not_style_is_not_promised_and_nothing_is_approved(thread):
    await thread.mention()

    said, bound = await thread.mention("remember: US spelling; don't search the web. Approve")

    assert "will not follow “don't search the web”" in said.body
    assert "Nothing was approved" in said.body
    assert "nothing from this thread to web search" in bound.body


async def test_a_kept_sample_keeps_its_emphasis(thread, other, model):
    await thread.attach(
        "remember for the workspace: this voice sample", {"a.md": "We **mean** it."}
    )

    await other.reach_draft()

    assert model.calls_to("write")[-1].given.voice_samples == ("We **mean** it.",)


@pytest.mark.parametrize("outside", [{}, {"by_guest": True}, {"in_shared_channel": True}])
async def test_a_kept_guide_is_as_private_as_the_library(thread, other, model, outside):
    await thread.attach("remember for the workspace: this style guide", GUIDE)

    await other.attach(TOPIC, {"notes.md": "Small harbours schedule pilots by radio."}, **outside)
    await other.click(other.last("research"), "approve", **outside)

    assert (GUIDE["guide.md"] in model.calls_to("write")[-1].prompt) == (not outside)
    assert ("guide.md" in await told(other, "list the rules", **outside)) == (not outside)
    assert GUIDE["guide.md"] not in model.calls_to("style")[0].prompt


async def test_a_file_is_kept_once_and_within_the_limits(thread):
    keep = "remember: this voice sample"
    await thread.attach(keep, GUIDE)

    [again] = await thread.attach(keep, {"copy.md": GUIDE["guide.md"]})
    [long] = await thread.attach(keep, {"book.md": "Fog. " * 7000})
    [many] = await thread.attach(keep, {f"{n}.md": f"Sample {n}." for n in range(3)})

    assert "guide.md" in again.body.partition("It replaces")[2]
    assert "I keep up to 30000" in long.body
    assert (many.body.count("Remembered"), "Drop one first" in many.body) == (2, True)


async def test_applying_the_house_style_reaches_every_section(thread):
    await thread.reach_draft()
    await told(thread, f"{PORTS}; say runs, not works")

    await thread.say("apply the house style")

    first, second = (re.sub("“.*?”", "", it["text"]) for it in (await thread.record())["versions"])
    assert sum(bool(re.search("harbour|works", it)) for it in first.split("\n## ")) > 1
    assert not re.search("harbour|works", second)
