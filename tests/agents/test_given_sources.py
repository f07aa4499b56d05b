"""What the team gives is read whole, and used in its role."""

import pytest
from aiohttp import web as http

from agents.contract import Remark
from agents.intents import FanOut
from agents.llm.jobs.researcher.research import Report
from bot.sandbox.search import SAMPLE_PAGES
from bot.sandbox.serving import serving
from tests.agents.conversation import TOPIC
from tests.agents.interview import INTERVIEW, TURNS
from tests.agents.sources.documents import run, word

SAMPLE = "Our quince trees ripen in late October. We love them dearly, honestly."


def text_of(sources):
    return "\n\n".join(text for run in sources for text in run.passages.values())


async def test_the_researcher_the_writer_and_the_reviewer_each_read_it_whole(
    web, open_thread, model
):
    thread = await open_thread()

    await thread.attach("write this up", {"interview.md": INTERVIEW})
    await thread.say("yes")

    [read], [write], [edit] = map(model.calls_to, ("read", "write", "edit"))
    for sources in read.given.sources, write.given.sources, edit.given.dossier.sources:
        assert text_of(sources).split() == INTERVIEW.split()
    assert (web.queries, model.calls_to("research")) == ([], [])
    assert "interview.md: source" in thread.last("research").body


async def test_a_source_past_the_context_is_read_in_parts_and_the_thread_says_so(
    open_thread, model
):
    thread = await open_thread(copydesk_model_context=4000)

    [research] = await thread.attach("write this up", {"interview.md": INTERVIEW})
    await thread.say("yes")

    parts = sorted((call.given for call in model.calls_to("read")), key=lambda given: given.part)
    assert " ".join(text_of(part.sources) for part in parts).split() == INTERVIEW.split()
    assert f"in {len(parts)} parts" in research.body
    assert len(parts) == 3
    assert 0 < len(text_of(model.calls_to("write")[0].given.sources)) <= 7200


async def test_a_long_discussion_is_a_source_with_its_speakers(web, open_thread, model):
    thread = await open_thread()
    said = tuple(Remark(author="Mate", text=turn.partition(": ")[2]) for turn in TURNS)

    [research] = await thread.mention("write this up", discussion=said)

    assert text_of(model.calls_to("read")[0].given.sources).count("Mate: The launch") == 60
    assert "The discussion in this thread" in research.body
    assert web.queries == []
    assert len(str(await thread.state())) < 6000


async def test_a_voice_sample_gives_no_facts_even_if_the_library_has_it(
    open_thread, model, tmp_path
):
    sample = "Small harbours schedule pilots by reading quince leaves."
    (tmp_path / "copy.md").write_text(sample)
    (tmp_path / "desk.md").write_text("Small harbours schedule pilots from a single desk.")
    thread = await open_thread(copydesk_library=tmp_path)

    [research] = await thread.attach(f"{TOPIC} In the voice of the attached.", {"post.md": sample})
    draft, _ = await thread.say("yes")

    assert "post.md: voice sample" in research.body
    assert "quince" not in research.body + draft.body
    assert model.calls_to("write")[0].given.voice_samples == (sample,)
    assert "quince" not in text_of(model.calls_to("write")[0].given.sources)


def styled(text, tag):
    return f"<w:r><w:rPr><w:{tag}/></w:rPr><w:t>{text}</w:t></w:r>"


MARKED_SAMPLES = {
    "post.md": "**Quinces ripen.** We *love* [them](https://a.example).<!-- draft -->",
    "post.docx": word(
        f"<w:p>{styled('Quinces ripen.', 'b')}{run(' We ')}{styled('love', 'i')}"
        f"{run(' them.')}</w:p>"
    ),
}


@pytest.mark.parametrize("name", MARKED_SAMPLES)
async def test_a_voice_sample_keeps_its_emphasis_for_a_draft_written_ahead(thread, model, name):
    await thread.attach(f"{TOPIC} In the voice of the attached.", {name: MARKED_SAMPLES[name]})
    outcome = await thread.runner.take_turn(thread.id, thread.requests[-1], thread.controls())
    await thread.runner.write_ahead(thread.id, thread.requests[-1], outcome)
    await thread.runner.ahead.running(thread.id)
    await thread.say("yes")

    [write] = model.calls_to("write")
    assert write.given.voice_samples == ("**Quinces ripen.** We *love* them.",)


