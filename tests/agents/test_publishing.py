"""Who may publish what, as the flow decides it. The sites themselves are in the scenarios."""

import asyncio
from datetime import UTC, datetime

import pytest

from agents.contract import Controls, Halt
from agents.editorial.model.publication import Publication
from agents.intents import PublishResult
from bot.sandbox.search import SAMPLE_PAGES
from tests.agents.conversation import COLLEAGUE, EDITOR


@pytest.fixture
async def thread(open_thread):
    thread = await open_thread({"blog": "links"}, copydesk_library=SAMPLE_PAGES)
    await thread.click(await thread.reach_draft(), "approve")
    return thread


async def answer(thread, controls=None, *, state="draft", missing_author="", **failure):
    """What the outbox sends once the destination has answered."""
    job = thread.publications[-1]
    where = {"destination": job.destination, "url": "https://blog.example/?p=1", "remote_id": "1"}
    made = Publication(version=job.edition.number, state=state, mark="m", **where)
    made = made.model_copy(update={"missing_author": missing_author})
    result = PublishResult(piece=job.piece, order=job.order, **failure or {"publication": made})
    return (await thread.send(thread.request(intent=result), controls))[0]


async def test_a_signed_version_is_published_once_and_a_later_one_replaces_it(thread):
    button = thread.last("signoff")
    await thread.click(button, "publish")
    stopped = asyncio.Future()
    stopped.set_result(Halt(by=COLLEAGUE))
    link = await answer(thread, Controls(halt=stopped), state="live", missing_author="Ann Lee")
    [again] = await thread.click(button, "publish")

    [first] = thread.publications
    assert (first.edition.for_the_public, first.edition.citations) == (True, "links")
    assert not first.goes_live
    assert "signed off by editor" in first.summary and ".md" not in first.summary
    assert "(https://blog.example/?p=1)" in link.body and "not Ann Lee's" in link.body
    assert "published nothing" in again.body
    [recorded] = (await thread.record())["publications"]
    assert (recorded["version"], recorded["publisher"]) == (1, "editor")

    await thread.say("Make the ending shorter")
    [older] = await thread.say("publish to blog")
    [unsigned] = await thread.say("publish v2 to blog")
    [signoff] = await thread.click(thread.last("review"), "approve")
    await thread.click(older, "publish")
    assert older.gate.question.startswith("Publish v1 to blog?")
    assert "v2 is not signed off" in unsigned.body
    assert thread.publications == [first]

    assert "even if it is live" in signoff.gate.question
    await thread.click(signoff, "publish")
    second = thread.publications[-1]
    assert (second.edition.number, second.key, second.earlier.remote_id) == (2, first.key, "1")


async def test_only_someone_who_may_sign_off_publishes_and_only_in_person(thread):
    for who in (
        {"by": COLLEAGUE, "approvers": (EDITOR,)},
        {"by_guest": True},
        {"by_timer": True},
        {"commenter": "Someone"},
    ):
        [clicked] = await thread.click(thread.last("signoff"), "publish", **who)
        [typed] = await thread.say("publish to blog live", **who)
        assert all("Nothing was published" in it.as_text() for it in (clicked, typed))
    assert thread.publications == []


async def test_it_goes_live_only_when_that_is_plainly_asked_for_or_confirmed(thread):
    [asked] = await thread.say("publish it on the blog, where our other posts live")
    [unknown] = await thread.say("publish to wiki live")
    [past] = await thread.say("publish to blog at 2020-01-01 09:00")
    assert thread.publications == []
    assert "go live at once" in asked.gate.question
    assert "I have: blog" in unknown.body
    assert "has passed" in past.body

    late = datetime(2100, 3, 1, 20, tzinfo=UTC)
    await thread.click(asked, "publish")
    for text in ("Publish to Blog now", "blog に今すぐ公開して", "publish to blog with footnotes"):
        await thread.say(text)
    await thread.say("publish to blog tomorrow at 9am", time_zone="Asia/Tokyo", sent_at=late)

    assert [it.goes_live for it in thread.publications] == [True, True, True, False, False]
    assert thread.publications[-2].edition.citations == "footnotes"
    assert thread.publications[-1].goes_live_at == datetime(2100, 3, 3, tzinfo=UTC)


async def test_a_refusal_offers_retry_and_an_edit_there_is_overwritten_only_on_a_click(thread):
    await thread.say("publish to blog live")
    refused = await answer(thread, cause="bad_secret", detail="<b>[no](https://x.example)</b>")
    await thread.click(refused, "retry")
    await answer(thread, cause="unreachable")
    await thread.say("retry")
    edited = await answer(thread, edited_at="https://blog.example/?p=1")
    await thread.say("yes")
    await thread.click(edited, "overwrite")

    assert "did not accept the secret" in refused.body and "[no](" not in refused.body
    assert [it.overwrites for it in thread.publications] == [False, False, False, True]
    assert all(it.goes_live for it in thread.publications)


async def test_a_signed_companion_has_a_post_of_its_own(thread):
    await thread.say("publish to blog")
    await thread.say("Write a LinkedIn post from it")
    [signoff] = await thread.click(thread.last("review"), "approve")
    [which] = await thread.say("publish to blog")
    await thread.click(which, "publish")

    article, post = thread.publications
    assert signoff.gate.question == which.gate.question == "LinkedIn post · Publish v1 to blog?"
    assert post.edition.companion and post.key != article.key


async def test_a_yes_under_a_question_about_publishing_signs_nothing(thread):
    await thread.say("Make the ending shorter")
    await thread.say("publish to blog")

    [told] = await thread.say("yes")
    [signed] = await thread.say("approve v2")

    assert "Nothing was published or signed" in told.body
    assert (signed.kind, thread.publications) == ("signoff", [])
