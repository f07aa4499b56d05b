"""Translations, posts and other pieces that are made from a version of the article."""

import pytest

from agents.editorial.model.draft import Point, Review
from agents.intents import ShowDraft
from agents.llm.jobs.parts import Manuscript
from bot.sandbox.model import Fault
from bot.sandbox.search import SAMPLE_PAGES
from tests.agents.conversation import COLLEAGUE

BOTH = "a Japanese version and a social post"
POST, TRANSLATION = "Social post · ", "Translation (Japanese) · "


def titles(replies):
    return [reply.title for reply in replies]


async def test_each_companion_has_its_own_notes_sign_off_and_record(thread):
    await thread.reach_draft()
    made = await thread.say(BOTH)
    assert titles(made)[::2] == [f"{TRANSLATION}Draft v1", f"{POST}Draft v1"]
    assert not any("⚠️" in reply.body for reply in made)

    changes, _ = await thread.say("change the translation to end with: 以上。")
    assert changes.title.startswith(f"{TRANSLATION}Draft v2")
    [whole] = await thread.say("", intent=ShowDraft(version=2, piece=changes.piece), gate=None)
    [translation] = await thread.say("approve")
    [post] = await thread.say("approve the post")
    [word] = await thread.say("send the post as Word")
    [article] = await thread.say("approve the article")
    [record] = await thread.say("send the record of the translation")

    assert "以上。" in whole.body
    assert translation.file.name.endswith("-translation-ja-v2.md")
    assert (post.title, word.file.name) == (f"{POST}v1 approved by", "article--social-v1.docx")
    assert article.title == "Article · v1 approved by"
    assert "以上".encode() not in article.file.content
    assert record.file.name == "record-translation-ja-v2.json"
    assert b'"made_from": 1' in record.file.content
    assert BOTH.encode() in record.file.content


async def test_an_approval_counts_only_for_a_version_that_was_above_its_author(thread):
    first = await thread.reach_draft()
    [none] = await thread.say("approve the translation")
    await thread.say("a social post")
    at_post = thread.gate
    [early] = await thread.say("approve the post", gate=first.gate.id)
    await thread.say("make the article's ending shorter", by=COLLEAGUE)
    [late] = await thread.say("approve the article", gate=at_post)

    assert "can't tell which piece" in none.body
    assert "before my question was posted" in early.body
    assert "v2 has replaced that draft" in late.body
    assert not any(reply.kind == "signoff" for reply in thread.replies)


async def test_a_companion_says_when_it_is_behind_and_is_updated_only_where_it_must_be(
    thread, model
):
    await thread.reach_draft()
    await thread.say(BOTH)
    await thread.say("change the translation to end with: 以上。")
    await thread.say("undo that in the translation")

    *_, told = await thread.say("change the article to end with: That is all.")
    shown, _ = await thread.say("show the post")
    [signed] = await thread.say("approve the post")
    changes, review = await thread.say("update the translation")

    assert "behind it: Translation (Japanese), Social post" in told.body.replace("\\", "")
    assert all(
        "made from v1 of the article, which is now at v2" in it.body for it in (shown, signed)
    )
    assert [it.markdown for it in model.calls_to("translate")[-1].given.blocks] == ["That is all."]
    assert "That is all" in changes.body
    assert "Made from v2" in review.body
    assert "already made from v2" in (await thread.say("update the translation"))[0].body


async def test_a_block_that_the_translator_drops_is_asked_for_again_and_then_flagged(thread, model):
    await thread.reach_draft()
    model.script("translate", '{"blocks": [{"block": 0, "markdown": "# 港の9つの話"}]}', times=4)

    _, review = await thread.say("translate it into Japanese")

    assert model.calls_to("translate")[-1].given.redo
    assert "This is not translated" in review.body
    assert "figures that the article does not: 9" in review.body


async def test_a_post_that_is_too_long_or_invents_a_figure_gets_one_fix(thread, model):
    await thread.reach_draft()
    model.script(
        "adapt", Manuscript(markdown="Pilots board 9,731 ships. " + "Read on. " * 40), times=2
    )

    _, review = await thread.say("a social post")

    first, fix = model.calls_to("adapt")
    assert "[^" not in first.given.dossier.material[0]
    assert len(fix.given.problems) == 2
    assert "9,731" in review.body
    assert "385 characters, and the format allows 280" in review.body
    *_, vouched = await thread.say("I vouch for the 9,731 ships")
    assert "open findings: 1" in vouched.body


async def test_a_companions_findings_come_in_the_order_of_its_lines(thread, model):
    await thread.reach_draft()
    post = "Read on. " * 40 + "\n\nPilots board 9,731 ships."
    model.script("adapt", Manuscript(markdown=post), times=2)

    _, review = await thread.say("a social post")

    assert review.body.index("the format allows 280") < review.body.index("9,731")