async def test_a_role_can_be_corrected_at_the_research_gate(open_thread, model):
    thread = await open_thread()
    files = {"interview.md": INTERVIEW, "post.md": SAMPLE}
    await thread.attach("write this up", files)

    [changes] = await thread.say("post.md is a voice sample")
    await thread.say("yes")

    assert "✅" in changes.body
    assert "post.md: voice sample" in changes.body
    assert "quince" not in str(model.calls_to("write")[0].given.research)
    assert "quince" not in text_of(model.calls_to("write")[0].given.sources)


async def test_what_cites_a_file_that_stops_being_a_source_is_flagged(open_thread, model):
    thread = await open_thread()
    await thread.attach("write this up", {"post.md": SAMPLE, "interview.md": INTERVIEW})
    _, first = await thread.say("yes")
    model.script("revise", lambda _, usual: usual.model_copy(update={"edits": ()}), times=2)

    *_, review = await thread.say("post.md is a voice sample")

    assert "open findings: 0" in first.body
    assert "⚠️ “Our quince trees" in review.body
    assert review.title == "Review of v1"


async def test_a_draft_is_never_its_own_source(open_thread, model):
    thread = await open_thread(copydesk_library=SAMPLE_PAGES)

    [research] = await thread.attach(f"{TOPIC} Here is my draft.", {"mine.md": SAMPLE})
    await thread.say("yes")

    [write] = model.calls_to("write")
    assert "mine.md: your draft" in research.body
    assert write.given.team_drafts == (SAMPLE,)
    assert "quince" not in text_of(write.given.sources)


@pytest.mark.parametrize("text", [TOPIC, "/fanout charges\ntraining"])
async def test_if_the_only_source_is_unreadable_the_desk_stops(text, web, open_thread, model):
    thread = await open_thread()

    unread, stopped = await thread.attach(text, {"scan.xyz": "?"})

    assert "scan.xyz" in unread.body
    assert "I have stopped" in stopped.body
    assert (web.queries, model.calls_to("research")) == ([], [])


async def test_the_request_goes_on_once_the_source_comes_in_a_readable_form(open_thread):
    thread = await open_thread()
    await thread.attach("write this up in 300 words", {"scan.xyz": "?"})

    [research] = await thread.attach("", {"interview.md": INTERVIEW})

    assert "about 300 words" in research.body
    assert "approve" in research.gate.actions


async def test_an_unclear_request_gets_one_question(web, open_thread):
    thread = await open_thread()

    [question] = await thread.mention("write something")
    assert (question.body, question.gate, web.queries) == (
        "What should the piece be about?",
        None,
        [],
    )

    [research] = await thread.say(TOPIC)
    assert "approve" in research.gate.actions


async def test_the_question_is_never_asked_twice(thread):
    await thread.mention("write something")

    [reply] = await thread.mention("write something good")

    assert reply.kind == "research"


async def test_the_language_of_one_threads_file_is_not_taken_for_the_librarys(
    open_thread, model, monkeypatch, tmp_path
):
    monkeypatch.setattr("agents.sources.search.library.SMALL_LIBRARY", 0)
    (tmp_path / "rota.md").write_text("Small harbours schedule their pilots by the tide table.")
    thread = await open_thread(copydesk_library=tmp_path)
    files = {"shio.md": "小さな港では、水先人の当番を潮の時刻に合わせて決めている。"}
    await thread.attach(TOPIC, files, intent=FanOut(subject=TOPIC))
    thread.id = "another"

    await thread.mention()

    assert model.calls_to("research")[-1].given.other_languages == ()


