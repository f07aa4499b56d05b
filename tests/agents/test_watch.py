"""Where a watch meets the thread's other questions. Its timers are in the scenarios."""

from types import SimpleNamespace

import pytest
from aiohttp import web as http

from agents.contract import Controls, ListPiece, SetTimer
from agents.editorial.model.evidence import Page, Source
from bot.sandbox.serving import serving
from tests.agents.conversation import TOPIC

SAID = (
    "Small harbours schedule pilots a day ahead, and the harbour charges {} crowns for each pilot."
)
PAGE = "<html><title>Pilots</title><article><h1>Pilots</h1><p>{}</p></article></html>"


@pytest.fixture
async def site():
    site, app = SimpleNamespace(fee=40), http.Application()

    async def page(_):
        return http.Response(text=PAGE.format(SAID.format(site.fee)), content_type="text/html")

    app.router.add_get("/pilots", page)
    async with serving(app) as url:
        site.url = f"{url}/pilots"
        yield site


@pytest.fixture
async def thread(open_thread, web, site):
    source = Source(address=site.url, url=site.url, title="Pilots")
    web.pages = [Page(source=source, text=SAID.format(site.fee))]
    return await open_thread({"blog": "links"}, copydesk_private_networks="127.0.0.1/32")


async def watch(thread):
    """Signs the draft and watches it. Returns the timer's request."""
    await thread.click(thread.last("review"), "approve")
    request = thread.request("watch this")
    outcome = await thread.runner.take_turn(thread.id, request, Controls(keeps_timers=True))
    return next(it.request for it in outcome.effects if isinstance(it, SetTimer))


async def check(thread, timer):
    return await thread.send(thread.request(intent=timer.intent, by_timer=True))


@pytest.mark.parametrize("before", ["translate it into Japanese", "Make the ending shorter"])
async def test_a_yes_under_the_offer_signs_nothing(thread, site, model, before):
    await thread.reach_draft(TOPIC)
    timer = await watch(thread)
    await thread.say(before)
    assert await check(thread, timer) == []
    site.fee = 55
    [offer] = await check(thread, timer)

    replies = await thread.say("yes")

    assert "55 crowns" in offer.body
    assert "signoff" not in [it.kind for it in replies]
    assert "55 crowns" in model.calls_to("revise")[-1].prompt


async def test_a_new_sign_off_closes_the_offer_and_is_checked_afresh(thread, site):
    await thread.attach(
        "check this", {"fee.md": f"# Fee\n\n{SAID.format(40)[:-1]} ([fees]({site.url})).\n"}
    )
    timer = await watch(thread)
    site.fee = 55
    [old] = await check(thread, timer)
    await thread.say("Change the slug to pilot-fee")
    await thread.say("approve")

    assert old.gate.id in [it.gate for it in thread.decisions]
    [new] = await check(thread, timer)
    assert new.title == "A source no longer backs v2"


async def test_an_unsigned_translation_is_not_listed_as_watched(thread):
    async def standing(text):
        outcome = await thread.runner.take_turn(thread.id, thread.request(text), Controls())
        return next(it.standing for it in outcome.effects if isinstance(it, ListPiece))

    await thread.reach_draft(TOPIC)
    await watch(thread)

    article, translation = await standing("help"), await standing("translate it into Japanese")

    assert (article.watched, translation.phase, translation.watched) == (True, "drafted", False)
