"""Work keeps within the budgets, and what a thread has can be reached past them."""

import asyncio
import math

import pytest

from agents.contract import Remark, Request
from agents.editorial.model.value import fingerprint
from agents.runtime.meter import Reservation
from agents.stages.routing.plain_forms import read_plainly
from bot.sandbox.model import Fault
from bot.sandbox.search import SAMPLE_PAGES
from tests.agents.conversation import COLLEAGUE, EDITOR, TOPIC, Conversation

FAR_PAST = 30_000_000
LONG = "# Pilots\n\n" + "".join(f"## Berth {n}\n\nPilots board here.\n\n" for n in range(30))


async def leave(thread, tokens):
    """Spends all of the thread's budget but this."""
    meter = thread.runner._services.meter
    spent = (await meter.read(thread.id)).tokens
    await meter.add(thread.id, model="other", tokens=3_000_000 - spent - tokens)


def jobs(model, since=0):
    """The calls beyond those that read the request."""
    early = ("route", "bounds", "brief", "plan", "handover")
    return [call.job for call in model.calls[since:] if call.job not in early]


async def test_an_upload_that_cannot_fit_spends_nothing_and_the_draft_can_still_be_signed(
    thread, model
):
    await thread.reach_draft()
    await leave(thread, 20_000)
    before = len(model.calls)

    [failure] = await thread.upload("pilots-v1.md", LONG)

    assert jobs(model, before) == []
    assert "needs about" in failure.body
    assert "left of its 3,000,000" in failure.body

    await leave(thread, -FAR_PAST)
    before = len(model.calls)
    assert await thread.say("@UCOLLEAGUE lunch?") == []
    [kept] = await thread.say("the ending drags", by=COLLEAGUE)
    assert (kept.private_to, kept.gate) == (COLLEAGUE, None)
    assert (await thread.say("show the draft", by_guest=True))[0].body.startswith("# ")
    assert (await thread.say("Word で送ってください"))[0].file.name.endswith(".docx")
    [warning] = await thread.say("approve")
    assert "the ending drags" in warning.body
    assert "pilots-v1.md" in warning.body
    assert (await thread.say("yes"))[0].kind == "signoff"
    assert model.calls[before:] == []


async def test_the_buttons_work_when_the_day_is_spent(thread, model):
    review = await thread.reach_draft()
    await thread.runner._services.meter.add("elsewhere", model="other", tokens=FAR_PAST)
    before = len(model.calls)

    [draft] = await thread.say("", action="show", gate="1")
    [research] = await thread.say("", action="findings")
    [signoff] = await thread.click(review, "approve")

    assert draft.body.startswith("# ")
    assert research.kind != "failure"
    assert signoff.file.content.startswith((b"# ", b"---"))
    assert model.calls[before:] == []


async def test_queued_calls_stop_at_the_budget_when_the_estimate_was_too_low(thread, model):
    await thread.reach_draft()
    await leave(thread, 80_000)
    model.script("judge", "not JSON " * 10_000, times=60)

    [failure] = await thread.upload("pilots-v1.md", LONG)

    spent, one_answer = (await thread.runner._services.meter.read(thread.id)).tokens, 25_000
    assert "COPYDESK_THREAD_BUDGET" in failure.body
    assert 3_000_000 - 2 * one_answer < spent < 3_000_000 + one_answer


async def test_calls_that_wait_for_a_budget_leave_the_model_to_other_threads(open_thread):
    thread = await open_thread(copydesk_library=SAMPLE_PAGES, copydesk_model_slots=1)
    other = Conversation(thread.runner, thread.sessions, thread.artifacts)
    other.id, meter = "other", thread.runner._services.meter
    under_way = Reservation("call", fingerprint(thread.id), "", 4_000_000, math.inf)
    await meter.standing(thread.id, "", under_way)
    waiting = asyncio.create_task(thread.mention())

    async with asyncio.timeout(20):
        [research] = await other.mention()
    assert (research.kind, waiting.done()) == ("research", False)

    await meter.release(under_way.id)
    assert (await waiting)[0].kind == "research"


async def test_a_message_that_went_unread_comes_back_with_a_typed_retry(thread, model):
    await thread.mention()
    await leave(thread, -FAR_PAST)
    await thread.say("nice weather")
    await thread.say("where is this from?")
    [still] = await thread.say("retry")
    await leave(thread, 100_000)

    [answer] = await thread.say("retry")

    assert (still.private_to, answer.kind) == (EDITOR, "answer")


