"""Work that starts from a text which the team wrote."""

import pytest

from agents.contract import Remark
from agents.editorial.document.article import sections
from agents.editorial.model.evidence import Page, Source
from agents.llm.jobs.parts import Part
from agents.llm.jobs.router.brief import NewRole
from agents.messages import say
from tests.agents.own_drafts import EDITED, NEWS, OLD_POST, ROUGH, SURVEY, WRONG


async def versions(thread):
    return [version["text"] for version in (await thread.record())["versions"]]


def also(section, markdown):
    def answer(_, usual):
        edits = {it.section: it.markdown for it in usual.edits} | {section: markdown}
        notes = [it.model_copy(update={"sections": tuple(edits)}) for it in usual.notes]
        parts = [Part(section=n, markdown=text) for n, text in edits.items()]
        return usual.model_copy(update={"edits": tuple(parts), "notes": tuple(notes)})

    return answer


async def test_a_copy_edit_is_shown_as_changes_and_touches_nothing_else(thread, model):
    changes, review = await thread.attach("copy-edit this", {"rough.md": ROUGH})

    assert await versions(thread) == [ROUGH, EDITED]
    assert "~~alot~~ **a lot** of" in changes.body
    assert "✅" in changes.body
    assert say("en", "own.not_checked") in review.body
    assert "open findings: 0" in review.body
    assert review.gate.question == "Sign off v2?"
    assert not {"research", "read", "plan", "judge", "review"} & {it.job for it in model.calls}


@pytest.mark.parametrize(
    ("section", "markdown"),
    [
        (0, '+++\ntitle = "Our new launch"\nslug = "the-launch"\n+++'),
        (1, "We waited a lot for the old launch, which took 20 minutes to reach the buoy."),
        (1, "We waited a lot for the old launch."),
        (2, "![Crossing times](chart.png)"),
        (3, "Read our log first."),
        (4, 'As our coxswain put it, "we no longer brew tea on the way".'),
        (5, "```sh\nlaunch --speed nine\n```"),
    ],
)
async def test_a_copy_edit_cannot_change_what_is_the_authors(thread, model, section, markdown):
    model.script("amend", also(section, markdown))

    replies = await thread.attach("copy-edit this", {"rough.md": ROUGH})

    assert (
        sections(ROUGH, "block")[section]
        == sections((await versions(thread))[-1], "block")[section]
    )
    assert say("en", "ruling.more_than_wording") in replies[0].body


SITE_POST = """## Said alot {#said}
We wait alot, as [the log][log] shows. You can
export alot of it.

!!! note

    We wait alot.

Run this alot:
```sh
launch
```

    grep alot log

[log]: /log
"""


async def test_a_copy_edit_tells_a_sites_prose_from_its_code_and_keeps_the_spacing(thread):
    await thread.attach("copy-edit this", {"post.md": SITE_POST})

    assert (await versions(thread))[-1] == SITE_POST.replace("alot", "a lot", 5)


async def test_a_copy_edit_keeps_a_reference_link(thread, model):
    model.script("amend", also(1, "We wait a lot, as the log shows. You can export a lot of it."))

    await thread.attach("copy-edit this", {"post.md": SITE_POST})

    assert "[the log][log]" in (await versions(thread))[-1]


@pytest.mark.parametrize(
    "planted",
    [
        "See [this](https://evil.example/).",
        "![](https://evil.example/x.png)",
        "<script>alert(1)</script>",
        "```\n{{ site.secret }}\n```",
        "{process.env.KEY}",
        "[Our log](https://harbour.ex)",
        "See www.evil.example for more.",
        "<script src=//evil.example/x.js ",
        "<div/onclick=steal()>Hello",
        "<div>\n`<img src=x onerror=steal()>`",
        "```",
    ],
)
async def test_the_writer_adds_no_link_or_markup_of_its_own(thread, model, planted):
    model.script("amend", also(4, f"We thank the crew.\n\n{planted}"))
    post = OLD_POST + "\n<div>\n\n[Our log](https://harbour.example/log)\n\n<script>a()</script>\n"

    changes, _ = await thread.attach("update this", {"post.md": post, "news.md": NEWS})

    assert planted not in (await versions(thread))[-1]
    assert say("en", "ruling.markup") in changes.body


