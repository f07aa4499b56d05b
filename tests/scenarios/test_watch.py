"""A signed piece is watched, and the desk speaks only when a source no longer backs it."""

import asyncio
import time
from datetime import UTC, datetime

import pytest
from aiohttp import web

from bot.sandbox.serving import serving
from bot.store.forgetting import forget
from bot.store.keys import key
from bot.store.queue.jobs import Jobs
from bot.store.queue.lanes import Entry
from bot.worker.retention import forget_idle
from tests.scenarios.thread import TOPIC

PAGE = """<html><head><title>Pilots</title></head><body><nav><a href="/">{menu}</a></nav><article>
<h1>How small harbours schedule pilots</h1><p>Updated {day} March 2026</p>
<p>Small harbours schedule pilots a day ahead, and the harbour charges {fee} crowns for each pilot.
The launch carries 12 pilots to the outer buoy in any weather.</p>
<p>Agents book pilots at the harbour office, which opens at 7 in the morning on every working day
of the year. Skippers wait 25 minutes for a pilot on average.</p></article></body></html>"""


@pytest.fixture
async def site(environment):
    shown = {"menu": "Home", "day": 1, "fee": 40}

    async def page(_):
        if not shown:
            raise web.HTTPNotFound
        return web.Response(text=PAGE.format(**shown), content_type="text/html")

    app = web.Application()
    app.router.add_get("/pilots", page)
    environment["COPYDESK_PRIVATE_NETWORKS"] = "127.0.0.1/32"
    async with serving(app) as url:
        yield f"{url}/pilots", shown


@pytest.fixture
def next_check(thread, redis, redis_url, idle):
    """Brings the watch's one timer forward, and returns the posts that its check makes."""

    async def next_check():
        await idle()
        later, before = key("later", thread.id), len(thread.posts)
        [(stored, due)] = await redis.zpopmin(later, 9)
        assert due == pytest.approx(time.time() + 7 * 86400, abs=600)
        request = Entry.read(stored).request.model_copy(update={"sent_at": datetime.now(UTC)})
        async with Jobs.open(redis, redis_url, 10) as jobs:
            await jobs.submit_later(thread.id, Entry(request=request))
        async with asyncio.timeout(20):
            while not await redis.hexists(key("seen", thread.id), request.id):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        await idle()
        return thread.posts[before:]

    return next_check


async def watched(thread, request):
    await thread.reach_signoff(request)
    assert "Days between checks: 7" in (await thread.ask("watch this")).text


async def test_a_changed_figure_is_named_once_and_a_new_menu_or_date_is_not(
    thread, site, model, next_check
):
    url, shown = site
    await watched(thread, f"{TOPIC} Use only these <{url}>")
    assert "watched" in (await thread.home()).shown
    model.calls.clear()

    shown.update(menu="News and notices", day=19)
    assert (await next_check(), model.calls) == ([], [])

    shown.update(fee=55)
    [post] = await next_check()
    assert post.shown.count("⚠️") == 1
    claim, _, passages = post.shown.partition("The source said:")
    old, _, new = passages.partition("It now says:")
    assert ("40 crowns" in claim, "40 crowns" in old, "55 crowns" in new) == (True, True, True)

    model.calls.clear()
    shown.update(day=20)
    assert (await next_check(), model.calls) == ([], [])

    await thread.click(post, "correct")
    await thread.gate(after=post)
    assert "55 crowns" in model.calls_to("revise")[-1].prompt
    assert "Review of v2" in thread.replies("review")[-1].text


async def test_a_source_is_called_gone_at_the_second_check_and_not_again(thread, site, next_check):
    url, shown = site
    await watched(thread, f"{TOPIC} Use only these <{url}>")
    shown.clear()

    first, [second], third = [await next_check() for _ in range(3)]

    assert (first, third) == ([], [])
    assert "could not read that source" in second.shown


async def test_a_library_file_is_watched_through_a_restart_until_someone_stops_it(
    thread, environment, tmp_path, next_check, redis, replicas, idle
):
    file = tmp_path / "library/pilots.html"
    file.parent.mkdir()
    file.write_text(PAGE.format(menu="", day=1, fee=40))
    environment["COPYDESK_LIBRARY"] = str(file.parent)
    first = await replicas.start()
    await watched(thread, TOPIC)
    await idle()
    await first.stop()
    await replicas.start()

    file.write_text(PAGE.format(menu="", day=1, fee=550))
    [post] = await next_check()
    assert "550 crowns" in post.shown

    await thread.ask("stop watching")
    file.write_text(PAGE.format(menu="", day=1, fee=6000))
    assert await next_check() == []
    assert not await redis.exists(key("later", thread.id))


@pytest.mark.parametrize("ends", ["forget", "retention"])
async def test_a_watch_keeps_no_thread_alive(thread, site, next_check, redis, idle, ends):
    await watched(thread, f"{TOPIC} Use only these <{site[0]}>")
    await idle()
    last_message = time.time()
    await next_check()

    if ends == "forget":
        await forget(redis, thread.id)
    else:
        assert await forget_idle(redis, time.time() - last_message) == [thread.id]

    assert await redis.keys(f"*{thread.id}*") == []
