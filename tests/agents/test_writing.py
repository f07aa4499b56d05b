"""The brief, the editing pass, and what the desk remembers from round to round."""

import pytest

from agents.editorial.model.draft import Point, Review
from agents.llm.jobs.parts import Manuscript, Part
from agents.llm.jobs.reviewer.edit import Edits, Swap
from agents.llm.jobs.writer.fix import Corrections
from bot.sandbox.model import Fault
from tests.agents.conversation import COLLEAGUE, JAPANESE_TOPIC, TOPIC

FEES = "The harbour charges 90 pounds for a pilot at night."
MEMO = f"""# Rota

Small harbours schedule pilots from a single desk. {"The desk is busy all day. " * 8}

## Launch

{"The launch is painted red and white. " * 8}

## Crew

{"The crew sleeps in the old lighthouse. " * 8}

## Fees

{FEES}
"""


def id_of(words, given):
    return next(i for run in given.sources for i, text in run.passages.items() if words in text)


def written(model, *sentences):
    def write(given, _):
        lead = f"Small harbours schedule pilots from a single desk.[^{id_of('single desk', given)}]"
        body = " ".join(sentences).format(fees=f"[^{id_of('90 pounds', given)}]", desk=lead[-10:])
        return Manuscript(markdown=f"# Pilots\n\n{lead}\n\n## More\n\nRead on. {body}")

    model.script("write", write)


@pytest.fixture
async def desk(open_thread):
    thread = await open_thread()
    await thread.attach("write this up", {"memo.md": MEMO})
    return thread


async def test_a_first_draft_is_edited_from_the_whole_source_before_anyone_sees_it(desk, model):
    written(model, "It is a fine desk.")

    def edit(given, _):
        new = f"{FEES}[^{id_of('90 pounds', given.dossier)}]"
        return Edits(swaps=(Swap(section=1, old="It is a fine desk.", new=new),))

    model.script("edit", edit)
    draft, review = await desk.say("yes")

    assert f"{FEES}" in draft.body
    assert "open findings: 0" in review.body
    assert len(model.calls_to("edit")) == 1


@pytest.mark.parametrize(
    ("old", "through", "left"),
    [
        ("It is", "to wait.", "Read on. Sail. Mind the bar."),
        ("It is a fine", "a fine", "Read on. Sail. desk."),
        ("It is", "It", "Read on. It is a fine desk. It likes to wait. Mind"),
        ("Mind", "fine", "Read on. It is a fine desk. It likes to wait. Mind"),
    ],
)
async def test_an_edit_names_a_passage_by_its_ends_only_if_they_leave_no_doubt(
    old, through, left, desk, model
):
    written(model, "It is a fine desk. It likes to wait. Mind the bar.")
    model.script("edit", Edits(swaps=(Swap(section=1, old=old, through=through, new="Sail."),)))

    draft, _ = await desk.say("yes")

    assert left in draft.body


@pytest.mark.parametrize(
    "edit", [Fault(400), Edits(swaps=(Swap(section=1, old="absent", new="x"),))]
)
async def test_an_editing_pass_that_fails_costs_no_draft(edit, desk, model):
    written(model, "It is a fine desk.")
    model.script("edit", edit)

    draft, _ = await desk.say("yes")

    assert "Read on. It is a fine desk." in draft.body


async def test_a_fix_may_cite_a_passage_that_the_draft_did_not(desk, model):
    written(model, "The harbour charges 95 pounds for a pilot at night.{desk}")

    def fix(given, _):
        text = f"## More\n\n{FEES}[^{id_of('90 pounds', given.dossier)}]"
        return Corrections(edits=(Part(section=1, markdown=text),))

    model.script("edit", Edits())
    model.script("fix", fix)
    draft, review = await desk.say("yes")
    [signoff] = await desk.say("yes")

    assert FEES in draft.body
    assert "open findings: 0" in review.body
    assert "[?]" not in draft.body + signoff.file.content.decode()
    assert any(
        FEES in it["text"] for it in (await desk.record())["versions"][0]["passages"].values()
    )


async def test_the_review_has_no_point_on_words_that_a_fix_took_out(desk, model):
    written(model, "Think well before you sail by night. " * 5, "The harbour owns 14 tugs.")
    points = Point(section=1, fix="Why name the tugs?"), Point(section=1, fix="It repeats itself.")
    model.script("review", Review(works=(), points=points))

    draft, review = await desk.say("yes")

    assert "tugs" not in draft.body + review.body
    assert "It repeats itself." in review.body


async def test_the_brief_outranks_the_format(thread, model):
    await thread.reach_draft(f"{TOPIC} 150 words for our engineers, format: lifestyle")

    format_ = model.calls_to("write")[0].given.format
    assert (format_.audience, format_.length.words.at_least) == ("our engineers", None)
    assert "open findings: 0" in thread.last("review").body


