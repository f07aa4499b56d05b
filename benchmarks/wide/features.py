"""What is timed. Each feature checks that it got its result."""

import asyncio
import shutil

from agents.contract import Standing
from benchmarks.speed.sides import until
from benchmarks.speed.threads import NOTE
from benchmarks.wide import inputs
from benchmarks.wide.bench import Times, bench, expect
from bot.sandbox.slack import BOT
from bot.store.home_index import HomeEntry, HomeIndex
from tests.scenarios.conftest import PROJECT

TOPIC = "How do small harbours schedule pilots?"
WRITE = ("copydesk", "write", TOPIC, "--yes")
ARTICLES = 10
DELIVERED_AT_ONCE = 50
"""The next mentions are sent as soon as these are acknowledged."""


async def start(times: Times) -> None:
    async with bench(times, processes=0) as it:
        await it.command("copydesk --help", "", "copydesk", "--help")
        with it.timed("copydesk serve, until ready"):
            await it.start()


async def article(times: Times) -> None:
    async with bench(times) as it:
        for count in 1, ARTICLES:
            with it.timed("Slack: articles in turn, to the draft gate", f"{count}"):
                for _ in range(count):
                    await it.thread().reach_draft()
        await it.command("copydesk write: an article", "", *WRITE)
        # ADK stores sessions beside the agent, so it is given a copy.
        shutil.copytree(PROJECT / "agents", it.side.folder / "agents")
        typed = f"{TOPIC}\nyes\napprove\nexit\n"
        printed = await it.command("adk run: an article", "", "adk", "run", "agents", typed=typed)
        expect("v1 approved by", printed)


async def read(times: Times) -> None:
    kinds = (
        ("pdf", inputs.report, 300, "pages"),
        ("xlsx", inputs.workbook, 50_000, "rows"),
        ("vtt", inputs.transcript, 3, "hours"),
        ("docx", inputs.word_file, 300, "pages"),
        ("pptx", inputs.deck, 50, "slides"),
        ("html", inputs.web_page, 10_000, "words"),
        ("htm", inputs.table_page, 5000, "rows of one table"),
    )
    async with bench(times, processes=0) as it:
        for kind, make, usual, unit in kinds:
            for count in usual, 10 * usual:
                (path := it.side.folder / f"source.{kind}").write_bytes(make(count))
                work, size = f"copydesk read: .{kind}", f"{count:,} {unit}"
                expect("in fog", await it.command(work, size, "copydesk", "read", path))


async def pdf(times: Times) -> None:
    async with bench(times) as it:
        for pages in 30, 300:
            size, thread, path = f"{pages} pages", it.thread(), it.side.folder / f"{pages}.pdf"
            path.write_bytes(inputs.report(pages))
            with it.timed("Slack: a PDF, to the draft gate", size):
                files = {path.name: path.read_bytes()}
                await thread.send(f"{BOT.mention} {TOPIC} Use only this file.", files)
                await thread.approve()
            expect("by radio", thread.text("draft"))
            printed = await it.command("copydesk write: a PDF", size, *WRITE, "--source", path)
            expect("radio", printed)


async def library(times: Times) -> None:
    for files in 500, 5000:
        async with bench(times, processes=0) as it:
            size, folder = f"{files:,} files", inputs.library(it.side.folder, files)
            with it.timed("Library: start-up and the first article", size):
                await it.start(COPYDESK_LIBRARY=folder)
                await it.thread().reach_draft()
            with it.timed("Library: the next article", size):
                await (thread := it.thread()).reach_draft()
            expect("by radio", thread.text("draft"))


async def draft(times: Times) -> None:
    async with bench(times) as it:
        for words in 3000, 30_000:
            size, thread, folder = f"{words:,} words", it.thread(), it.side.folder
            await thread.reach_draft()
            with it.timed("Draft: uploaded and reviewed", size):
                await thread.send("Here is my edit", {"mine.md": inputs.draft(words).encode()})
            with it.timed("Draft: revised by one note", size):
                await thread.send(NOTE)
            expect("Draft v3", "\n".join(post.shown for post in thread.posts()))
            for kind, ending in ("Word", ".docx"), ("HTML", ".html"), ("Markdown", ".md"):
                with it.timed(f"Draft: exported to {kind}", size):
                    await thread.file_from(f"Send it as {kind}", ending)
            (folder / "source.md").write_text(inputs.draft(words))
            (folder / "draft.md").write_text(inputs.draft(words, source="source.md"))
            for flags in (), ("--no-model",):
                line = "copydesk", "check", *flags
                await it.command(" ".join(line), size, *line, "draft.md")


async def tasks(times: Times) -> None:
    async with bench(times) as it:
        for count in 5, 50:
            listed = "\n".join(f"pilot charges at berth {number}" for number in range(count))
            with it.timed("/fanout", f"{count} tasks"):
                await it.thread().fan_out(f"Harbour pilots:\n{listed}")


async def home(times: Times) -> None:
    """The threads are put straight into the index, ten to a channel."""
    async with bench(times) as it:
        workspace, pieces = it.side.slack.workspace, HomeIndex(it.rig.redis)
        standing = Standing(title=TOPIC, phase="drafted", version=1, language="en")
        for threads in 500, 5000:
            editor = workspace.add_person(f"Editor of {threads}")
            channels = [
                workspace.add_channel(f"{threads}-{n}", editor) for n in range(threads // 10)
            ]
            for channel in channels * 10:
                ts = workspace.new_ts()
                piece = HomeEntry(
                    thread=f"{BOT.team}-{channel.id}-{ts}",
                    channel=channel.id,
                    started=float(ts),
                    standing=standing,
                    people={editor.id},
                )
                await pieces.update(piece)
            with it.timed("App Home", f"{threads:,} threads"):
                await it.side.slack.people.open_home(editor)
                view = await until(it.side, lambda editor=editor: workspace.homes.get(editor))
            expect(TOPIC, view.shown)


async def crowd(times: Times) -> None:
    """The clock stops at the last gate. Nobody reads, so nothing is written ahead."""
    for processes, name in (1, "one process"), (2, "two processes"):
        async with bench(times, processes, COPYDESK_WRITE_AHEAD=False) as it:
            for count in 50, 500:
                threads = [it.thread() for _ in range(count)]
                with it.timed(f"At once to the research gate, {name}", f"{count} threads"):
                    for at in range(0, count, DELIVERED_AT_ONCE):
                        wave = threads[at : at + DELIVERED_AT_ONCE]
                        await asyncio.gather(*(thread.begin() for thread in wave))
                    for thread in threads:
                        await thread.gate_after(thread.root)
                await it.rest()
