"""The whole job, against `copydesk serve` as a process."""

import pytest


async def revise_and_sign_off(thread, editor, colleague):
    await thread.revise("shorter ending", by=colleague)
    assert thread.files == []

    file = await thread.approve(by=editor)

    assert thread.kinds == ["research", "draft", "review", "draft", "review", "signoff"]
    assert editor.mention in thread.replies("signoff")[0].text
    assert file.name.endswith("-v2.md")
    assert b"# How do small harbours schedule pilots?" in file.content
    assert b".md" in file.content
    await thread.until(lambda: not any("approve" in post.buttons for post in thread.posts))


@pytest.mark.parametrize("socket_mode", [False, True], ids=["http", "socket_mode"])
async def test_from_a_mention_to_a_signed_off_file_with_a_kill_at_a_gate(
    replicas, thread, editor, colleague, model, socket_mode, idle
):
    bot = await replicas.start(process=True, socket_mode=socket_mode)
    await thread.reach_draft()
    await idle()

    await bot.kill()
    await bot.start()

    await revise_and_sign_off(thread, editor, colleague)
    assert len(model.calls_to("write")) == 1


async def test_the_embedded_store_keeps_a_thread_across_restarts(
    replicas, thread, editor, colleague
):
    bot = await replicas.start(REDIS_URL=None)
    await thread.reach_draft()

    await bot.restart()

    await revise_and_sign_off(thread, editor, colleague)


async def test_typing_does_all_that_the_buttons_do(thread, colleague):
    await thread.reach_research()

    await thread.gate(after=await thread.say("yes"))
    await thread.gate(after=await thread.say("shorter ending", by=colleague))
    await thread.say("approved")

    [file] = await thread.until(lambda: thread.files)
    assert file.name.endswith("-v2.md")
