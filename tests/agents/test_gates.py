from agents.intents import ShowDraft
from tests.agents.conversation import COLLEAGUE, EDITOR


async def test_sign_off_attaches_that_version_with_its_sources(thread):
    await thread.click(await thread.reach_draft(), "revise", "shorter ending", by=COLLEAGUE)
    assert not any(reply.file for reply in thread.replies)

    [signoff] = await thread.click(thread.last("review"), "approve")

    assert signoff.heading == "v2 approved by editor"
    assert signoff.file.name == "how-do-small-harbours-schedule-pilots-v2.md"
    assert b"[^1]: " in signoff.file.content
    assert [(each.action, each.person) for each in thread.decisions] == [
        ("approve", EDITOR),
        ("revise", COLLEAGUE),
        ("approve", EDITOR),
    ]


async def test_a_click_on_an_old_draft_approves_nothing(thread):
    first = await thread.reach_draft()
    await thread.say("shorter ending")

    [notice] = await thread.click(first, "approve")

    assert "v2 has replaced" in notice.body
    assert notice.private_to == EDITOR


async def test_a_second_click_on_a_gate_moves_nothing(thread, model):
    [research] = await thread.mention()
    await thread.click(research, "approve")

    [notice] = await thread.click(research, "approve", by=COLLEAGUE)

    assert notice.private_to == COLLEAGUE
    assert len(model.calls_to("write")) == 1


async def test_a_yes_typed_before_the_gate_approves_nothing(thread):
    early = thread.request("yes")
    await thread.mention()

    [notice] = await thread.send(early)

    assert "approved nothing" in notice.body


async def test_an_approval_behind_a_note_waits_for_the_new_version(thread):
    review = await thread.reach_draft()
    await thread.say("shorter ending", more_waiting=True)

    replies = await thread.click(review, "approve")

    assert [reply.kind for reply in replies] == ["notice", "draft", "review"]


async def test_empty_notes_apply_the_reviews_points(thread, model):
    await thread.click(await thread.reach_draft(), "revise")

    [call] = model.calls_to("revise")
    assert call.given.notes[0].text == "Apply the review's open points."
    assert call.given.review_points
    assert thread.last("review").title == "Review of v2"


async def test_a_change_after_sign_off_needs_its_own(thread):
    first = await thread.reach_draft()
    await thread.click(first, "approve")

    *_, review = await thread.say("shorter ending")

    assert review.gate.question == "Sign off v2?"


async def test_buttons_cost_no_router_call(thread, model):
    await thread.click(await thread.reach_draft(), "approve")

    assert len(model.calls_to("route")) == 1


async def test_approving_an_older_version_by_name_approves_nothing(thread):
    await thread.reach_draft()
    await thread.say("shorter ending")

    [notice] = await thread.say("approve v1")

    assert "v2 has replaced" in notice.body


async def test_a_revision_that_changes_nothing_makes_no_version(thread, model):
    await thread.reach_draft()
    model.script("revise", lambda _, usual: usual.model_copy(update={"edits": ()}))

    [notice] = await thread.say("shorter ending")
    [signoff] = await thread.click(notice, "approve")

    assert signoff.title == "v1 approved by"


async def test_earlier_notes_reach_later_reviews(thread, model):
    await thread.reach_draft()
    await thread.say("shorter ending")
    await thread.say("change the opening")

    assert model.calls_to("review")[-1].given.wishes == ("shorter ending", "change the opening")


async def test_another_subject_at_the_research_gate_starts_afresh(thread, model):
    await thread.mention()

    await thread.say("write about harbour charges")
    await thread.say("yes")

    assert model.calls_to("write")[0].given.brief.subject == "write about harbour charges"


async def test_exact_words_are_kept_from_every_automatic_fix(thread, model):
    await thread.reach_draft()
    await thread.say("end with: We counted 312 pilots.")

    def also_invent(given, usual):
        last = given.sections[-1]
        text = f"{last.markdown}\n\nTides govern 99% of ships."
        return usual.model_copy(update={"edits": (last.model_copy(update={"markdown": text}),)})

    def cut_both(given, usual):
        cut = (
            e.model_copy(update={"markdown": e.markdown.split("We counted")[0]})
            for e in usual.edits
        )
        return usual.model_copy(update={"edits": tuple(cut)})

    model.script("revise", also_invent)
    model.script("fix", cut_both)
    await thread.say("change the ending")

    assert "We counted 312 pilots." in (await thread.say("show v3"))[0].body


async def test_dictated_words_that_the_writer_altered_are_not_called_applied(thread, model):
    await thread.reach_draft()

    def paraphrase(_, usual):
        edit = usual.edits[0]
        text = edit.markdown.replace("Fair winds.", "Good luck.")
        return usual.model_copy(update={"edits": (edit.model_copy(update={"markdown": text}),)})

    model.script("revise", paraphrase)

    draft, _ = await thread.say("end with: Fair winds.")

    assert "did not use your exact words" in draft.body


async def test_an_empty_thread_is_not_told_to_approve_research(thread):
    [notice] = await thread.say("", intent=ShowDraft())

    assert "Give me a topic" in notice.body