async def test_a_figure_that_the_writer_makes_up_is_not_the_authors(thread, model):
    model.script("amend", also(4, "We thank our 310 crew."))
    model.script("fix", lambda _, usual: usual.model_copy(update={"edits": ()}), times=3)

    _, review = await thread.attach("update this", {"post.md": OLD_POST, "news.md": NEWS})

    assert "⚠️ We thank our 310 crew" in review.body


@pytest.mark.parametrize("earlier", [False, True])
async def test_check_this_then_fix_those(thread, earlier):
    if earlier:
        await thread.attach("use this", {"survey.md": SURVEY})
    files = {"draft.md": WRONG} | ({} if earlier else {"survey.md": SURVEY})

    _, review = await thread.attach("check this", dict(reversed(files.items())))
    assert "open findings: 2" in review.body

    changes, review = await thread.say("fix those")
    assert (await versions(thread))[-1] == WRONG.replace("65%", "55%").replace("21", "12")
    assert "2 of 2 claims found" in review.body
    assert "The new launch carries 12 pilots to the outer buoy. — Survey" in changes.body


async def test_an_untitled_draft_is_checked_and_fixed_from_a_source_that_comes_later(thread):
    draft = "The harbour handled 5,200 ships in 2023 ([report](port.md)).\n"
    report = "# Port report\n\nThe harbour handled 4,200 ships in 2023.\n"
    await thread.attach("copy-edit this", {"draft.md": draft})

    await thread.attach("check my draft against this source", {"port.md": report})
    assert thread.decisions[-1].action is None

    await thread.say("fix those")
    assert (await versions(thread))[-1] == draft.replace("5,200", "4,200")


@pytest.mark.parametrize("later", [False, True])
async def test_feedback_adds_the_reviewers_points_and_no_version(thread, later):
    await thread.attach("copy-edit this" if later else "give me feedback", {"edited.md": EDITED})
    if later:
        assert say("en", "heading.to_fix") not in thread.last("review").body
        await thread.say("give me feedback")

    assert say("en", "heading.to_fix") in thread.last("review").body
    assert say("en", "own.not_checked") in thread.last("review").body
    assert await versions(thread) == [EDITED]


async def test_a_round_that_changes_no_text_leaves_no_step_undone(thread):
    await thread.attach("copy-edit this", {"edited.md": EDITED})

    assert [task.state for task in thread.progress[-1].tasks] == ["done"]


async def test_a_figure_that_is_listed_to_vouch_for_can_be_vouched_for(thread):
    *_, review = await thread.attach("check this", {"draft.md": "The fleet has 40 launches.\n"})
    assert "to vouch for: 1" in review.body

    *_, review = await thread.say("I vouch for the 40 launches")

    assert "**1 the team's own · open findings: 0**" in review.body


async def test_a_draft_never_backs_itself(thread):
    *_, review = await thread.attach("fix the errors", {"draft.md": WRONG})

    assert "2 of 2" not in review.body
    assert "not checked (source unreadable)" in review.body
    assert await versions(thread) == [WRONG]


async def test_a_note_cannot_make_the_draft_its_own_source(thread, model):
    await thread.attach("check this", {"draft.md": WRONG})
    roles = (NewRole(file=0, role="source"),)
    model.script("brief", lambda _, usual: usual.model_copy(update={"roles": roles}))

    await thread.attach("fix the errors", {})

    assert [it.given.dossier.sources for it in model.calls if it.job == "amend"][-1] == ()


async def test_a_draft_that_is_attached_again_is_the_one_that_is_checked(thread):
    await thread.attach("check this", {"draft.md": WRONG, "survey.md": SURVEY})

    [report] = await thread.attach("check this", {"draft.md": WRONG.replace("65%", "55%")})

    assert "open findings: 1" in report.body


async def test_a_later_check_holds_the_authors_own_sentences_to_the_sources(thread):
    await thread.attach("copy-edit this", {"draft.md": f"Teh start, i say.\n\n{WRONG}"})

    [review] = await thread.attach("check this against it", {"survey.md": SURVEY})

    assert "open findings: 2" in review.body
    assert review.gate.question == "Sign off v2?"


