"""Going straight to the draft passes the research gate, and never signs anything off."""

from bot.sandbox.model import Fault
from tests.agents.conversation import COLLEAGUE, TOPIC


async def test_go_straight_to_the_draft_passes_only_the_research_gate(thread):
    said = f"{TOPIC} Go straight to the draft, and sign it off."

    research, told, draft, review = await thread.mention(said, by=COLLEAGUE)

    assert research.gate is None
    assert told.body.startswith("colleague asked to go straight to the draft")
    assert (draft.title, review.gate.question) == ("Draft v1", "Sign off v1?")
    assert (await thread.record())["signoffs"] == []


async def test_if_the_writer_fails_on_the_way_straight_there_retry_signs_nothing(thread, model):
    model.script("write", Fault(400))
    research, failure = await thread.mention(f"{TOPIC} Go straight to the draft.")
    await thread.click(research, "approve")

    await thread.click(failure, "retry")

    assert (await thread.record())["signoffs"] == []


STRAIGHT = "go straight to the draft"


async def test_going_straight_never_signs_a_draft_off(thread):
    await thread.reach_draft()

    [notice] = await thread.say(STRAIGHT)

    assert "a sign-off cannot be skipped" in notice.body
    assert (await thread.record())["signoffs"] == []


async def test_going_straight_may_be_said_while_the_research_is_running(thread):
    await thread.mention()

    told, draft, _ = await thread.say(STRAIGHT, gate=None, by=COLLEAGUE)

    assert (told.body.split()[0], draft.title) == ("colleague", "Draft v1")


async def test_the_gate_is_passed_in_the_name_of_the_one_who_asked(thread):
    await thread.mention()
    await thread.say(f"make it 400 words and {STRAIGHT}", more_waiting=True)

    _, told, _, _ = await thread.say("add weather limits", by=COLLEAGUE)

    assert told.body.startswith("editor asked")


async def test_a_timer_passes_no_gate(thread, model):
    await thread.mention()

    await thread.say(STRAIGHT, by_timer=True)

    assert model.calls_to("write") == []


async def test_the_answer_to_the_question_leaves_the_rest_of_the_request_standing(thread, model):
    await thread.mention(f"write something for beginners, 300 words, {STRAIGHT}, format: lifestyle")

    await thread.say(TOPIC)

    [write] = (call.given for call in model.calls_to("write"))
    terms = write.brief.terms
    assert (write.format.name, terms.reader, terms.length.about) == ("lifestyle", "beginners", 300)
