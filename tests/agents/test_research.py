import asyncio
import re

from markdown_it import MarkdownIt

from agents.contract import Remark
from agents.editorial.model.evidence import Page, Source
from agents.editorial.model.research import Fact
from agents.llm.jobs.researcher.research import Report
from bot.sandbox.model import Fault
from tests.agents.conversation import EDITOR, JAPANESE_TOPIC, TOPIC, until


def topics(research):
    return re.findall(r"^### (.+)", research.body, re.MULTILINE)


def facts(research):
    return re.findall(r"^- .+\[\d+\\?\]$", research.body, re.MULTILINE)


async def test_research_gives_each_topics_main_facts_with_the_rest_a_click_away(thread):
    [research] = await thread.mention(f"{TOPIC} 900 words for our engineers")
    card = thread.progress[-1]
    [whole] = await thread.say("", action="findings", gate="")

    assert research.body.startswith(f"**Brief:** {TOPIC}")
    assert "Reader: our engineers\n- Length: about 900 words" in research.body
    assert len(topics(research)) == 5
    assert len(research.body.split()) < 450
    assert 5 <= len(facts(research)) < len(facts(whole))
    assert (research.more_findings, whole.private_to) == (True, EDITOR)
    assert research.gate.actions == ("approve", "revise")
    assert research.file is None
    assert [task.state for task in card.tasks] == ["done"] * 5


async def test_a_japanese_topic_is_researched_in_japanese(thread):
    [research] = await thread.mention(JAPANESE_TOPIC)

    assert topics(research)[0] == "背景"
    assert re.search(r"^- .*水先.*。", research.body, re.MULTILINE)


async def test_all_workers_run_at_once(thread, model):
    release = model.hold("research", times=5)
    turn = asyncio.create_task(thread.mention())

    await until(lambda: len(model.calls_to("research")) == 5)
    release.set()

    assert (await turn)[0].kind == "research"


async def test_web_sources_become_numbered_links(web, open_thread):
    [research] = await (await open_thread()).mention()

    assert len(web.queries) == 5
    assert re.search(r"\[\\?\[1\\?\]\]\(https://pages\.example/", research.body)


async def test_a_search_key_alone_sends_nothing_out(web, open_thread, monkeypatch):
    monkeypatch.delenv("COPYDESK_SEARCH")

    await (await open_thread()).mention()

    assert web.queries == []


async def test_a_fact_that_cites_no_real_passage_is_left_out(thread, model):
    invented = Fact(text="Pilots fly to work.", passages=("madeup1",))
    model.script(
        "research", lambda _, usual: Report(facts=(invented.cited, *usual.facts), missing="")
    )

    [research] = await thread.mention()

    assert "fly to work" not in research.body


async def test_a_link_in_a_page_or_from_the_model_is_not_a_link(web, open_thread, model):
    text = "Small harbours schedule pilots by tide."
    web.pages = [Page(source=Source(address="a", title="[x](https://t.example)"), text=text)]
    planted = "See [this](https://evil.example) and ![it](https://evil.example/a.png)."
    model.script(
        "research",
        lambda given, _: Report(
            facts=(Fact(text=planted, passages=(given.passages[0].id,)).cited,), missing=planted
        ),
    )

    [research] = await (await open_thread()).mention()

    html = MarkdownIt().render(research.body)
    assert set(re.findall(r'(?:href|src)="(.*?)"', html)) == {"https://pages.example/a"}


async def test_one_failed_topic_keeps_the_rest_and_retry_redoes_only_it(thread, model):
    model.script("research", Fault(400), when='"title":"Difficulties"')

    [research] = await thread.mention()
    assert research.body.count("*Failed:*") == 1
    assert len(topics(research)) == 5

    [again] = await thread.click(research, "retry")
    assert "*Failed:*" not in again.body
    assert len(model.calls_to("research")) == 6


async def test_a_failed_search_is_reported_and_never_replaced_by_memory(web, open_thread, model):
    web.fail(status=401)
    thread = await open_thread()

    [failure] = await thread.mention()

    assert failure.kind == "failure"
    assert "Tavily did not accept Copydesk's key" in failure.body
    assert model.calls_to("research") == []


async def test_with_no_sources_the_report_and_the_article_say_so(open_thread):
    thread = await open_thread()

    [signoff] = await thread.click(await thread.reach_draft(), "approve")

    for text in thread.last("research").body, thread.last("draft").body:
        assert "No sources." in text
    assert "No sources." in signoff.file.content.decode()


async def test_research_that_finds_nothing_cannot_be_approved(open_thread, model, tmp_path):
    (tmp_path / "other.md").write_text("Quinces ripen late.")
    thread = await open_thread(copydesk_library=tmp_path)

    [research] = await thread.mention()
    [notice] = await thread.say("yes", gate=research.gate.id)

    assert research.gate.actions == ("revise",)
    assert "nothing to write from" in notice.body
    assert model.calls_to("write") == []


async def test_notes_on_the_research_redo_only_what_they_touch(thread, model):
    [first] = await thread.mention()

    await thread.click(first, "revise", "drop Difficulties")
    [changes] = await thread.say("add weather limits")
    [research] = await thread.say("show the research")

    assert "*Dropped:* Difficulties" in thread.replies[1].body
    assert "✅ **editor**: add weather limits" in changes.body
    assert topics(changes) == ["Weather limits"]
    assert topics(research) == [
        *(topic for topic in topics(first) if topic != "Difficulties"),
        "Weather limits",
    ]
    assert len(model.calls_to("research")) == 6


async def test_a_mention_in_a_discussion_takes_it_as_the_brief(thread, model):
    said = Remark(author="colleague", text="Readers keep asking how harbours schedule pilots")

    await thread.mention("", discussion=(said,))
    await thread.say("yes")

    assert said.text in thread.last("research").body.splitlines()[0]
    assert model.calls_to("write")[0].given.brief.background == (said.text,)