async def test_a_point_on_a_companion_that_was_passed_over_is_not_raised_again(thread, model):
    await thread.reach_draft()
    point = Point(section=0, fix="The headline is dull.")
    model.script("review", Review(works=(), points=(point,)), times=9)
    _, first = await thread.say("translate it into Japanese")

    _, second = await thread.say("change the translation to end with: 以上。")
    await thread.say("change the article to end with: That is all.")
    _, third = await thread.say("update the translation")

    assert "is dull" in first.body
    assert "is dull" not in second.body + third.body
    assert model.calls_to("review")[-1].given.passed_over == (point.fix,)


async def test_a_point_on_a_companion_that_was_asked_for_and_not_met_stays_open(thread, model):
    await thread.reach_draft()
    point = Point(section=0, fix="It is dull.")
    model.script("review", Review(works=(), points=(point,)), times=9)
    _, first = await thread.say("a social post")

    _, second = await thread.click(first, "revise")

    assert "It is dull." in second.body
    assert model.calls_to("review")[-1].given.asked_of_the_writer == (point.fix,)


async def test_a_failed_note_holds_back_only_its_own_piece(thread, model):
    await thread.reach_draft()
    await thread.say("a social post")
    model.script("revise", Fault(400), times=9)
    await thread.say("make the article's ending shorter")

    [post] = await thread.say("approve the post")
    [article] = await thread.say("approve the article")

    assert post.kind == "signoff"
    assert "never applied" in article.body


async def test_an_upload_goes_to_the_piece_that_its_name_tells(thread):
    await thread.reach_draft()
    await thread.say("a social post")
    files = [(await thread.say(f"send the {it} as a file"))[0].file for it in ("article", "post")]

    edits = [(it.name, it.content.decode().replace("ilot", "ILOT")) for it in files]
    shown = [(await thread.upload(*edit))[0].title for edit in edits]

    assert [title.partition(":")[0] for title in shown] == ["Article · Draft v2", f"{POST}Draft v2"]


async def test_a_headline_is_chosen_from_the_options_for_the_article(thread, model):
    await thread.reach_draft()
    options, _ = await thread.say("headline options")

    changes, *_ = await thread.say("use the third")

    assert changes.title.startswith("Article · Draft v2")
    assert options.body in [it.text for it in model.calls_to("revise")[-1].given.earlier]


async def test_a_team_adds_a_kind_with_its_own_limit(open_thread, tmp_path):
    (tmp_path / "companions").mkdir()
    (tmp_path / "companions/teaser.yml").write_text(
        "description: A teaser.\naudience: All.\nvoice: Dry.\noutline: [A line.]\n"
        "rules: {characters: {at_most: 150}}\n"
    )
    thread = await open_thread(copydesk_library=SAMPLE_PAGES, copydesk_formats=tmp_path)
    await thread.reach_draft()

    teaser, review = await thread.say("a teaser")

    assert teaser.title == "Teaser · Draft v1"
    assert len(teaser.body) <= 150
    assert "policy 1 of 1" in review.body


async def test_a_limit_on_searching_holds_when_it_is_said_under_a_companion(thread):
    await thread.reach_draft()
    await thread.say("a social post")

    await thread.say("Don't search the web.")

    assert (await thread.state())["desk"]["scope"].get("no_web")


async def test_a_bare_approval_is_for_the_piece_that_was_just_shown(thread):
    await thread.reach_draft()
    await thread.say("a social post")
    await thread.say("show the article")

    [signed] = await thread.say("approve")

    assert signed.title == "Article · v1 approved by"


@pytest.mark.parametrize("opening", [" >", ""], ids=["folded", "on its own lines"])
async def test_a_title_and_description_in_front_matter_are_translated(thread, opening):
    stated = f"title: Fog\ndescription:{opening}\n  Why ships\n  wait\nslug: fog\n"
    post = f"---\n{stated}---\n\nShips wait.\n"
    await thread.attach("copy-edit this", {"fog.md": post})

    _, review = await thread.say("translate it into Japanese")
    [sent] = await thread.say("send the translation as a file")

    assert "⚠️" not in review.body
    fields = 'title: "〔ja〕Fog"\ndescription: "〔ja〕Why ships wait"\nslug: fog\n'
    assert fields in sent.file.content.decode()


async def test_the_post_is_the_linkedin_post_when_there_is_no_other(thread):
    await thread.reach_draft()
    await thread.say("a LinkedIn post")

    [signed] = await thread.say("approve the post")

    assert signed.title == "LinkedIn post · v1 approved by"


async def test_a_note_is_for_the_signed_piece_that_was_just_shown(thread):
    await thread.click(await thread.reach_draft(), "approve")
    await thread.say("a social post")
    await thread.say("show the article")

    [late] = await thread.say("approve")
    *_, review, _ = await thread.say("Make the ending shorter")

    assert late.kind == "notice"
    assert review.title == "Article · Review of v2"
