"""The timed work on the team's own writing. Each feature checks that it got its result."""

import asyncio
from datetime import UTC, datetime

from aiohttp import web

from benchmarks.speed.sides import until
from benchmarks.wide import inputs
from benchmarks.wide.bench import Bench, Thread, Times, bench, expect
from bot.sandbox.serving import serving
from bot.sandbox.slack import BOT
from bot.store.keys import key
from bot.store.queue.jobs import Jobs
from bot.store.queue.lanes import Entry

WORDS = 1000, 10_000


async def copyedit(times: Times) -> None:
    async with bench(times) as it:
        for words in WORDS:
            thread, files = it.thread(), {"rough.md": inputs.rough_draft(words).encode()}
            with it.timed("Own draft: copy-edited", f"{words:,} words"):
                await thread.send(f"{BOT.mention} Copy-edit this", files)
            expect("by the radio", await thread.signed_text())


async def fix(times: Times) -> None:
    async with bench(times) as it:
        for words in WORDS:
            size, thread, source = f"{words:,} words", it.thread(), inputs.draft(words)
            cited = inputs.draft(words, source="log.md")
            files = {"draft.md": inputs.misquoted(cited).encode(), "log.md": source.encode()}
            with it.timed("Own draft: checked", size):
                await thread.send(f"{BOT.mention} Check this", files)
            expect(inputs.WRONG_FIGURE, thread.text("review"))
            with it.timed("Own draft: then fixed", size):
                await thread.send("Fix those")
            expect(cited.strip(), await thread.signed_text())


async def translation(times: Times) -> None:
    async with bench(times) as it:
        for words in WORDS:
            thread, files = it.thread(), {"mine.md": inputs.draft(words).encode()}
            await thread.send(f"{BOT.mention} Check this", files)
            await thread.signed_text()
            with it.timed("A signed piece: translated", f"{words:,} words"):
                await thread.send("A French version")
            expect("〔fr〕", await thread.signed_text())


async def watch(times: Times) -> None:
    """Every sentence of the piece cites one page, which is as long as the piece."""
    page = {}

    async def serve(_: web.Request) -> web.Response:
        return web.Response(text=page["text"], content_type="text/markdown")

    (app := web.Application()).router.add_get("/log.md", serve)
    async with serving(app) as site, bench(times, COPYDESK_PRIVATE_NETWORKS="127.0.0.1/32") as it:
        for words in WORDS:
            size, thread, page["text"] = f"{words:,} words", it.thread(), inputs.draft(words)
            files = {"mine.md": inputs.draft(words, source=f"{site}/log.md").encode()}
            await thread.send(f"{BOT.mention} Check this", files)
            await thread.signed_text()
            expect("Days between checks", await thread.reply_to("Watch this"))
            await it.rest()
            with it.timed("A watch's check: nothing changed", size):
                await _check_now(it, thread)
            await it.rest()
            page["text"] = inputs.misquoted(page["text"])
            with it.timed("A watch's check: figures changed", size):
                await _check_now(it, thread)
                await until(it.side, lambda it=thread: inputs.WRONG_FIGURE in it.text("notice"))


async def folder(times: Times) -> None:
    async with bench(times, processes=0) as it:
        for drafts in 10, 100:
            (posts := it.side.folder / f"posts-{drafts}").mkdir()
            for number in range(drafts):
                (posts / f"log-{number}.txt").write_text(inputs.draft(500, seed=number))
                cited = inputs.draft(500, source=f"log-{number}.txt", seed=number)
                (posts / f"post-{number}.md").write_text(cited)
            for flags in (), ("--no-model",):
                line = "copydesk", "check", *flags
                work = f"{' '.join(line)}: a folder"
                printed = await it.command(work, f"{drafts} drafts", *line, posts)
                expect(f"post-{drafts - 1}.md", printed)


FEATURES = copyedit, fix, translation, watch, folder


async def _check_now(it: Bench, thread: Thread) -> None:
    """Brings the watch's timer forward, and waits until its check has set the next one."""
    name, redis = f"{BOT.team}-{thread.channel.id}-{thread.root.ts}", it.rig.redis
    _, stored, due = await redis.bzpopmin(key("later", name), timeout=5)
    request = Entry.read(stored).request.model_copy(update={"sent_at": datetime.now(UTC)})
    async with Jobs.open(redis, it.side.redis_url, 10) as jobs:
        await jobs.submit_later(name, Entry(request=request))
    async with asyncio.timeout(120):
        while not await redis.zcount(key("later", name), due - 3600, "+inf"):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
