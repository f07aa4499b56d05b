"""What a note may change, and whether what is said of it afterwards is true."""

import json

import pytest

from agents.intents import Export
from agents.llm.jobs.parts import Part
from agents.llm.jobs.router.locate import Reach, Reaches
from agents.llm.jobs.writer.revise import NoteAnswer, Revision
from bot.sandbox.search import SAMPLE_PAGES

MINE = """# Mine

Alpha leads.

## One

Boats wait 3 hours, or 3.2 at most, and 0.3 of them pay 1,300 by 3:30.

## Two

Beta is **very** calm.

## End

Gamma ends.
"""


@pytest.fixture
async def thread(open_thread, tmp_path):
    (tmp_path / "pilots.md").write_text("Small harbours schedule pilots on weekly rosters.")
    thread = await open_thread(copydesk_library=tmp_path)
    await thread.reach_draft()
    await thread.upload("mine-v1.md", MINE)
    return thread


def writer_gives(model, edits, *, claims, **answer):
    answer = {"note": 0, "applied": True, "why": "", "exact_words": ""} | answer
    parts = tuple(Part(section=number, markdown=text) for number, text in edits.items())
    notes = (NoteAnswer(sections=claims, **answer),)
    model.script("revise", Revision(conflict="", needs_research=False, edits=parts, notes=notes))


async def record_of(thread):
    [answer] = await thread.say("", intent=Export(file="record"))
    return json.loads(answer.file.content)


async def outcome(thread):
    """The newest text, and what the record says of the last note."""
    record = await record_of(thread)
    note = record["notes"][-1]
    verdict = "applied" if note["applied"] else "partly" if note["partly"] else "not applied"
    return record["versions"][-1]["text"], verdict


async def test_a_number_is_replaced_only_where_it_stands_whole(thread):
    await thread.say('replace "3" with "4"')

    assert await outcome(thread) == (MINE.replace("3 hours", "4 hours"), "applied")


@pytest.mark.parametrize("old", ["2", "300", "Alph", "30"])
async def test_part_of_a_number_or_word_is_not_there_to_replace(thread, model, old):
    [notice] = await thread.say(f'replace "{old}" with "9"')

    assert "does not have those words" in notice.body
    assert await outcome(thread) == (MINE, "not applied")
    assert model.calls_to("revise") == []


@pytest.mark.parametrize(
    ("written", "verdict"),
    [("Beta is rough.", "applied"), ("Beta is **very** calm. So.", "not applied")],
)
async def test_a_replacement_left_to_the_writer_is_looked_for(thread, model, written, verdict):
    model.script("locate", Reaches(notes=(Reach(note=0, sections=(2,), may_remove=()),)))
    writer_gives(model, {2: f"## Two\n\n{written}"}, claims=(2,))

    await thread.say('replace "very calm" with "rough"')

    assert (await outcome(thread))[1] == verdict


@pytest.mark.parametrize(
    ("note", "written", "verdict"),
    [
        ('replace "Gamma" with "Delta" and replace "ends" with "stops"', "Delta stops.", "applied"),
        ('replace "Gamma" with "Delta"; replace "ends" with "stops"', "Delta ends.", "partly"),
        (
            'replace "Gamma" with "Delta"\nreplace "ends" with "stops"',
            "Gamma ends. So.",
            "not applied",
        ),
        ('shorter ending; replace "zebra" with "horse"', "Done.", "partly"),
    ],
)
async def test_each_replacement_in_a_longer_note_is_looked_for(
    thread, model, note, written, verdict
):
    writer_gives(model, {3: f"## End\n\n{written}"}, claims=(3,))

    await thread.say(note)

    assert (await outcome(thread))[1] == verdict


@pytest.mark.parametrize("gone", ["", "## Emptied", "## One\n\nSomething else."])
@pytest.mark.parametrize(("claims", "verdict"), [((3,), "applied"), ((0, 1, 2, 3), "partly")])
async def test_sections_that_no_note_concerns_stay_as_they_were(
    thread, model, gone, claims, verdict
):
    writer_gives(model, {0: gone, 1: gone, 2: gone, 3: "## End\n\nDone."}, claims=claims)

    draft, _ = await thread.say("shorter ending")

    assert await outcome(thread) == (MINE.replace("Gamma ends.", "Done."), verdict)
    assert ("✅" in draft.body, "partly applied" in draft.body) == (
        verdict == "applied",
        verdict == "partly",
    )