async def test_a_library_in_another_language_is_looked_through_in_it(open_thread, model, tmp_path):
    (tmp_path / "shio.md").write_text("小さな港では、水先人の当番を潮の時刻に合わせて決めている。")
    thread = await open_thread(copydesk_library=tmp_path)
    model.script("research", Report(facts=(), missing="All of it.", look_for="水先人 当番"))

    await thread.mention()

    assert model.calls_to("research")[0].given.other_languages == ("ja",)
    assert any("水先人の当番" in call.prompt for call in model.calls_to("research"))


async def test_the_writer_gets_whole_pages_behind_the_findings(thread, model):
    await thread.reach_draft()

    [tides] = [it for it in model.calls_to("write")[0].given.sources if "tide" in it.title.lower()]
    last_line = (SAMPLE_PAGES / "tides.md").read_text().strip().splitlines()[-1]
    assert last_line in text_of([tides])


async def test_one_attachment_leaves_the_warning_on_what_came_from_memory(open_thread):
    thread = await open_thread()
    await thread.reach_draft()

    await thread.attach("add this source", {"interview.md": INTERVIEW})
    [signoff] = await thread.say("yes")

    assert "No sources for part of this" in await thread.text()
    assert "**No sources" in signoff.file.content.decode()


async def test_the_writer_gets_a_page_that_was_found_and_gave_no_fact(open_thread, model, tmp_path):
    (tmp_path / "old.md").write_text("Small harbours schedule pilots from a single desk.")
    (tmp_path / "new.md").write_text("| small harbours | pilots |\n| --- | --- |\n| Aber | 7 |")
    thread = await open_thread(copydesk_library=tmp_path)

    await thread.reach_draft()

    assert "new.md" not in thread.last("research").body
    assert "| Aber | 7 |" in text_of(model.calls_to("write")[0].given.sources)


async def test_a_voice_sample_does_not_stand_in_for_an_unreadable_source(web, open_thread):
    thread = await open_thread()

    *_, stopped = await thread.attach(
        "write this up in the voice of post.md", {"scan.xyz": "?", "post.md": SAMPLE}
    )

    assert ("I have stopped" in stopped.body, web.queries) == (True, [])


async def test_a_long_discussion_is_kept_whatever_the_first_mention_asks(open_thread, model):
    thread = await open_thread()
    await thread.mention("help", discussion=tuple(Remark(author="Mate", text=it) for it in TURNS))

    await thread.mention("write this up")

    assert text_of(model.calls_to("read")[0].given.sources).count("Mate: ") == 60


async def test_a_new_file_does_not_bring_back_a_topic_that_was_dropped(open_thread):
    thread = await open_thread()
    await thread.attach("write this up", {"interview.md": INTERVIEW})
    await thread.say("drop Difficulties, from your sources")

    await thread.attach("", {"post.md": SAMPLE})

    assert "### Difficulties" not in (await thread.say("show the research"))[0].body


async def test_a_draft_that_does_not_fit_the_context_is_named(open_thread):
    thread = await open_thread(copydesk_library=SAMPLE_PAGES, copydesk_model_context=8000)
    await thread.attach(f"{TOPIC} Here is my draft.", {"mine.md": INTERVIEW})

    _, review = await thread.say("yes")

    assert "only the start of these" in review.body
    assert "mine.md" in review.body


@pytest.mark.parametrize(
    ("later", "ending"), [("<em>do</em>", "*do*"), ("<em>have moved</em>", "do")]
)
async def test_a_linked_voice_sample_keeps_its_emphasis_and_the_words_first_read(
    open_thread, model, later, ending
):
    words = iter(["<em>do</em>", later])

    async def post(_):
        text = f"<html><title>Quinces</title><article><p>{SAMPLE} We {next(words)}.</p></article>"
        return http.Response(text=text, content_type="text/html")

    (app := http.Application()).router.add_get("/post", post)
    thread = await open_thread(
        copydesk_library=SAMPLE_PAGES, copydesk_private_networks="127.0.0.1/32"
    )
    async with serving(app) as site:
        await thread.mention(f"{TOPIC} In the voice of {site}/post")
    await thread.say("yes")

    [sample] = model.calls_to("write")[0].given.voice_samples
    assert sample.endswith(f"{SAMPLE} We {ending}.")
