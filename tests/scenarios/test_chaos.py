"""A short chaos run, and proof that each of its counts can be other than zero."""

import time
from copy import copy
from dataclasses import replace
from random import Random

import pytest

from benchmarks.chaos import counts
from benchmarks.chaos.faults import CLOSURES, KILL, REDIS, TOKEN, Outage
from benchmarks.chaos.leftovers import left_behind, naming_a_thread
from benchmarks.chaos.resuming import Wait, waits
from benchmarks.chaos.run import run
from benchmarks.chaos.story import ReviseClick, Story
from benchmarks.chaos.without_deduplication import submit_as_new
from bot.store.keys import key
from bot.store.queue.jobs import Jobs
from tests.scenarios.thread import label


async def test_nothing_is_lost_or_repeated_in_a_short_chaos_run():
    report = await run(seed=1, threads=6, lease=1, patience=30)

    assert report.passed, f"{report.problems}\n\n{report.account}"
    assert {"worker killed", "worker frozen", "Redis killed", *CLOSURES} <= set(report.injected)
    assert not replace(report, resumed={KILL: [[Wait(15.1, 15.1, "a mention")]]}).passed


@pytest.fixture
def unplayed(slack, replicas, channel):
    return Story(slack, replicas, channel, 1, Random(1))


@pytest.fixture
async def story(unplayed, idle):
    """A thread that went well, for a test to spoil."""
    await unplayed.play()
    await idle()
    return unplayed


def first_post(story, kind):
    return story.thread.replies(kind)[0].messages[0]


async def test_a_request_with_no_answer_counts_if_it_was_acknowledged(story, slack):
    heard = counts.acknowledged(slack)
    assert list(counts.unanswered(story, heard)) == []

    story.thread.root.replies.clear()
    story.thread.channel.ephemerals.clear()

    assert len(list(counts.unanswered(story, heard))) == len(story.acts) >= 5
    assert list(counts.unanswered(story, set())) == []


async def test_a_revise_click_counts_if_a_live_process_left_it_without_a_word(unplayed, slack):
    thread = unplayed.thread
    gate = await thread.reach_research()
    slack.faults.refuse("views.open", "expired_trigger_id")
    at, attempt = time.time(), await thread.click(gate, "revise", by=unplayed.colleague)
    unplayed.revise_clicks.append(ReviseClick(at, attempt, opened=False))
    await thread.private_notice(to=unplayed.colleague)

    def outcome(*down):
        return [*counts.revise_outcomes(unplayed, [Outage(it, at) for it in down])]

    assert outcome() == [counts.TOLD]
    thread.channel.ephemerals.clear()
    assert outcome() == outcome("another replica", REDIS, TOKEN) == [counts.IGNORED]
    assert outcome(attempt.address) == [counts.NO_PROCESS]


async def test_only_the_time_in_which_no_process_could_post_is_left_out_of_a_wait(story, slack):
    kill = float(story.thread.posts[0].ts) - 20
    down = {REDIS: (-5, 2), TOKEN: (1, 3), story.thread.channel.id: (19, 30), "a replica": (5, 15)}
    outages = [Outage(of, kill + began, kill + ended) for of, (began, ended) in down.items()]

    [wait] = waits([story], kill, counts.acknowledged(slack), outages)

    assert (wait.seconds, wait.while_able) == pytest.approx((20, 16))


async def test_a_second_or_unsigned_post_on_the_site_counts(story):
    first_draft = {"id": 1, "title": {"raw": story.topic}, "content": {"raw": "copydesk-k-v1-h"}}

    assert list(counts.wrong_publications(story, [])) == []
    twice, *unsigned = counts.wrong_publications(story, [first_draft] * 2)
    assert twice.startswith("2 posts") and "nobody signed" in unsigned[0]


async def test_a_repeated_swapped_or_missing_post_counts(story):
    posts = story.thread.root.replies
    draft, review = (posts.index(first_post(story, kind)) for kind in ("draft", "review"))
    assert list(counts.twice_or_out_of_order(story)) == []
    swapped = list(posts)
    swapped[draft], swapped[review] = posts[review], posts[draft]

    for spoilt in (
        *([*posts, copy(post)] for post in posts if label(post) or post.files),
        swapped,
        posts[:draft] + posts[draft + 1 :],
    ):
        story.thread.root.replies = spoilt
        assert list(counts.twice_or_out_of_order(story))


async def test_a_sign_off_of_another_version_person_or_text_counts(story):
    (file,), signoff = story.thread.files, first_post(story, "signoff")
    content, title = file.content, signoff.blocks[0]["text"]
    line, signer = title["text"], story.cause(signoff).person
    assert list(counts.wrong_signoffs(story)) == []

    for right, wrong in [
        ("version: 2", "version: 1"),
        (signer.name, story.latecomer.name),
        (" pilot ", " captain "),
    ]:
        file.content = content.replace(right.encode(), wrong.encode(), 1)
        assert len(list(counts.wrong_signoffs(story))) == 1
    file.content = content
    for right, wrong in [("v2", "v1"), (signer.id, story.latecomer.id)]:
        title["text"] = line.replace(right, wrong)
        assert len(list(counts.wrong_signoffs(story))) == 1


async def test_any_key_but_a_threads_lasting_data_counts(redis):
    thread, stranger = "T1-C1-1.000001", "T1-C1-2.000002"
    strays = [key("hold", thread), key("posts", stranger), "unknown"]
    for name in (key("posts", thread), *strays):
        await redis.set(name, 1)
    await redis.xadd(key("jobs", "stream"), {"job": "never finished"})

    assert set(await left_behind(redis, {thread})) == {*strays, key("jobs", "stream")}


async def test_a_forgotten_thread_is_found_in_a_keys_name_or_content(redis):
    thread = "T1-C1-1.000001"
    await redis.set(key("posts", thread), 1)
    await redis.sadd("index", thread)
    await redis.set("unrelated", 1)

    assert await naming_a_thread(redis) == [key("posts", thread), "index"]


async def test_without_deduplication_a_mention_is_answered_twice(unplayed, monkeypatch, idle):
    monkeypatch.setattr(Jobs, "submit", submit_as_new)

    await unplayed.thread.reach_research()
    await idle()

    assert list(counts.twice_or_out_of_order(unplayed))