@pytest.mark.parametrize(
    ("topic", "said"),
    [
        (f"{TOPIC} 900 words", "The piece has 4 words, and the brief asks for about 900 words."),
        (f"{TOPIC} Under 3 words.", "and the brief asks for at most 3 words."),
        (f"{JAPANESE_TOPIC} 1500字で", "依頼は約 1,500字です"),
    ],
)
async def test_code_checks_the_length_that_was_asked_for(topic, said, thread, model):
    model.script("write", Manuscript(markdown="# Pilots\n\nA short lead."))

    review = await thread.reach_draft(topic)

    assert said in review.body
    assert said in model.calls_to("edit")[0].given.problems[-1].problem


async def test_a_note_sets_a_new_length_and_going_back_brings_the_old_one(thread, model):
    await thread.reach_draft(f"{TOPIC} 400 words")

    *_, shorter = await thread.say("make it 100 words")
    await thread.say("go back to v1")
    *_, later = await thread.say("end with: Fair winds.")

    assert "asks for about 100 words" in shorter.body
    assert "open findings: 0" in later.body


async def test_a_piece_that_misses_its_brief_or_is_unfinished_does_not_score_clean(desk, model):
    written(model, "It is a fine desk.\n\n## Costs")
    model.script("review", Review(works=(), points=(), misses=("It gives no costs.",)), times=2)
    model.script("fix", Corrections(edits=()))

    _, review = await desk.say("yes")
    [signoff] = await desk.say("yes")

    assert "This misses the brief: It gives no costs." in review.body
    assert "a heading and nothing under it" in review.body
    assert "Findings still open: 2" in signoff.body
    assert len((await desk.record())["signoffs"][0]["open_findings"]) == 2


async def test_use_the_third_headline_reaches_the_writer_with_the_headlines(thread, model):
    await thread.reach_draft()
    model.script("answer", Manuscript(markdown="1. Tide and time\n2. One desk\n3. Who boards?"))

    await thread.mention("give me three headlines")
    await thread.say("use the third one")

    saw_them = {call.job for call in model.calls if "3. Who boards?" in call.prompt}
    assert saw_them == {"locate", "revise"}


async def test_a_point_that_was_passed_over_is_not_raised_again(thread, model):
    point = Point(section=0, fix="The headline is dull.")
    model.script("review", Review(works=(), points=(point,)), times=9)
    first = await thread.reach_draft()

    _, second = await thread.say("shorter ending")
    _, third = await thread.say("change the opening")

    assert "is dull" in first.body
    assert "is dull" not in second.body + third.body
    assert model.calls_to("review")[-1].given.passed_over == (point.fix,)


async def test_a_point_that_was_asked_for_and_not_met_stays_open(thread, model):
    model.script("review", Review(works=(), points=(Point(section=1, fix="It is dull."),)))
    first = await thread.reach_draft()

    _, second = await thread.click(first, "revise")

    assert "It is dull." in second.body


async def test_a_draft_that_has_mostly_changed_is_shown_whole(desk, model):
    written(model, "It is a fine desk.")
    await desk.say("yes")
    new = Part(
        section=1, markdown="## After dark\n\n" + "Think well before you sail by night. " * 5
    )
    model.script("revise", lambda _, usual: usual.model_copy(update={"edits": (new,)}))

    draft, _ = await desk.say("rewrite the ending")

    assert draft.title == "Draft v2: mostly new since v1"
    assert draft.body.startswith("# Pilots")
    assert "~~" not in draft.body
    assert "✅" in draft.body


async def test_what_someone_vouches_for_is_theirs_and_never_flagged_again(desk, model):
    sentence = "The harbour owns 14 tugs."
    written(model, sentence)
    model.script("fix", Corrections(edits=()), times=9)
    _, first = await desk.say("yes")

    told, second = await desk.say("I vouch for the tugs", by=COLLEAGUE)
    [late] = await desk.click(first, "approve")
    _, third = await desk.say("end with: Fair winds.")

    assert sentence in first.body
    assert told.body.startswith("colleague vouches")
    assert late.kind == "notice"
    assert sentence not in second.body + third.body
    for version in (await desk.record())["versions"]:
        assert {"text": sentence, "by": "colleague"} in version["audit"]["own"]


async def test_what_the_request_says_of_the_team_is_theirs(open_thread, model):
    thread, sentence = await open_thread(), "We moved 40 services in March."
    await thread.attach(f"Write this up. {sentence}", {"memo.md": MEMO})
    written(model, sentence)

    draft, review = await thread.say("yes")

    assert sentence in draft.body
    assert "open findings: 0" in review.body
    assert (await thread.record())["versions"][0]["audit"]["own"] == [
        {"text": sentence, "by": "editor"}
    ]


async def test_going_back_checks_again_if_a_source_has_changed(desk, model):
    written(model, FEES + "{fees}")
    _, first = await desk.say("yes")
    await desk.attach("use this", {"memo.md": MEMO.replace("90 pounds", "120 pounds")})

    _, review = await desk.say("go back to v1")

    assert "open findings: 0" in first.body
    assert f"⚠️ {FEES}" in review.body
    assert "120 pounds" in review.body


