"""Files of many megabytes: the limit on a thread's text, the checks, and Stop."""

import asyncio
import threading
import time
from contextvars import Context

from agents.concurrency import cancel, start_stoppable
from agents.editorial.checks import FACT_CHECKS, check_sentences
from agents.editorial.long_texts import LONG_TEXT
from agents.editorial.model.evidence import Page, Source
from agents.editorial.model.finding import Sentence
from agents.sources.files.process_pool import run_in_process
from agents.sources.ranking.passages import passage_texts
from agents.sources.ranking.selection import on_query
from tests.agents.conversation import TOPIC, until

FILLER = "The tide came in over the bar, and the boats went out again.\n\n"
FACT = "Aber paid £4,120 for a launch. The master said: we shall never sell it."
HALF = FILLER * (LONG_TEXT // len(FILLER))
LONG_PAGE = Page(source=Source(address="log.txt", title="Log"), text=f"{HALF}{FACT}\n\n{HALF}")


async def test_a_message_past_the_limit_is_refused_and_earlier_files_stay(thread, monkeypatch):
    monkeypatch.setattr("agents.stages.intake.text_limit.MOST_THREAD_TEXT", 1000)
    notes = "Small harbours schedule pilots by radio. " * 15
    await thread.attach(TOPIC, {"notes.txt": notes})
    gate = thread.gate

    [refusal] = await thread.attach("Use this too", {"more.txt": FILLER * 10})

    assert "1,000 characters of text" in refusal.body
    assert thread.gate == gate
    await thread.click(thread.last("research"), "approve")
    assert "notes.txt" in await thread.text()
    replaced = await thread.attach("Use this too", {"notes.txt": notes + FACT})
    assert not any("characters of text" in reply.body for reply in replaced)


async def test_a_source_too_long_to_be_a_draft_can_come_with_one(thread, monkeypatch):
    monkeypatch.setattr("agents.sources.files.drafts.LONGEST_DRAFT", 100)
    files = {"mine.md": "# Aber\n\n[Aber paid £5,300](log.txt).\n", "log.txt": FILLER * 3 + FACT}

    await thread.attach("Check this", files)

    assert "“£5,300” is not in the cited source" in thread.last("review").body


async def test_a_topic_is_read_from_two_long_pages_at_most_and_any_short_ones(
    web, open_thread, model
):
    def page(name, paragraphs):
        filler = "".join(f"Entry {name}{n} is about nothing at all.\n\n" for n in range(paragraphs))
        text = f"Small harbours schedule pilots by the tide at {name}.\n\n{filler}"
        return Page(source=Source(address=name, title=name), text=text)

    web.pages = [*(page(f"Long{n}", 1500) for n in range(4)), page("Short", 3)]

    await (await open_thread()).mention()

    read = {it.source[:5] for it in model.calls_to("research")[0].given.passages if it.source}
    assert len(read) == 3
    assert "Short" in read


def test_a_passage_deep_in_a_long_file_is_found():
    read = on_query([LONG_PAGE], "What did the launch cost?", 2000)

    assert any(FACT in passage.text for passage in read.passages.values())


def test_figures_and_quotations_are_checked_against_all_of_a_long_file():
    texts = "It cost £4,120.", "He said “we shall never sell it”.", "Aber paid £5,300."
    claims = [Sentence(line=n, text=it, cites=("a",)) for n, it in enumerate(texts, 1)]

    findings = check_sentences(claims, {"a": LONG_PAGE}, "en", checks=FACT_CHECKS)

    assert [finding.text for finding in findings] == ["Aber paid £5,300."]
    assert findings[0].passage.text == "Aber paid £4,120 for a launch."


def test_the_closest_sentence_is_found_in_any_letter_case_claim_after_claim():
    texts = "ABER PAID £5,300.", "The launch at aber was £6,000.", "ABER PAID £7,400."
    claims = [Sentence(line=n, text=it, cites=("a",)) for n, it in enumerate(texts, 1)]

    findings = check_sentences(claims, {"a": LONG_PAGE}, "en", checks=FACT_CHECKS)

    assert [it.passage.text for it in findings] == ["Aber paid £4,120 for a launch."] * 3


def test_a_long_page_with_wrapped_lines_is_cut_into_passages_with_nothing_lost():
    text = "The tide came in over\nthe bar, and the boats\nwent out. " * (LONG_TEXT // 40)

    cut = passage_texts(LONG_PAGE.model_copy(update={"text": text}))

    assert " ".join(it for _, _, it in cut).split() == text.split()


async def test_stopped_work_ends_its_reading_process():
    began, ended = threading.Event(), threading.Event()

    def read():
        began.set()
        try:
            run_in_process(600, time.sleep, 600)
        finally:
            ended.set()

    work = start_stoppable(asyncio.to_thread(read), Context())
    await until(began.is_set)
    await cancel(work)

    await until(ended.is_set)
    assert run_in_process(30, len, b"tide") == 4