@pytest.mark.parametrize(
    ("text", "files"),
    [
        ("/fanout " + "\n".join(f"pilots at berth {n}" for n in range(6)), {}),
        ("check this", {"draft.md": LONG, "notes.txt": "Pilots board at the buoy."}),
        (TOPIC, {"log.txt": "".join(f"Ship {n} took a pilot.\n\n" for n in range(3000))}),
    ],
    ids=["fan-out", "check", "long source"],
)
async def test_a_job_that_cannot_fit_says_so_before_it_spends(open_thread, model, text, files):
    thread = await open_thread(
        copydesk_library=SAMPLE_PAGES, copydesk_thread_budget=15_000, copydesk_model_context=16_000
    )

    [failure] = await thread.attach(text, files)

    assert "COPYDESK_THREAD_BUDGET" in failure.body
    assert jobs(model) == []


async def test_writing_is_estimated_first_and_what_is_paid_for_is_free(thread, model):
    [research] = await thread.mention()
    await leave(thread, 15_000)
    [refused] = await thread.click(research, "approve")
    assert model.calls_to("write") == []

    await leave(thread, 100_000)
    model.script("review", Fault(400))
    [failed] = await thread.click(refused, "retry")
    await leave(thread, 20_000)

    assert (await thread.click(failed, "retry"))[-1].kind == "review"


async def test_a_repair_does_not_start_past_the_budget(open_thread, model):
    thread = await open_thread(copydesk_thread_budget=3000)
    model.script("split", "not JSON " * 1500)

    [failure] = await thread.say("/fanout harbours")

    assert "COPYDESK_THREAD_BUDGET" in failure.body
    assert jobs(model) == ["split"]


async def test_one_person_leaves_the_others_a_part_of_the_day(open_thread, model):
    thread = await open_thread(copydesk_library=SAMPLE_PAGES, copydesk_daily_budget=400_000)
    meter = thread.runner._services.meter
    await meter.add("elsewhere", model="other", tokens=300_000, person=EDITOR.id)

    [failure] = await thread.mention()
    own = (await meter.standing(thread.id, EDITOR.id)).person
    [research] = await thread.click(failure, "retry", by=COLLEAGUE)

    assert "COPYDESK_PERSON_SHARE" in failure.body
    assert research.kind == "research"
    assert (await meter.standing(thread.id, EDITOR.id)).person == own


async def test_a_note_is_charged_to_its_author_whoever_speaks_next(thread):
    await thread.mention()
    await thread.say("add weather limits", more_waiting=True)

    [research] = await thread.say("@UEDITOR lunch?", by=COLLEAGUE)

    standing = await thread.runner._services.meter.standing(thread.id, COLLEAGUE.id)
    assert research.kind == "research"
    assert 0 < standing.person < 2500


@pytest.mark.parametrize(
    ("reading", "texts"),
    [
        (
            ("approve", None, None),
            ["Approve", "yes please", "Sign it off.", "承認します。", "はい"],
        ),
        (("approve", None, 2), ["approve v2", "v2を承認"]),
        (("show", None, None), ["please show me the draft", "原稿を見せてください"]),
        (("show", "docx", None), ["send it as Word", "export as a Word file", "ワードで送って"]),
        (("show", "html", 1), ["send v1 as HTML"]),
        (("show", "record", None), ["send the record", "記録を送って"]),
        (("show", "research", None), ["show the research", "調査を見せて"]),
        (("stop", None, None), ["please stop", "止めてください"]),
        (
            None,
            ["approve?", "yes, but shorter", "not approved", "> approved", "承認しません", "v2"],
        ),
    ],
)
def test_code_reads_only_a_whole_message_in_a_plain_form(reading, texts):
    for text in texts:
        read = read_plainly(Request(id="1", author=EDITOR, text=text), ())
        assert (read and (read.intent, read.show, read.version)) == reading, text


@pytest.mark.parametrize(
    "text",
    [
        "Send it as HTML, Word and Markdown",
        "send v1 as an HTML file, as Word, and as md please",
        "HTML と Word、Markdown で送って",
    ],
)
def test_code_reads_a_request_for_several_files(text):
    read = read_plainly(Request(id="1", author=EDITOR, text=text), ())

    assert (read.show, *read.more_files) == ("html", "docx", "md")


def test_a_yes_after_a_colleagues_question_is_no_approval():
    asked = [Remark(author=COLLEAGUE.label, text="Coffee?")]

    assert read_plainly(Request(id="1", author=EDITOR, text="yes"), asked) is None
    assert read_plainly(Request(id="1", author=EDITOR, text="approve"), asked)
