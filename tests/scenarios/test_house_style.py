"""The house style in Slack and Redis."""

from agents.contract import ChangeStyle
from bot.sandbox.slack import BOT
from bot.store.forgetting import forget
from bot.store.house_style import RedisStyleStore
from bot.worker.retention import forget_idle
from tests.fixtures.dumps import dump


async def test_a_rule_set_in_one_thread_is_obeyed_in_the_next(thread, new_thread, model, idle):
    """The stand-in writes "harbours" regardless. Code finds the word, and has it fixed."""
    await thread.reach_research()
    await idle()
    assert len(model.calls_to("write")) == 1  # It was written ahead, before the rule.
    setting = new_thread()
    await setting.mention("Remember: say port, not harbour")
    assert "Remembered" in (await setting.reply("notice")).text

    await thread.approve()

    assert "How do small ports schedule pilots?" in thread.replies("draft")[0].text
    assert "house style has “ports”" in "".join(it.prompt for it in model.calls_to("fix"))


async def test_retention_leaves_a_kept_guide_and_forget_erases_it(new_thread, redis, idle):
    store, threads = RedisStyleStore(redis, BOT.team), (new_thread(), new_thread())
    for thread, word in zip(threads, ("Puffin", "Petrel"), strict=True):
        await forget_idle(redis, 0)
        await thread.mention("remember: our style guide", files={f"{word}.md": word.encode()})
        await thread.reply("notice")
        await idle()
    _, newest = (await store.read(thread.channel.id)).rules

    assert "style" in await forget(redis, thread.id)

    [left] = (await store.read(thread.channel.id)).rules
    assert await store.text(left.id) == "Puffin"
    assert newest.text.removesuffix(".md") not in str(await dump(redis))


async def test_a_change_that_is_given_again_does_nothing(thread, redis, idle):
    await thread.mention("remember: US spelling")
    await thread.reply("notice")
    await idle()
    store, here = RedisStyleStore(redis, BOT.team), thread.channel.id
    [rule] = (await store.read(here)).rules
    keep = ChangeStyle(thread="a", request="1", channel=here, kept=(rule,), texts={}, dropped=())
    drop = keep.model_copy(update={"thread": "b", "kept": (), "dropped": (rule.id,)})

    for change in (keep, drop, keep):
        await store.apply(change)

    assert (await store.read(here)).rules == ()
