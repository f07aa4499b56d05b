"""Three people edit one piece over five rounds, in each language."""

import hashlib
import json
from types import SimpleNamespace

import pytest

from agents.messages import say
from bot.sandbox.slack import BOT

WORDS = {
    "en": SimpleNamespace(
        topic="How do small harbours schedule pilots?",
        shorter="shorter ending",
        longer="longer ending",
        opening="change the opening",
        settle="go with Colleague",
        new_facts="add weather limits",
        replace='replace "Background" with "Setting the scene"',
        own="Our survey counted 312 pilots.",
        show="show v1",
        compare="compare v1 and v3",
        back="go back to v5",
        yes="approved",
        send="send {}",
        record="the record",
    ),
    "ja": SimpleNamespace(
        topic="小さな港は水先人をどう手配しているか",
        shorter="結びを短く",
        longer="結びを長く",
        opening="冒頭を変更",
        settle="Colleague の案で",
        new_facts="天候の基準を追加",
        replace="「背景」を「はじめに」に置き換えて",
        own="私たちの調査では水先人は312人でした。",
        show="v1 を見せて",
        compare="v1 と v3 を比較",
        back="v5 に戻して",
        yes="承認します",
        send="{} を送って",
        record="記録",
    ),
}


async def file_of(thread, text):
    count = len(thread.files)
    await thread.say(text)
    return (await thread.until(lambda: thread.files[count:], "a file"))[0]


@pytest.mark.parametrize("language", WORDS)
async def test_three_people_and_five_rounds(
    thread, slack, channel, model, environment, editor, colleague, language
):
    words, chief = WORDS[language], slack.workspace.add_person("Chief")
    channel.members.add(chief)
    environment["COPYDESK_APPROVERS"] = chief.id

    def text(key, **values):
        return say(language, key, **values)

    def newest(kind):
        return thread.replies(kind)[-1].text

    # Notes that arrive while it writes get a reaction and share one round. They conflict: it asks.
    research = await thread.reach_research(words.topic)
    assert text("button.approve") in json.dumps(research.blocks, ensure_ascii=False)
    writing = model.hold("write")
    await thread.click(research, "approve")
    await thread.until(lambda: model.calls_to("write"))
    notes = [await thread.say(words.shorter, by=colleague), await thread.say(words.longer)]
    await thread.until(lambda: all(note.reactions for note in notes), "reactions")
    writing.set()
    assert text("notice.conflict") in (await thread.reply("notice")).text

    # Round 1 only cuts sentences, so no claim is judged again. It rules on each note.
    judged = len(model.calls_to("judge"))
    await thread.gate(after=await thread.say(words.settle, by=chief))
    assert "~~" in newest("draft")
    assert "✅ **Colleague**" in newest("draft")
    assert "❌ **Editor**" in newest("draft")
    assert len(model.calls_to("judge")) == judged
    assert len(model.calls_to("review")[-1].given.under_review) == 1
    await thread.click(thread.replies("draft")[-1].messages[-1], "show", by=colleague)
    assert f"# {words.topic}" in await thread.private_notice(to=colleague)

    # Round 2 needs new facts, round 3 gives exact words, round 4 is a note on the opening.
    researched = len(model.calls_to("research"))
    await thread.revise(words.new_facts, by=colleague)
    assert len(model.calls_to("research")) == researched + 1
    revised = len(model.calls_to("revise"))
    await thread.revise(words.replace)
    assert len(model.calls_to("revise")) == revised
    await thread.revise(words.opening, by=chief)

    # Word comes back unchanged. Round 5 is an editor's own file, which no fix may touch.
    word = await file_of(thread, words.send.format("Word"))
    await thread.reply(after=await thread.say("", files={word.name: word.content}))
    assert text("notice.same_upload", version=5) in newest("notice")
    markdown = await file_of(thread, words.send.format("markdown"))
    edited = markdown.content.decode().replace("\n## ", f"\n{words.own}\n\n## ", 1)
    upload = await thread.say("", files={markdown.name: edited.encode()}, by=colleague)
    gate = await thread.gate(after=upload)
    assert "312" in newest("draft")
    assert "312" not in newest("review")
    assert text("score.own", count=1) in newest("review")
    assert model.calls_to("fix") == []

    assert (await thread.ask(words.show)).text == thread.replies("draft")[0].text
    assert "~~" in (await thread.ask(words.compare)).text

    # Only the approver signs, and the desk lists it for them.
    await slack.people.open_home(chief)
    home = await thread.until(lambda: slack.workspace.homes.get(chief), "the Home tab")
    assert words.topic in home.shown
    await thread.click(gate, "approve")
    assert chief.mention in await thread.private_notice(to=editor)
    await thread.say(words.yes, by=colleague)
    assert chief.mention in await thread.private_notice(to=colleague)
    signed = await thread.approve(by=chief)
    assert signed.name.endswith("-v6.md")
    assert signed.content.startswith(b"---\n")
    assert "gemini" in newest("signoff")

    # Going back is a new version, which needs a sign-off of its own.
    await thread.gate(after=await thread.say(words.back))
    await thread.reply("signoff", after=await thread.say(words.yes, by=chief))
    await thread.until(lambda: thread.files[-1].name.endswith("-v7.md"))
    assert b"<html" in (await file_of(thread, words.send.format("HTML"))).content
    record = json.loads((await file_of(thread, words.send.format(words.record))).content)
    texts = {version["number"]: version["text"] for version in record["versions"]}
    assert list(texts) == [1, 2, 3, 4, 5, 6, 7]
    assert texts[7] == texts[5]
    assert texts[2].rpartition("\n## ")[0] == texts[1].rpartition("\n## ")[0]
    assert [
        (each["version"], each["approver_id"], each["text_sha256"], len(each["open_findings"]))
        for each in record["signoffs"]
    ] == [
        (number, chief.id, hashlib.sha256(texts[number].encode()).hexdigest(), 0)
        for number in (6, 7)
    ]
    assert record["versions"][5]["audit"]["own"] == [{"text": words.own, "by": "Colleague"}]
    assert len(record["notes"]) == 7
    assert record["versions"][0]["passages"]
    assert record["cost"]["tokens"] > 0


@pytest.mark.parametrize("setting", ["COPYDESK_THREAD_BUDGET", "COPYDESK_DAILY_BUDGET"])
async def test_a_budget_stops_the_work_and_raising_it_loses_nothing(
    thread, replicas, model, setting
):
    bot = await replicas.start(**{setting: "12000"})
    await thread.say(f"{BOT.mention} {WORDS['en'].topic}")
    await thread.until(lambda: thread.replies())
    if thread.kinds == ["research"]:
        await thread.click(await thread.gate(), "approve")
    failure = await thread.button("retry")
    assert setting in failure.shown

    await bot.restart(**{setting: "1000000"})
    await thread.click(failure, "retry")
    await thread.gate(after=failure)

    assert len(model.calls_to("plan")) == 1
