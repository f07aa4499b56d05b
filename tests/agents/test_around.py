"""Requests beside the main work: refusals, several files, a thread's language, typed tasks."""

from typing import get_args

import pytest
from pydantic import TypeAdapter

from agents.intents import Ability, Export, Intent
from agents.messages import say
from tests.agents.conversation import JAPANESE_TOPIC, TOPIC
from tests.agents.sources.website import running_site


async def test_what_the_desk_cannot_do_gets_the_nearest_thing_and_changes_nothing(thread):
    [image] = await thread.mention("Can you make me a header image?")
    await thread.mention()
    [reminder] = await thread.say("remind me on Friday")
    await thread.click(thread.last("research"), "approve")
    [publish] = await thread.say("publish it")
    [signoff] = await thread.click(thread.last("review"), "approve")
    [post] = await thread.say("post it to X")

    assert all(it.body.startswith("I can't") for it in (image, reminder, publish, post))
    assert "/remind" in reminder.body
    assert "send it as Word" in publish.body
    assert "social post" in post.body
    assert signoff.file.name.endswith("-v1.md")


def test_each_ability_has_its_refusal():
    assert all(say("en", f"cannot.{it}").startswith("I can't") for it in get_args(Ability))


async def test_a_subject_that_mentions_reminders_is_a_topic(thread):
    await thread.mention("how to write good reminder emails")

    assert thread.last("research")


async def test_each_kind_of_file_that_is_named_is_sent(thread):
    await thread.reach_draft()

    replies = await thread.say("Send it as HTML and Word, and the record")
    stored = TypeAdapter(Intent).validate_json('{"kind": "export", "file": "html", "version": 1}')
    replies += await thread.say("", intent=stored)
    replies += await thread.say("", intent=Export(file="md", more_files=("md",)))

    endings = [reply.file.name.rpartition(".")[2] for reply in replies]
    assert endings == ["html", "docx", "json", "html", "md"]


@pytest.mark.parametrize(
    ("locale", "words", "language"), [("en", JAPANESE_TOPIC, "ja"), ("ja", TOPIC, "en")]
)
async def test_after_a_bare_link_or_file_the_first_words_set_the_language(
    thread, locale, words, language
):
    async with running_site() as site:
        [link] = await thread.mention(site.serve("/pilots", b"Pilots"), language=locale)
    await thread.attach("", {"notes.md": "Pilots work weekly rosters."}, language=locale)
    await thread.mention(words, language=locale)
    [later] = await thread.mention("help" if language == "ja" else "ヘルプ", language=locale)

    assert link.language == locale
    assert thread.last("research").language == later.language == language


@pytest.mark.parametrize(
    ("typed", "tasks"),
    [
        ("-5 degrees\n3.5 tonnes\n1. FC Köln\n*nix", None),
        ("1. FC Köln\n1. FC Nürnberg", None),
        ("- -5 degrees\n* tides\n•pilots\n(4) fog", "-5 degrees\ntides\npilots\nfog"),
        ("1. tides\n2. 1. FC Köln\n\n3.横浜", "tides\n1. FC Köln\n横浜"),
    ],
)
async def test_a_fan_out_drops_list_marks_and_keeps_the_tasks_as_typed(thread, typed, tasks):
    await thread.mention(f"/fanout {typed}")

    titles = [task["title"] for key, task in (await thread.state()).items() if key[:5] == "task:"]
    assert titles == (tasks or typed).splitlines()


async def test_the_part_of_a_request_that_cannot_be_done_is_named_and_the_rest_is_done(thread):
    await thread.reach_draft()

    told, changes, _ = await thread.say("make the ending shorter and email it to Bob")

    assert "I send no email" in told.body
    assert changes.title.startswith("Draft v2")
