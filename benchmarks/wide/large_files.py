"""What very large files cost their own thread, and a colleague's."""

import asyncio
from collections.abc import Callable
from itertools import product

from benchmarks.speed.sides import until
from benchmarks.wide import inputs
from benchmarks.wide.bench import Bench, Thread, Times, bench, expect
from bot.sandbox.slack import BOT

PAUSE_SECONDS = 1
TASKS = "\n".join(f"pilot charges at harbour H{number}" for number in range(50))


async def beside(times: Times) -> None:
    """A colleague researches one topic after another, for as long as the fan-out lasts."""
    async with bench(times, COPYDESK_WRITE_AHEAD=False) as it:
        thread, files = it.thread(), {"log.txt": inputs.text_file(9)}
        await _ask(thread, "", files, _says("use that"))
        waits = [await it.thread().mention()]
        with it.timed("A fan-out of 50 tasks over a text file", "9 MB"):
            fanned = asyncio.create_task(thread.send(f"{BOT.mention} fanout Pilots:\n{TASKS}"))
            while not fanned.done():
                waits.append(await it.thread().mention())
                await asyncio.wait([fanned], timeout=PAUSE_SECONDS)
            await fanned
        times.target("A colleague's research alone", waits[0], 2)
        times.target("A colleague's slowest research, beside a fan-out over 9 MB", max(waits), 2)


async def text(times: Times) -> None:
    """The default budget would refuse to read the larger file whole, so it is raised."""
    five_tasks = "\n".join(TASKS.splitlines()[:5])
    requests = {"read whole": "Write this up", "in five tasks": f"fanout Pilots:\n{five_tasks}"}
    for (how, words), megabytes in product(requests.items(), (2, 20)):
        async with bench(times, COPYDESK_WRITE_AHEAD=False, COPYDESK_THREAD_BUDGET=10**8) as it:
            files = {"log.txt": inputs.text_file(megabytes)}
            with it.timed(f"A text file {how}, to the gate", f"{megabytes} MB"):
                await it.thread().send(f"{BOT.mention} {words}", files)
            _within_bounds(it, f"{megabytes} MB {how}")


async def absent(times: Times) -> None:
    """To say that a source lacks a figure, all of it must be read."""
    draft, said = b"[The harbour has 94,731 pilots](log.txt).\n", "“94,731” is not in the cited"
    for megabytes in 2, 20:
        size, what = f"{megabytes} MB", f"A figure that {megabytes} MB lack"
        files = {"draft.md": draft, "log.txt": inputs.text_file(megabytes)}
        async with bench(times) as it:
            for name, content in files.items():
                (it.side.folder / name).write_bytes(content)
            line = "copydesk", "check", "--no-model", "draft.md"
            work = "copydesk check --no-model: a figure that its source lacks"
            expect(said, await it.command(work, size, *line, exits=1))
            times.target(f"{what}, by code alone: CPU", it.last.cpu, 10)
            with it.timed("Slack: the same, with the judge", size):
                await (thread := it.thread()).send(f"{BOT.mention} Check this", files)
            expect(said, thread.text("review"))
            _within_bounds(it, f"{what}, in Slack")


async def flood(times: Times) -> None:
    content = inputs.text_file(20)
    files = {f"log-{number}.txt": content for number in range(20)}
    async with bench(times, COPYDESK_WRITE_AHEAD=False) as it:
        with it.timed("Text files past a thread's limit, to the refusal", "20 of 20 MB"):
            await _ask(it.thread(), "Write this up", files, _says("characters of text"))
        await it.rest()
        _within_bounds(it, "Twenty files of 20 MB, refused")


async def stop(times: Times) -> None:
    async with bench(times, COPYDESK_WRITE_AHEAD=False) as it:
        thread = it.thread()
        files = {"log.md": inputs.text_file(20)}
        await _ask(thread, "Write this up", files, _has_button("stop"))
        await _stop(it, thread, "in a reader")
        thread = it.thread()
        await _ask(thread, "", {"log.txt": inputs.text_file(20)}, _says("use that"))
        await _ask(thread, f"fanout Pilots:\n{TASKS}", {}, _has_button("stop"))
        await _stop(it, thread, "in a fan-out")


async def _stop(it: Bench, thread: Thread, when: str) -> None:
    await asyncio.sleep(2 * PAUSE_SECONDS)
    with it.timed("Stop, until the bot is idle", when):
        await _ask(thread, "stop", {}, _has_button("retry"))
        await it.rest()
    it.times.target(f"Stop {when}, until the bot is idle", it.last.wall, 2)


def _within_bounds(it: Bench, what: str) -> None:
    it.times.target(f"{what}: CPU", it.last.cpu, 10)
    it.times.target(f"{what}: peak memory", it.peak_megabytes(), 500, "MB")


async def _ask(thread: Thread, words: str, files: dict[str, bytes], done: Callable) -> None:
    where = thread.root or thread.channel
    people = thread.side.slack.people
    message = await people.say(thread.editor, where, f"{BOT.mention} {words}", files=files)
    thread.root = thread.root or message
    await until(thread.side, lambda: any(map(done, thread.posts(float(message.ts)))))


def _says(words: str) -> Callable:
    return lambda post: words in post.shown


def _has_button(*names: str) -> Callable:
    return lambda post: any(name in post.buttons for name in names)
