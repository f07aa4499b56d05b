"""Links and files that people give, and drafts that they wrote."""

import pytest
from aiohttp import web

from bot.sandbox.serving import serving
from tests.scenarios.thread import TOPIC

MEMO = (
    b"# Zanzibar memo\n\nSmall harbours schedule pilots with the secret Quokka rota of 41 shifts."
)
STORY = "Small harbours schedule pilots by radio, and 12 boats answered the call last spring. "


@pytest.fixture
def search(search, environment):
    environment["COPYDESK_LIBRARY"] = None
    return search


@pytest.fixture
async def site(environment):
    async def story(_):
        page = f"<html><title>Radio days</title><body><article><p>{STORY}</p></article></body>"
        return web.Response(text=page, content_type="text/html")

    app = web.Application()
    app.router.add_get("/story", story)
    environment["COPYDESK_PRIVATE_NETWORKS"] = "127.0.0.1/32"
    async with serving(app) as url:
        yield url


async def test_links_and_files_become_sources_and_one_that_is_gone_is_named(thread, search, site):
    said = await thread.mention(f"{TOPIC} {site}/story {site}/lost", files={"memo.md": MEMO})
    await thread.gate(after=said)

    notice, research = thread.replies()
    assert "/lost" in notice.text
    for source in "Quokka rota", "memo.md", f"({site}/story)", "pages.example":
        assert source in research.text


async def test_use_only_these_turns_search_off_for_the_thread(thread, search):
    await thread.gate(after=await thread.mention(f"{TOPIC} Use only these.", files={"m.md": MEMO}))
    await thread.revise("add weather limits")

    assert search.queries == []
    assert "Quokka" in thread.replies("research")[0].text


async def test_text_from_the_teams_files_never_goes_into_a_query(thread, search, model):
    await thread.gate(after=await thread.mention(files={"zanzibar.md": MEMO}))
    await thread.revise("add weather limits")
    await thread.approve()
    await thread.revise("add the charges")

    assert len(search.queries) == 7
    for text in *search.queries, *(call.prompt for call in model.calls_to("plan")):
        assert "quokka" not in text.lower()
        assert "zanzibar" not in text.lower()


async def test_a_file_in_a_reply_to_a_draft_is_researched_and_cited(thread, model):
    await thread.reach_draft()

    await thread.gate(after=await thread.say("use this too", files={"memo.md": MEMO}))

    assert "Quokka" in model.calls_to("revise")[-1].prompt


async def test_a_link_between_colleagues_is_not_read(thread, site, editor, model):
    await thread.reach_research()

    await thread.say(f"{editor.mention} lunch? {site}/story")
    await thread.revise("add weather limits")

    assert not any("radio" in call.prompt and "12 boats" in call.prompt for call in model.calls)


async def test_more_than_twenty_files_are_refused(thread, model):
    await thread.mention(files={f"{number}.md": MEMO for number in range(21)})

    assert "20 files" in (await thread.reply("notice")).text
    assert model.calls_to("plan") == []


async def test_an_attached_draft_is_checked_and_cannot_read_the_disk(thread, site, tmp_path):
    secret = tmp_path / "secret.md"
    secret.write_text("The vault code is 4471.")
    draft = (
        f"Last spring 21 boats answered the [call]({site}/story).\n\n"
        f"Small harbours schedule pilots by [radio]({site}/story).\n\n"
        f"The vault code is 1 [a]({secret}) [b](file://{secret}).\n"
    )

    await thread.mention("check this", files={"draft.md": draft.encode()})

    result = (await thread.reply("review")).text
    assert "1 of 2 claims found in their sources · 1 not checked (source unreadable)" in result
    assert "12 boats" in result
    assert "4471" not in result


async def test_a_draft_is_checked_against_the_file_that_is_attached_with_it(thread):
    draft = b"Last spring 21 boats answered.[^1]\n\nWe have 40 pilots.\n\n[^1]: Call (call.md)"
    files = {"draft.mdx": draft, "call.md": b"Last spring 12 boats answered."}

    await thread.mention("check this", files=files)

    result = (await thread.reply("review")).text
    assert "“21” is not in the cited source" in result
    assert "line 3: 40" in result


@pytest.mark.parametrize(
    "topic",
    [
        "Why small harbours don't search for pilots abroad",
        "Why harbours use only these pilots",
        "これだけは知っておきたい水先人の手配",
        "Pilots and their chart format: S57 or paper",
    ],
)
async def test_ordinary_words_in_a_topic_are_not_orders(thread, search, topic):
    await thread.mention(topic)
    await thread.reply("research")

    assert len(search.queries) == 5


async def test_a_corrected_file_no_longer_backs_its_old_figure(thread, search):
    await thread.gate(after=await thread.mention(f"{TOPIC} Use only these.", files={"m.md": MEMO}))
    await thread.approve()

    corrected = {"m.md": MEMO.replace(b"41", b"14")}
    await thread.gate(after=await thread.say("change the opening", files=corrected))

    assert "14 shifts" in thread.replies("review")[-1].text


async def test_the_code_format_is_given_the_attached_files(thread, model):
    await thread.gate(after=await thread.mention("format: code a parser", files={"m.md": MEMO}))

    assert "Quokka" in model.calls_to("write")[0].prompt
