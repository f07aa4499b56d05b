"""Failures that bots like this one have shipped: what happens, and the right result."""

import asyncio
import re

import pytest
from markdown_it import MarkdownIt

from agents.editorial.model.research import Fact
from agents.llm.jobs.parts import Manuscript
from agents.llm.jobs.researcher.research import Report
from agents.messages import say
from bot.sandbox.model import Fault
from bot.sandbox.slack import BOT
from bot.store.keys import key
from tests.scenarios.thread import calls

both_modes = pytest.mark.parametrize("socket_mode", [False, True], ids=["http", "socket"])


@pytest.fixture
def stored(redis):
    """Names the keys that hold anything about a channel or a lane."""

    async def stored(channel):
        return await redis.keys(f"*{channel.id}*") + await redis.keys(f"{key('lane')}*")

    return stored


@both_modes
async def test_a_mention_that_comes_many_times_to_two_replicas_runs_once(
    socket_mode, replicas, slack, thread, model, idle
):
    for _ in range(2):
        await replicas.start(socket_mode=socket_mode)
    slack.faults.duplicate_events = True

    await thread.reach_research()
    await slack.delivery.attempt("events_api", slack.delivery.attempts[0].payload, retry=1)
    await idle()

    assert (thread.kinds, thread.cards) == (["research"], thread.posts[:1])
    assert len(model.calls_to("route")) == 1
    assert all(attempt.acknowledged for attempt in slack.delivery.attempts)


async def test_a_mention_of_which_only_the_retry_arrives_runs_once(slack, thread, idle):
    slack.faults.only_retries = True

    await thread.mention("")
    await idle()

    assert {attempt.retry for attempt in slack.delivery.attempts} == {1}
    assert thread.kinds == ["notice"]


async def test_talk_in_a_thread_that_the_bot_was_never_asked_into_leaves_no_trace(
    slack, thread, channel, model, stored, idle
):
    await thread.say("Lunch?")
    await thread.say("Approve")
    await slack.people.delete(thread.root)
    await idle()

    assert [call.method for call in slack.calls] == ["auth.test"]
    assert (model.calls, await stored(channel)) == ([], [])


async def test_a_mention_by_another_bot_does_nothing(slack, thread, channel, model, stored, idle):
    await thread.mention(by=slack.workspace.add_person("Deploys", bot=True))
    await idle()

    assert (thread.posts, model.calls, await stored(channel)) == ([], [], [])


async def test_a_root_that_is_edited_or_gains_a_reply_starts_no_new_run(slack, thread, model, idle):
    await thread.reach_research()

    await slack.people.edit(thread.root, f"{BOT.mention} something else")
    await idle()

    assert thread.kinds == ["research"]
    assert len(model.calls_to("route")) == 1


@pytest.mark.parametrize("broadcast", [False, True], ids=["reply", "sent_to_channel"])
async def test_a_colleague_is_heard_with_the_threads_context(broadcast, thread, colleague, model):
    await thread.reach_draft()

    await thread.gate(after=await thread.say("shorter ending", by=colleague, broadcast=broadcast))

    prompt = model.calls_to("revise")[0].prompt
    assert "shorter ending" in prompt
    assert "small harbours schedule pilots" in prompt


async def test_two_approvals_at_once_make_one_step_and_a_late_click_is_answered_in_private(
    thread, editor, colleague, idle
):
    old = await thread.reach_research()

    await asyncio.gather(*(thread.click(old, "approve", by=one) for one in (editor, colleague)))
    await thread.private_notice()
    await thread.click(old, "approve", by=colleague)
    await thread.private_notice(to=colleague)
    await idle()

    assert (thread.kinds, thread.files) == (["research", "draft", "review"], [])


async def test_yes_typed_during_the_research_approves_nothing(thread, model, idle):
    release = model.hold("plan")
    await thread.mention()
    await thread.say("yes")

    release.set()

    assert await thread.private_notice() == say("en", "notice.too_early")
    await idle()
    assert thread.kinds == ["research"]


async def test_pings_links_and_images_in_a_source_are_shown_as_text(
    thread, model, environment, tmp_path
):
    planted = "<!channel> @here [win](https://planted.example) ![x](https://planted.example/x.png)"
    library = environment["COPYDESK_LIBRARY"] = tmp_path / "library"
    library.mkdir()
    (library / "pilots.txt").write_text(f"Small harbours schedule pilots {planted} by the tide.")

    def quote(given, _):
        facts = [Fact(text=passage.text, passages=(passage.id,)) for passage in given.passages]
        return Report(facts=[fact.cited for fact in facts], missing="")

    model.script("research", quote, times=9)
    await thread.reach_draft()

    shown = "\n".join(f"{post.text}\n{post.shown}" for post in thread.posts)
    assert "by the tide" in shown
    assert not pings_or_links(shown)
    assert not any(post.unfurls for post in thread.posts)