@pytest.mark.parametrize("edits", [{1: "## One\n\nNew."}, {3: ""}, {3: "## End"}])
async def test_a_note_gets_no_tick_for_changes_that_were_refused(thread, model, edits):
    writer_gives(model, edits, claims=tuple(edits))

    [notice] = await thread.say("shorter ending")

    assert "kept those as they were" in notice.body
    assert await outcome(thread) == (MINE, "not applied")


async def test_a_note_can_have_a_section_removed(thread, model):
    model.script("locate", Reaches(notes=(Reach(note=0, sections=(2,), may_remove=(2,)),)))
    writer_gives(model, {2: ""}, claims=(2,))

    await thread.say("cut section two")

    text, verdict = await outcome(thread)
    assert ("Beta" in text, verdict) == (False, "applied")


@pytest.mark.parametrize(("reach", "verdict"), [((2, 3), "applied"), ((2,), "not applied")])
async def test_a_section_is_moved_whole_or_not_at_all(thread, model, reach, verdict):
    two = "## Two\n\nBeta is **very** calm.\n"
    model.script("locate", Reaches(notes=(Reach(note=0, sections=reach, may_remove=(2,)),)))
    writer_gives(model, {2: "", 3: f"## End\n\nGamma ends.\n\n{two}"}, claims=(2, 3))

    await thread.say("make section two the last")

    text, said = await outcome(thread)
    assert (text.count(two), text.endswith(two), said) == (1, verdict == "applied", verdict)


async def test_a_note_that_the_writer_declines_changes_nothing(thread, model):
    writer_gives(model, {3: "## End\n\nDone."}, claims=(3,), applied=False, why="It is short.")

    await thread.say("shorter ending")

    assert await outcome(thread) == (MINE, "not applied")


async def test_the_writer_can_say_that_it_did_only_part(thread, model):
    writer_gives(model, {3: "## End\n\nDone."}, claims=(3,), partly=True, why="No joke fits.")

    draft, _ = await thread.say("shorter ending, with a joke")

    assert "*partly applied:* No joke fits." in draft.body


async def test_a_note_whose_addition_the_checks_cut_short_is_partly_applied(thread, model):
    writer_gives(model, {3: "## End\n\nGamma ends. Sail on. It is 99% sure."}, claims=(3,))

    await thread.say("make the ending surer")

    text, verdict = await outcome(thread)
    assert ("Sail on." in text, "99%" in text, verdict) == (True, False, "partly")


async def test_a_research_note_is_applied_only_if_it_changed_the_research(open_thread):
    thread = await open_thread()
    await thread.mention()
    await thread.say("make it funny")
    await thread.say("make it brisk", more_waiting=True)
    await thread.say("add weather limits")
    await thread.say("yes")

    notes = (await record_of(thread))["notes"]

    assert [note["applied"] for note in notes] == [False, False, True]


async def test_a_replacement_that_the_writer_undid_gets_no_tick(thread, model):
    await thread.upload("mine-v2.md", MINE.replace("Gamma ends.", "Gamma ends in 3 or 4 days."))
    undone = "## End\n\nGamma is over in 3 or 4 days."
    for _ in "asked about", "settled":
        writer_gives(model, {3: undone}, claims=(3,))
    await thread.say('replace "in 3" with "4"', more_waiting=True)
    await thread.say("change the ending")

    await thread.say("go with editor")

    notes = (await record_of(thread))["notes"]
    assert [note["applied"] for note in notes if "replace" in note["note"]["text"]] == [False]


async def test_a_research_note_gets_no_tick_for_what_a_fan_out_changed(open_thread):
    thread = await open_thread(copydesk_library=SAMPLE_PAGES)
    await thread.mention()
    await thread.say("/fanout pilot charges\npilot training, use only these")
    await thread.say("make it funny")
    await thread.say("yes")

    assert [note["applied"] for note in (await record_of(thread))["notes"]] == [False]
