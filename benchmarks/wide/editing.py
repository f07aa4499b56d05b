"""The timed work on the team's own writing. Each feature checks that it got its result."""

import asyncio
from datetime import UTC, datetime

from aiohttp import web

from benchmarks.speed.sides import until
from benchmarks.wide import inputs
from benchmarks.wide.bench import Bench, Thread, Times, bench, expect
from benchmarks.wide.destinations import blog, repository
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
            (it.side.folder / "rough.md").write_bytes(files["rough.md"])
            line = "write", "Copy-edit this", "--draft", "rough.md", "--yes", "--out", f"{words}.md"
            await it.command("copydesk write: a copy-edit", f"{words:,} words", "copydesk", *line)
            expect("by the radio", (it.side.folder / f"{words}.md").read_text())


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
            thread = await _signed(it, inputs.draft(words))
            with it.timed("A signed piece: translated", f"{words:,} words"):
                await thread.send("A French version")
            expect("〔fr〕", await thread.signed_text())


async def companion(times: Times) -> None:
    async with bench(times) as it:
        for words in WORDS:
            thread = await _signed(it, inputs.draft(words))
            with it.timed("A signed piece: a LinkedIn post", f"{words:,} words"):
                await thread.send("A LinkedIn post")
            expect("adapt", " ".join(call.job for call in it.side.model.calls))


async def style(times: Times) -> None:
    """Every sentence of the draft breaks the last of the rules."""
    async with bench(times) as it:
        for rules, words in zip((3, 30), WORDS, strict=True):
            thread = it.thread()
            await thread.mention()
            swaps = [*((f"quay{n}", f"wharf{n}") for n in range(1, rules)), ("wireless", "radio")]
            with it.timed("House style: rules remembered in turn", f"{rules} rules"):
                for new, old in swaps:
                    expect("Remembered", await thread.reply_to(f"Remember: say {new}, not {old}"))
            thread.root, files = None, {"mine.md": inputs.draft(words).encode()}
            with it.timed("House style: a draft checked against them", f"{words:,} words"):
                await thread.send(f"{BOT.mention} Check this", files)
            expect("wireless", thread.text("review"))


async def publication(times: Times) -> None:
    for name, destination in ("WordPress", blog), ("Gitea", repository):
        async with destination(len(WORDS)) as settings:
            if not settings:
                print(f"Skipped {name}. `sh scripts/install-{name.lower()}.sh` sets it up.")
                continue
            async with bench(times, **settings) as it:
                for words in WORDS:
                    draft = inputs.draft(words).replace("# How", f"# {words}: how")
                    thread = await _signed(it, draft)
                    with it.timed(f"A signed piece: published to {name}", f"{words:,} words"):
                        await thread.press("publish", "publication")


async def watch(times: Times) -> None:
    """Every sentence of the piece cites one page, which is as long as the piece."""
    page = {}

    async def serve(_: web.Request) -> web.Response:
        return web.Response(text=page["text"], content_type="text/markdown")

    (app := web.Application()).router.add_get("/log.md", serve)
    async with serving(app) as site, bench(times, COPYDESK_PRIVATE_NETWORKS="127.0.0.1/32") as it:
        for words in WORDS:
            size, page["text"] = f"{words:,} words", inputs.draft(words)
            thread = await _signed(it, inputs.draft(words, source=f"{site}/log.md"))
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


FEATURES = copyedit, fix, translation, companion, style, publication, watch, folder


async def _signed(it: Bench, draft: str) -> Thread:
    await (thread := it.thread()).send(f"{BOT.mention} Check this", {"mine.md": draft.encode()})
    await thread.signed_text()
    return thread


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