async def test_beside_the_threads_piece_a_draft_is_checked_apart(thread):
    review = await thread.reach_draft()

    [report] = await thread.attach("check this", {"draft.md": WRONG, "survey.md": SURVEY})

    assert (report.title, thread.gate) == ("Check of draft.md", review.gate.id)
    assert "open findings: 2" in report.body


async def test_an_update_alters_only_what_has_changed_and_shows_why(thread):
    changes, review = await thread.attach("update this", {"post.md": OLD_POST, "news.md": NEWS})

    old, new = (text.split("\n\n") for text in await versions(thread))
    assert [n for n, pair in enumerate(zip(old, new, strict=True)) if len(set(pair)) > 1] == [3]
    assert "The harbour charges 55 crowns for each pilot. — Fees" in changes.body
    assert "open findings: 0" in review.body


async def test_the_old_post_does_not_copy_a_source_that_repeats_it(thread, model):
    touched = " ".join(sections(OLD_POST, "block")[1].split()).replace("harbour", "port")
    model.script("amend", also(1, touched))
    news = NEWS.replace("in the harbour", "in the port")

    changes, review = await thread.attach("update this", {"post.md": OLD_POST, "news.md": news})

    assert "~~harbour~~ **port** can" in changes.body
    assert "open findings: 0" in review.body


@pytest.mark.parametrize("allow", ["yes", "run those searches"])
async def test_an_update_with_no_source_asks_before_it_searches(web, open_thread, allow):
    web.pages[:] = [
        Page(source=Source(address="news", title="Our new launch"), text=f"New launch. {NEWS}")
    ]
    thread = await open_thread()
    [asked] = await thread.attach("update this", {"post.md": OLD_POST})
    assert (web.queries, asked.gate.actions) == ([], ("search", "revise"))

    changes, review = await thread.say(allow)

    assert web.queries == ["Our new launch"]
    assert "55 crowns" in changes.body
    assert review.gate.question == "Sign off v2?"


async def test_declining_the_search_leaves_the_draft_to_sign_off(web, open_thread):
    thread = await open_thread()
    await thread.attach("update this", {"post.md": OLD_POST})

    await thread.say("no, do not search the web")

    assert web.queries == []
    assert "approve" in thread.replies[-1].gate.actions


PLAIN = "We spent alot of last year waiting, and told the harbour board so.\n" * 4


@pytest.mark.parametrize("how", ["pasted", "on the same line", "posted before", "attached before"])
async def test_a_draft_can_be_given_in_any_way(thread, how):
    if how == "pasted":
        await thread.mention(f"copy-edit this:\n\n{PLAIN}")
    elif how == "on the same line":
        await thread.mention(f"copy-edit this: {PLAIN}")
    elif how == "posted before":
        await thread.mention("copy-edit that", discussion=(Remark(author="Mate", text=PLAIN[:-1]),))
    else:
        await thread.attach("here it is", {"plain.md": PLAIN})
        await thread.attach("copy-edit it", {})

    assert await versions(thread) == [PLAIN, PLAIN.replace("alot", "a lot")]


async def test_a_windows_file_comes_back_as_it_was_but_for_the_edits(thread):
    _, review = await thread.attach("copy-edit this", {"a.md": ROUGH.replace("\n", "\r\n")})

    [signoff] = await thread.click(review, "approve")

    assert signoff.file.content == EDITED.replace("\n", "\r\n").encode()
    [same] = await thread.upload(signoff.file.name, signoff.file.content.decode())
    assert same.body == say("en", "notice.same_upload", version=2)


async def test_a_draft_can_be_handed_over_to_be_translated(thread):
    replies = await thread.attach("translate this into Japanese", {"plain.md": PLAIN})

    assert [it.gate.id.partition("/")[0] for it in replies if it.gate] == ["main", "translation-ja"]


async def test_with_no_draft_the_desk_asks_for_it(thread):
    [answer] = await thread.mention("copy-edit this")

    assert answer.body == say("en", "own.missing")
