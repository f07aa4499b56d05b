"""From a Slack thread to a real WordPress and a real Gitea, once, whatever is cut off."""

import asyncio
import json

import pytest
import yaml

from bot.worker import publisher
from tests.scenarios.relay import Relay

pytestmark = pytest.mark.xdist_group("gitea")


@pytest.fixture
async def relays(wordpress, gitea, environment, tmp_path):
    async with Relay.to(wordpress.url) as blog, Relay.to(gitea.url) as site:
        entries = {
            "blog": wordpress.entry() | {"url": blog.url},
            "site": gitea.entry | {"url": site.url},
        }
        (file := tmp_path / "destinations.yml").write_text(yaml.safe_dump(entries))
        environment.update(COPYDESK_DESTINATIONS=str(file), COPYDESK_LEASE_SECONDS=1)
        yield {"blog": blog, "site": site}


async def test_a_worker_cut_off_at_each_step_leaves_one_post_and_one_pull_request(
    relays, replicas, thread, wordpress, gitea, monkeypatch
):
    monkeypatch.setattr(publisher, "_HANDOVER_SECONDS", 0)
    bot, cuts = await replicas.start(), set()
    await thread.reach_signoff()

    def once(moment, step):
        is_new = moment != "during" and (moment, step) not in cuts
        cuts.add((moment, step))
        return is_new

    for number, (name, relay) in enumerate(relays.items()):
        relay.holds = once
        button = "publish" if number else f"publish:{name}"
        offer = await thread.button(button)
        await asyncio.gather(thread.click(offer, button), thread.click(offer, button))

        def is_done(number=number):
            return thread.replies("publication")[number:]

        while await thread.until(lambda relay=relay: is_done() or relay.held.qsize()) == 1:
            relay.held.get_nowait()
            await bot.restart()

    [post], [pull] = wordpress.posts(), gitea.pulls()
    blog, site = thread.replies("publication")
    assert {("before", "POST /wp/v2/posts"), ("after", "POST /wp/v2/posts")} <= cuts
    assert ("after", f"POST /api/v1/repos/{gitea.repository}/pulls") in cuts
    assert post["status"] == "draft" and post["link"] in blog.text
    assert pull["html_url"] in site.text
    assert "signed off by Editor" in pull["body"]
    await thread.say("send the record")
    record = json.loads((await thread.until(lambda: thread.files[1:]))[0].text)
    assert [it["url"] for it in record["publications"]] == [post["link"], pull["html_url"]]


async def test_a_worker_killed_while_the_sites_are_writing_leaves_one_of_each(
    relays, replicas, new_thread, slack, channel, wordpress, gitea, environment
):
    environment["COPYDESK_LEASE_SECONDS"] = 3600  # What has arrived is found without a wait.
    doomed = await replicas.start(process=True)
    channel.members.add(editor := slack.workspace.add_person("Aiko", time_zone="Asia/Tokyo"))
    threads = new_thread(editor=editor), new_thread()
    await asyncio.gather(*(each.reach_signoff() for each in threads))
    for relay in relays.values():
        relay.holds = lambda moment, step: (
            moment == "during" and step.startswith("POST") and step.endswith(("posts", "pulls"))
        )
    await threads[0].say("publish to blog at 2100-03-01 09:00")
    await threads[1].say("publish to site")
    for relay in relays.values():
        await threads[0].until(relay.held.qsize)
        relay.holds = lambda moment, step: False

    await doomed.kill()
    await replicas.start()

    scheduled, _ = [await each.reply("publication") for each in threads]
    [post] = wordpress.posts()
    assert len(gitea.pulls()) == 1
    assert (post["status"], post["date_gmt"]) == ("future", "2100-03-01T00:00:00")
    assert "2100-03-01 09:00 (Asia/Tokyo)" in scheduled.text


@pytest.mark.parametrize("moment", ["before", "after"])
async def test_a_post_that_is_still_on_its_way_is_waited_for_and_not_sent_again(
    relays, replicas, thread, wordpress, monkeypatch, moment
):
    monkeypatch.setattr(publisher, "_HANDOVER_SECONDS", 0)
    bot, relay, steps = await replicas.start(COPYDESK_LEASE_SECONDS=3600), relays["blog"], []
    await thread.reach_signoff()
    relay.holds = lambda *point: steps.append(point) or point == ("before", "POST /wp/v2/posts")
    await thread.say("publish to blog")
    await thread.until(relay.held.qsize)

    await bot.restart()
    await thread.until(lambda: steps.count(("before", "GET /wp/v2/users/me")) >= 3)
    assert relay.held.qsize() == 1

    def arrives_beside_the_look_for_it(*point):
        steps.append(point)
        last = [step for when, step in steps if when == moment][-2:]
        if point[0] == moment and last == ["GET /wp/v2/users/me", "GET /wp/v2/posts"]:
            relay.holds = lambda *point: False
            wordpress.call("POST", "posts", json.loads(relay.bodies["POST /wp/v2/posts"]))

    relay.holds = arrives_beside_the_look_for_it

    link = await thread.reply("publication")
    [post] = wordpress.posts()
    assert post["link"] in link.text


async def test_a_site_that_stalls_gives_the_thread_back_and_retry_makes_no_second_post(
    relays, thread, wordpress, monkeypatch
):
    await thread.reach_signoff()
    relays["blog"].holds = lambda *point: point == ("after", "POST /wp/v2/posts")
    with monkeypatch.context() as impatient:
        impatient.setattr(publisher, "PATIENCE_SECONDS", 1)
        await thread.say("publish to blog live")
        await thread.say("help")
        await thread.reply("notice")
    relays["blog"].holds = lambda *point: False

    await thread.click(await thread.button("retry"), "retry")

    assert "It is live" in (await thread.reply("publication")).text
    assert thread.kinds[-3:] == ["failure", "notice", "publication"]
    assert [post["status"] for post in wordpress.posts()] == ["publish"]
