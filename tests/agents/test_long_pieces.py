"""A note on a very long draft: what the models read, and what they may change."""

import pytest

from agents.llm.jobs.parts import Part
from agents.llm.jobs.reviewer.review import Reviewed
from agents.llm.jobs.router.locate import Reach, Reaches
from agents.llm.jobs.router.skim import Skimmed
from tests.agents.test_rounds import writer_gives

PLACES = "Aber", "Bryn", "Cove", "Dale", "Eddy", "Ford", "Gull", "Holm"
LONG = "# Harbours\n\nWe went round them all.\n\n" + "\n".join(
    f"## {it}\n\nWe came in on a grey morning, with the wind behind us and the tide on the turn."
    f"\n\nAt {it} we slept well.\n"
    for it in PLACES
)
NOTE = "Make Cove warmer"


@pytest.fixture(autouse=True)
def long_piece(monkeypatch):
    monkeypatch.setattr("agents.stages.drafting.abridging.LONG_PIECE", len(LONG) - 100)


async def upload(thread):
    await thread.reach_draft()
    await thread.upload("mine-v1.md", LONG)


async def test_a_note_on_one_section_has_only_that_read_and_changed(thread, model):
    await upload(thread)
    writer_gives(model, (3, "## Cove\n\nWe loved it."), (4, "## Dale\n\nNever read."))
    model.script("locate", Reaches(notes=(Reach(note=0, sections=(3,), may_remove=()),)))
    model.script("review", Reviewed(works=(), points=(), misses=("It ends suddenly.",)))

    _, review = await thread.say(NOTE)

    for job in "locate", "revise", "review":
        given = model.calls_to(job)[-1].given
        assert [part.section for part in given.sections] == [0, 3]
        assert given.outline_of_the_rest[4].startswith("## Dale")
    text = await thread.text()
    assert "We loved it." in text
    assert "At Dale we slept well." in text
    assert "ends suddenly" not in review.body


async def test_the_teams_own_text_is_read_by_the_section_too(thread, model):
    await thread.attach("Check this", {"mine.md": LONG})

    await thread.say(NOTE)

    read = "".join(part.markdown for part in model.calls_to("amend")[-1].given.sections)
    assert [it for it in PLACES if f"At {it}" in read] == ["Cove"]
    assert any("Cove" in it.markdown for it in model.calls_to("skim")[-1].given.matches)


async def test_a_note_that_cannot_be_placed_and_a_cut_have_the_whole_read(thread, model):
    await upload(thread)
    model.script("skim", Skimmed(whole=True, sections=(3,)))
    model.script("locate", Reaches(notes=(Reach(note=0, sections=(3,), may_remove=(3,)),)))
    writer_gives(model, (3, ""))

    await thread.say("Drop the dull one")

    assert model.calls_to("revise")[-1].given.sections == Part.all_of(LONG)
    assert len(model.calls_to("review")[-1].given.sections) == len(PLACES)
    assert not any("outline_of_the_rest" in call.prompt for call in model.calls)


async def test_a_section_that_the_skim_missed_is_read_before_the_note_is_ticked(thread, model):
    await upload(thread)
    model.script("skim", Skimmed(whole=False, sections=(3,)))
    model.script("locate", Reaches(notes=(Reach(note=0, sections=(3, 4), may_remove=()),)))
    writer_gives(model, (3, "## Cove\n\nWe loved it."))
    writer_gives(model, (3, "## Cove\n\nWe loved it."), (4, "## Dale\n\nWe loved that too."))

    await thread.say("Make Cove and the one after it warmer")

    assert "At Dale" in "".join(it.markdown for it in model.calls_to("revise")[-1].given.sections)
    assert "We loved that too." in await thread.text()