async def test_a_guest_gives_notes_but_vouches_and_signs_off_only_as_an_approver(desk, model):
    written(model, "The harbour owns 14 tugs.")
    model.script("fix", Corrections(edits=()), times=9)
    guest = {"by": COLLEAGUE, "by_guest": True}
    await desk.say("yes", **guest)
    _, review = await desk.say("end with: Fair winds.", **guest)

    for [refusal] in (
        await desk.say("I vouch for the tugs", **guest),
        await desk.say("approved", **guest),
        await desk.click(review, "approve", **guest),
    ):
        assert refusal.private_to == COLLEAGUE
        assert "only as a listed approver" in refusal.body

    told, review = await desk.say("I vouch for the tugs", approvers=(COLLEAGUE,), **guest)
    [signoff] = await desk.click(review, "approve", approvers=(COLLEAGUE,), **guest)
    assert told.body.startswith("colleague vouches")
    assert signoff.heading.endswith("approved by colleague")


async def test_a_vouch_counts_only_for_the_version_that_was_seen_and_holds_on_going_back(
    desk, model
):
    written(model, "The harbour owns 14 tugs.")
    model.script("fix", Corrections(edits=()), times=9)
    _, first = await desk.say("yes")
    await desk.say("end with: Fair winds.")

    [late] = await desk.say("I vouch for the tugs", gate=first.gate.id)
    await desk.say("I vouch for the tugs")
    _, review = await desk.say("go back to v1")

    assert "recorded nothing" in late.body
    assert "open findings: 0" in review.body


async def test_a_new_length_that_the_writer_ignores_is_an_open_finding(thread, model):
    await thread.reach_draft()
    model.script("revise", lambda _, usual: usual.model_copy(update={"edits": ()}))

    *_, review = await thread.say("make it 100 words")

    assert "asks for about 100 words" in review.body


async def test_vouching_for_what_a_cited_source_denies_says_that_the_citation_stays(desk, model):
    written(model, FEES + "{fees}")
    await desk.say("yes")
    _, review = await desk.say('replace "90" with "95"')

    told, _ = await desk.say("I vouch for that")
    [nothing] = await desk.say("I vouch for that")

    assert "nothing to fix" not in review.body
    assert "citation on it stays" in told.body
    assert nothing.body.startswith("Nothing is flagged")


async def test_a_made_up_example_is_kept_and_is_said_to_be_unchecked(desk, model):
    sentence = "Imagine a fleet with 35 boats."
    written(model, sentence)

    draft, review = await desk.say("yes")

    assert sentence in draft.body
    assert "1 unchecked" in review.body
    assert f"these figures or words.**\n\n- {sentence}" in review.body
    assert model.calls_to("fix") == []


async def test_a_section_that_the_editor_gives_whole_takes_no_swap_as_well(desk, model):
    written(model, "It is a fine desk.")
    new = "It is a fine desk. Sail."
    swap = Swap(section=1, old="It is a fine desk.", new=new)
    whole = Part(section=1, markdown=f"## More\n\n{new}")
    model.script("edit", Edits(sections=(whole,), swaps=(swap,)))

    draft, _ = await desk.say("yes")

    assert draft.body.count("Sail.") == 1


FINE = "It is a fine desk."
CUT = Swap(section=1, old=FINE, new="")
MISQUOTED = Swap(section=0, old="misquoted", new=FINE)
BADLY_PUT = {
    "a section given twice": Edits(
        sections=(Part(section=1, markdown=it) for it in (f"Read on. {FINE}", "Go."))
    ),
    "half of a move": Edits(swaps=(CUT, MISQUOTED)),
    "a move out of a whole section": Edits(
        sections=(Part(section=1, markdown="## More\n\nRead on."),), swaps=(MISQUOTED,)
    ),
    "a move into a whole section": Edits(
        sections=(Part(section=0, markdown="# Pilots\n\nWelcome."),),
        swaps=(CUT, Swap(section=0, old="# Pilots", new=f"# Pilots\n\n{FINE}")),
    ),
    "a move to words that another swap takes": Edits(
        swaps=(
            CUT,
            Swap(section=0, old="# Pilots", new="# Boats"),
            Swap(section=0, old="# Pilots", new=f"# Pilots\n\n{FINE}"),
        )
    ),
}


@pytest.mark.parametrize("edit", BADLY_PUT.values(), ids=BADLY_PUT)
async def test_an_edit_that_is_badly_put_loses_no_text(edit, desk, model):
    written(model, FINE)
    model.script("edit", edit)

    draft, _ = await desk.say("yes")

    assert f"Read on. {FINE}" in draft.body


async def test_a_sentence_that_is_moved_up_in_its_section_stands_there_once(desk, model):
    written(model, FINE)
    moved = Swap(section=1, old="Read on.", new=f"{FINE} Read on.")
    model.script("edit", Edits(swaps=(moved, CUT)))

    draft, _ = await desk.say("yes")

    assert f"{FINE} Read on." in draft.body
    assert draft.body.count(FINE) == 1