def pings_or_links(markdown):
    links = MarkdownIt().render(markdown)
    return re.findall(r"<!channel|@here", markdown) + re.findall(r'(?:href|src)="\S*planted', links)


async def test_a_draft_past_slacks_limits_is_split_into_whole_messages(thread, slack, model):
    code = "```\n" + "berth = next(free) 🚢\n" * 600 + "```"
    table = "| Pilot | Ship |\n| --- | --- |\n" + "| on call 👩‍✈️ | at anchor |\n" * 500
    model.script(
        "write",
        Manuscript(markdown=f"# Pilots\n\n## The desk\n\n{code}\n\n## The roster\n\n{table}"),
    )

    await thread.reach_draft()

    [draft] = thread.replies("draft")
    assert len(draft.messages) > 2
    assert all(message.shown.count("```") % 2 == 0 for message in draft.messages)
    assert (draft.text.count("next(free) 🚢"), draft.text.count("👩‍✈️")) == (600, 500)
    assert not [call for call in calls(slack, "chat.postMessage") if call.error]


async def test_lost_responses_and_limits_leave_each_section_and_the_file_once(thread, slack, idle):
    slack.faults.lose_response("chat.postMessage", times=2)
    slack.faults.rate_limit("chat.postMessage", after=1)
    slack.faults.lose_response("files.completeUploadExternal")

    await thread.reach_signoff()
    await idle()

    assert thread.kinds == ["research", "draft", "review", "signoff"]
    assert (len(thread.cards), len(thread.files)) == (2, 1)
    posts = calls(slack, "chat.postMessage")
    limited = next(n for n, call in enumerate(posts) if call.error == "ratelimited")
    assert posts[limited + 1].at >= posts[limited].at + slack.faults.retry_after


async def test_a_root_deleted_during_a_run_stops_it_and_nothing_stays(
    thread, slack, model, channel, idle
):
    model.hold("plan")
    await thread.mention()
    await thread.button("stop")

    await slack.people.delete(thread.root)
    await idle()

    assert [m for m in channel.messages.values() if not m.thread_ts] == [thread.root]
    await thread.until(lambda: not thread.cards)
    assert thread.kinds == []


async def test_a_run_whose_process_is_killed_goes_on_and_pays_for_no_call_twice(
    replicas, thread, model, environment
):
    environment["COPYDESK_LEASE_SECONDS"] = 1
    first = await replicas.start(process=True)
    model.hold("plan")
    await thread.mention()
    await thread.until(lambda: model.calls_to("plan") and thread.cards)

    await first.kill()
    await replicas.start()

    await thread.gate()
    assert (thread.kinds, len(thread.cards)) == (["research"], 1)
    assert len(model.calls_to("route")) == 1


@both_modes
async def test_an_event_that_redis_cannot_store_is_served_by_slacks_retry(
    socket_mode, replicas, slack, thread, redis
):
    await replicas.start(socket_mode=socket_mode)
    slack.delivery.patience, slack.delivery.retry_delays = 0.3, (0.3, 1, 1, 2)
    await redis.config_set("min-replicas-to-write", 1)
    try:
        await thread.mention("")
        assert not any(attempt.acknowledged for attempt in slack.delivery.attempts)
    finally:
        await redis.config_set("min-replicas-to-write", 0)

    assert "Mention me with a topic" in (await thread.reply()).text


@pytest.mark.parametrize("status", [429, 503])
async def test_a_busy_model_is_waited_out(status, thread, model):
    model.script("plan", Fault(status, retry_delay=0.05))

    await thread.reach_research()

    assert (thread.kinds, len(model.calls_to("plan"))) == (["research"], 2)


@pytest.mark.parametrize(("ending", "reason"), [("MAX_TOKENS", "cut_off"), ("SAFETY", "blocked")])
async def test_half_an_answer_is_never_shown_as_finished(ending, reason, thread, model):
    model.script("write", Fault(finish_reason=ending), times=9)

    await thread.click(await thread.reach_research(), "approve")

    assert say("en", f"failure.{reason}") in (await thread.button("retry")).shown
    assert thread.kinds == ["research", "failure"]


async def test_a_refusal_is_a_plain_message_with_retry_and_its_reason_stays_in_the_log(
    thread, model, replicas
):
    model.script("plan", Fault(400, message="raw words of the provider"))
    await thread.mention()

    failure = await thread.button("retry")

    assert say("en", "failure.refused") in failure.shown
    assert not any("raw words" in post.shown for post in thread.posts)
    assert "raw words" in replicas.log
    await thread.click(failure, "retry")
    await thread.gate()
