"""The four waits on the way to an article, and what one article costs."""

import asyncio
from collections import defaultdict
from collections.abc import Collection
from statistics import median

from agents.editorial.document.article import edited, sections
from agents.editorial.document.parser import MARKER
from agents.llm.jobs.parts import Manuscript
from agents.llm.jobs.writer.write import WriteInput
from benchmarks.speed.report import Report, Row
from benchmarks.speed.sides import Side
from benchmarks.speed.threads import TEXTS, BaselineThread, CopydeskThread, Thread

READING_SECONDS = 12
AT_ONCE_WITHIN = 1.2
FAULT = "The harbour hired 947 more pilots in one year."
WAITS = {
    "research": ("Mention to the research gate", 2.6),
    "approve": (f"Approve after {READING_SECONDS} s of reading", 4),
    "approve-at-once": ("Approve at once, with a wrong figure to mend", None),
    "note": ("A typed note on one section", 2),
}
ASIDES = {
    "promptTokenCount": ("Tokens read, to the first draft gate", "tokens"),
    "candidatesTokenCount": ("Tokens written, to the first draft gate", "tokens"),
    "totalTokenCount": ("Tokens per article", "tokens"),
    "plan": ("Length of the topic list, as the model wrote it", "chars"),
    "cpu": ("CPU per article", "s"),
}

Samples = dict[str, list[float]]


async def measure(
    report: Report, baseline: Side, copydesk: Side, wanted: Collection[str], runs: int
) -> None:
    """The sides run at the same time, as both mostly wait. Each has one thread at a time."""
    theirs: Samples = defaultdict(list)
    ours: Samples = defaultdict(list)

    async def run_baseline() -> None:
        for _ in range(runs):
            await _write(BaselineThread(baseline), theirs, wanted, reading=0)
        # It does nothing while people read, so its two approvals are the same wait.
        theirs["approve-at-once"] = theirs["approve"]

    async def run_copydesk() -> None:
        reading = READING_SECONDS if "approve" in wanted else 0
        for _ in range(runs):
            await _write(CopydeskThread(copydesk), ours, wanted, reading)
            if "approve-at-once" in wanted:
                await _approve_at_once(CopydeskThread(copydesk), ours)

    async with asyncio.TaskGroup() as sides:
        sides.create_task(run_baseline())
        sides.create_task(run_copydesk())
    for name, (work, faster) in WAITS.items():
        if name in wanted:
            report.rows.append(
                Row(
                    work,
                    "s",
                    median(theirs[name]),
                    median(ours[name]),
                    faster,
                    None if faster else AT_ONCE_WITHIN,
                )
            )
    report.compare_lengths(*({text: min(side[text]) for text in TEXTS} for side in (theirs, ours)))
    for name, (title, unit) in ASIDES.items():
        report.aside(title, unit, median(theirs[name]), median(ours[name]))


async def _write(thread: Thread, samples: Samples, wanted: Collection[str], reading: float) -> None:
    side = thread.side
    calls_before, cpu_before = len(side.model.calls), side.cpu_seconds
    samples["research"].append(await thread.mention())
    await asyncio.sleep(reading)
    samples["approve"].append(await thread.approve())
    samples["cpu"].append(side.cpu_seconds - cpu_before)
    calls = side.model.calls[calls_before:]
    for count in calls[0].usage:
        samples[count].append(sum(call.usage[count] for call in calls))
    samples["plan"] += [len(c.reply) for c in calls if c.reply and c.job in ("plan", "topics")]
    for text, length in (await thread.lengths()).items():
        samples[text].append(length)
    if "note" in wanted:
        samples["note"].append(await thread.note())


async def _approve_at_once(thread: CopydeskThread, samples: Samples) -> None:
    model = thread.side.model
    model.script("write", _with_a_fault, times=10, when=thread.topic)
    samples["research"].append(await thread.mention())
    samples["approve-at-once"].append(await thread.approve())
    if FAULT not in model.calls_to("edit")[-1].prompt or FAULT in thread.text("draft"):
        raise RuntimeError("The planted fault was not mended in the editing pass.")
    samples["article"].append((await thread.lengths())["article"])


def _with_a_fault(_: WriteInput, usual: Manuscript) -> Manuscript:
    parts = sections(usual.markdown)
    middle = len(parts) // 2
    faulty = f"{parts[middle].rstrip()} {FAULT}{MARKER.search(parts[middle])[0]}"
    return Manuscript(markdown=edited(usual.markdown, {middle: faulty}))
