"""The team's own writing, from Slack to the signed file."""

from aiohttp import web

from bot.sandbox.serving import serving
from tests.agents.own_drafts import EDITED, NEWS, OLD_POST, ROUGH, SURVEY, WRONG


async def test_a_rough_draft_is_copy_edited_with_nothing_lost(thread):
    await thread.gate(after=await thread.mention("copy-edit this", files={"a.md": ROUGH.encode()}))

    file = await thread.approve()

    assert file.content.decode() == EDITED
    assert thread.kinds[:2] == ["draft", "review"]


async def test_a_draft_is_checked_and_then_fixed(thread):
    files = {"draft.md": WRONG.encode(), "survey.md": SURVEY.encode()}
    await thread.gate(after=await thread.mention("check this", files=files))
    assert "0 of 2 claims found in their sources" in thread.replies("review")[0].text

    await thread.gate(after=await thread.say("fix those"))
    file = await thread.approve()

    assert file.content.decode() == WRONG.replace("65%", "55%").replace("21", "12")


async def test_a_linked_post_is_updated_from_a_linked_source(thread, environment):
    pages = {"/post.md": OLD_POST, "/news.md": NEWS}

    async def page(request):
        return web.Response(text=pages.get(request.path, ""), content_type="text/markdown")

    app = web.Application()
    app.router.add_get("/{name}", page)
    environment["COPYDESK_PRIVATE_NETWORKS"] = "127.0.0.1/32"
    async with serving(app) as site:
        asked = await thread.mention(f"update <{site}/post.md> from <{site}/news.md>")
        await thread.gate(after=asked)
    file = await thread.approve()

    old, new = OLD_POST.strip().split("\n\n"), file.content.decode().split("\n\n")
    assert [it for it in old if it not in new] == ["The harbour charges 40 crowns for each pilot."]
    assert "55 crowns" in new[3]
    assert "open findings: 0" in thread.replies("review")[0].text
