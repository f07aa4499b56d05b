"""A step is paid for once, but a useless or outdated answer is not kept."""

import pytest

from agents.editorial.model.evidence import Page, Source
from agents.llm.jobs.researcher.research import Report
from agents.llm.jobs.reviewer.judge import Verdicts
from agents.llm.jobs.writer.write import WRITE
from agents.runtime.runner import FlowRunner
from agents.settings import FlowSettings
from bot.sandbox.model import Fault
from bot.sandbox.search import SAMPLE_PAGES


async def test_a_search_that_found_nothing_is_made_again(web, open_thread):
    thread, pages = await open_thread(), web.pages
    web.pages = []
    [nothing] = await thread.mention()
    web.pages = pages

    [research] = await thread.say("try again")

    assert ("approve" in nothing.gate.actions, "approve" in research.gate.actions) == (False, True)


async def test_facts_that_cite_no_passage_are_asked_for_again(thread, model):
    model.script("research", Report(facts=("Pilots exist.",), missing=""), times=5)
    [nothing] = await thread.mention()

    [research] = await thread.say("try again")

    assert ("approve" in nothing.gate.actions, "approve" in research.gate.actions) == (False, True)


def each_with(**changes):
    return lambda _, usual: Verdicts(
        verdicts=[it.model_copy(update=changes) for it in usual.verdicts]
    )


@pytest.mark.parametrize(
    "answer", [Verdicts(verdicts=()), each_with(passage=""), each_with(verdict="no_claim")]
)
async def test_claims_that_got_no_verdict_are_judged_again_in_the_next_version(
    thread, model, answer
):
    model.script("judge", answer, times=99)
    first = await thread.reach_draft()
    model._scripts.clear()

    _, second = await thread.say("shorter ending")

    assert ("unchecked" in first.body, "unchecked" in second.body) == (True, False)


@pytest.mark.parametrize("replaced", ["nothing", "model", "prompt"])
async def test_an_answer_is_reused_only_from_the_same_model_and_prompt(
    thread, model, monkeypatch, replaced
):
    [research] = await thread.mention()
    model.script("review", Fault(400))
    [failure] = await thread.click(research, "approve")
    settings = {"copydesk_writer_model": "another"} if replaced == "model" else {}
    if replaced == "prompt":
        monkeypatch.setitem(vars(WRITE), "prompt", f"{WRITE.prompt} Be brief.")

    flow = FlowSettings.load(copydesk_library=SAMPLE_PAGES, **settings)
    async with FlowRunner.open(flow, thread.sessions, thread.artifacts) as thread.runner:
        await thread.click(failure, "retry")

    assert len(model.calls_to("write")) == (1 if replaced == "nothing" else 2)


def copies_of(thread, words):
    """How many stored texts of the thread hold these words, counting every version."""
    stored = thread.artifacts.artifacts.values()
    return sum(words in version.data.text for versions in stored for version in versions)


async def test_a_file_is_stored_once_however_often_it_is_used(thread):
    unquoted = "an aside, which no fact quotes"
    text = f"Small harbours schedule pilots on weekly rosters.\n\n{'- tide ' * 400}\n\n{unquoted}"

    for _ in range(2):
        await thread.attach("How do small harbours schedule pilots?", {"notes.md": text})

    assert copies_of(thread, unquoted) == 1


async def test_a_found_page_that_is_not_cited_and_too_long_for_the_writer_is_not_kept(
    web, open_thread
):
    cited = web.pages[0].model_copy(update={"text": web.pages[0].text + "\n\nkept " * 8000})
    source = Source(address="long.md", title="Long")
    web.pages = [cited, Page(source=source, text="pilots\n\n" + "dropped " * 12_000)]
    thread = await open_thread()

    await thread.mention()

    assert copies_of(thread, "kept\\n\\nkept") == 1
    assert copies_of(thread, "dropped dropped") == 0
