"""Notes, uploads and going back, in awkward combinations."""

from agents.contract import Halt
from agents.llm.jobs.parts import Part
from agents.llm.jobs.writer.revise import NoteAnswer, Revision
from tests.agents.conversation import COLLEAGUE

MINE = "# Mine\n\nOur harbour had 4,321 calls last year. The mood is calm.\n\n## End\n\nAlpha.\n"


def writer_gives(model, *edits, times=1):
    def revise(given, _):
        answers = (
            NoteAnswer(
                note=n, applied=True, sections=(edits[n % len(edits)][0],), why="", exact_words=""
            )
            for n in given.notes
        )
        parts = tuple(Part(section=number, markdown=text) for number, text in edits)
        return Revision(conflict="", needs_research=False, edits=parts, notes=tuple(answers))

    model.script("revise", revise, times=times)


async def test_two_replacements_of_one_word_are_asked_about_once(thread, model):
    await thread.reach_draft()
    await thread.upload("mine-v1.md", MINE)
    writer_gives(model, (1, "## End\n\nGamma."), times=2)
    await thread.say('replace "Alpha" with "Beta"', more_waiting=True)
    [asked] = await thread.say('replace "Alpha" with "Gamma"', by=COLLEAGUE)

    draft, _ = await thread.say("go with colleague")

    assert "which to follow" in asked.body
    assert "Another note overruled it" in draft.body
    assert "Gamma." in await thread.text()


async def test_an_uploaded_sentence_outlives_changes_beside_it(thread, model):
    await thread.reach_draft()
    await thread.upload("mine-v1.md", MINE)

    await thread.say('replace "calm" with "tense"')
    await thread.say("change the opening")

    assert "4,321 calls" in await thread.text()


async def test_a_writer_that_changes_peoples_words_is_pointed_out(thread, model):
    await thread.reach_draft()
    await thread.upload("mine-v1.md", MINE)
    writer_gives(model, (1, "## End\n\nOmega."))

    draft, _ = await thread.say("make the ending warmer")

    assert "words that a person wrote" in draft.body


async def test_a_note_whose_change_the_checks_cut_is_not_called_applied(thread, model):
    await thread.reach_draft()
    await thread.upload("mine-v1.md", MINE)
    writer_gives(
        model, (0, MINE.split("##")[0] + "Welcome."), (1, "## End\n\nAlpha. It is 99% sure.")
    )
    await thread.say("make the opening warmer", more_waiting=True)

    draft, _ = await thread.say("make it sound surer")

    assert (draft.body.count("✅"), draft.body.count("❌")) == (1, 1)


async def test_undo_behind_a_note_undoes_that_note(thread):
    await thread.reach_draft()
    await thread.say("end with: Keep me.")
    await thread.say("end with: Oops.", more_waiting=True)

    replies = await thread.say("undo")

    text = await thread.text()
    assert ("Keep me." in text, "Oops." in text) == (True, False)
    assert sum(reply.gate is not None for reply in replies) == 1


async def test_an_overruled_note_is_no_standing_wish(thread, model):
    await thread.reach_draft()
    await thread.say("shorter ending", more_waiting=True)
    await thread.say("longer ending", by=COLLEAGUE)
    await thread.say("go with editor")

    await thread.say("change the opening")

    assert "longer ending" not in model.calls_to("revise")[-1].given.dossier.wishes


async def test_a_draft_can_be_signed_off_past_the_budget(thread):
    await thread.reach_draft()
    meter = thread.runner._services.meter
    await meter.add(thread.id, model="m", tokens=3_000_000 - (await meter.read(thread.id)).tokens)
    [failure] = await thread.say("shorter ending")

    assert "COPYDESK_THREAD_BUDGET" in failure.body
    assert await thread.say("@UCOLLEAGUE lunch?") == []
    await thread.say("yes")
    assert (await thread.say("yes"))[0].kind == "signoff"


async def test_a_fan_out_at_the_research_gate_adds_to_the_research(thread, model):
    await thread.mention()

    await thread.say("/fanout pilot charges\npilot training")
    await thread.say("yes")

    assert len(model.calls_to("write")[0].given.research) == 7


async def test_one_retry_brings_back_all_that_one_stop_halted(thread, model):
    await thread.reach_draft()
    posted = []
    for text in "shorter ending", "change the opening":
        controls = thread.controls()
        controls.halt.set_result(Halt(by=COLLEAGUE))
        posted += await thread.send(thread.request(text, more_waiting=True), controls)
    [stopped] = posted

    draft, _ = await thread.click(stopped, "retry")

    assert draft.body.count("✅") == 2


async def test_replacing_words_that_are_not_there_changes_nothing(thread, model):
    await thread.reach_draft()

    [notice] = await thread.say('replace "zzz" with "that"')

    assert "does not have those words" in notice.body
    assert model.calls_to("revise") == []


async def test_a_note_that_changes_no_topic_goes_to_the_writer(thread, model):
    await thread.mention()

    [notice] = await thread.say("make it funny")
    await thread.click(notice, "approve")

    assert model.calls_to("write")[0].given.wishes == ("make it funny",)


async def test_a_message_that_is_acted_on_twice_is_remembered_once(thread):
    await thread.reach_draft()
    await thread.say("shorter ending", more_waiting=True)
    await thread.say("longer ending", by=COLLEAGUE)
    await thread.say("go with editor")
    await thread.say("end with: Oops.", more_waiting=True)
    await thread.say("undo")

    said = [remark["text"] for remark in (await thread.state())["desk"]["recent"]]

    assert said[-3:] == ["go with editor", "end with: Oops.", "undo"]
    assert len(said) == len(set(said))
