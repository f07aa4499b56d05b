"""The App Home tab."""

import pytest

from agents.contract import Standing
from agents.messages import say
from bot.sandbox.model import Fault
from bot.sandbox.slack import BOT
from bot.slack.home import MOST_LISTED
from bot.store.home_index import HomeEntry, HomeIndex
from bot.store.keys import key

WAITING, OPEN, EMPTY = (say("en", f"home.{name}") for name in ("waiting", "open", "empty"))
STALLED, SIGNED = say("en", "home.stalled"), say("en", "home.signed")


@pytest.fixture
def drafted(redis, editor):
    async def add(channel, number=1, title="Tides", phase="drafted", **state):
        standing = Standing(title=title, phase=phase, version=3, language="en", **state)
        await HomeIndex(redis).update(
            HomeEntry(
                thread=f"{BOT.team}-{channel.id}-{number}.000100",
                channel=channel.id,
                started=number,
                standing=standing,
                people={editor.id},
            )
        )

    return add


async def test_a_piece_is_listed_from_its_research_to_its_sign_off(thread, colleague):
    assert (await thread.home()).shown == EMPTY

    await thread.reach_research()
    await thread.say("Lunch?", by=colleague)
    mine = (await thread.home()).shown
    assert mine.startswith(OPEN)
    assert "pilots" in mine
    assert f"/archives/{thread.channel.id}/p{thread.root.ts.replace('.', '')}?" in mine

    await thread.reach_draft()
    theirs = (await thread.home(colleague)).shown
    assert (WAITING in theirs, "Draft v1" in theirs, OPEN in theirs) == (True, True, False)
    assert (await thread.home()).shown == theirs

    await thread.approve()
    signed = (await thread.home()).shown
    assert (signed.startswith(SIGNED), "v1, signed off" in signed) == (True, True)
    assert (await thread.home(colleague)).shown == EMPTY


async def test_a_piece_is_put_away_until_someone_works_on_it(slack, thread, colleague):
    gate = await thread.reach_research()
    button = (await thread.home()).buttons["put_away"]

    await slack.people.click_on_home(thread.editor, button["value"])
    await thread.until(lambda: slack.workspace.homes[thread.editor].shown == EMPTY)
    assert "Editor put this piece away" in (await thread.reply(after=gate)).text
    await thread.ask("show the research")
    assert (await thread.home()).shown == EMPTY

    await thread.approve(by=colleague)
    assert WAITING in (await thread.home()).shown

    await thread.ask("put it away")
    assert (await thread.home()).shown == (await thread.home(colleague)).shown == EMPTY


async def test_a_put_away_button_works_only_for_its_owner(slack, thread, colleague, idle):
    await thread.reach_research()
    home = slack.workspace.homes[colleague] = await thread.home()

    await slack.people.click_on_home(colleague, home.buttons["put_away"]["value"])
    await idle()

    assert (await thread.home()).shown.startswith(OPEN)


async def test_failed_work_is_listed_until_it_is_retried(thread, model):
    model.script("route", Fault(400))
    await thread.mention()
    failure = await thread.button("retry")
    await thread.ask("What can you do?")
    listed = (await thread.home()).shown
    assert (listed.startswith(STALLED), "pilots" in listed) == (True, True)

    await thread.click(failure, "retry")
    await thread.gate()

    assert (await thread.home()).shown.startswith(OPEN)


async def test_four_full_lists_fit_the_tab(thread, drafted):
    kinds = [{"stalled": True}, {}, {"phase": "researched"}, {"phase": "approved"}]
    for number in range(100):
        await drafted(thread.channel, number, **kinds[number // 25])

    blocks = (await thread.home()).body["blocks"]

    headings = [block["text"]["text"] for block in blocks if block["type"] == "header"]
    assert headings == [STALLED, WAITING, OPEN, SIGNED]


async def test_an_entry_without_the_newer_fields_is_listed(thread, drafted, redis):
    await drafted(thread.channel)
    name = key("piece", f"{BOT.team}-{thread.channel.id}-1.000100")
    newer = {"signed_at": True, "standing": {"stalled", "put_away"}}
    await redis.set(name, HomeEntry.read(await redis.get(name)).model_dump_json(exclude=newer))

    assert "Tides" in (await thread.home()).shown


async def test_only_approvers_are_waited_for(environment, thread, colleague, drafted):
    environment["COPYDESK_APPROVERS"] = colleague.id
    await drafted(thread.channel)

    assert WAITING in (await thread.home(colleague)).shown
    assert (await thread.home()).shown.startswith(OPEN)


@pytest.mark.parametrize("private", [False, True])
async def test_a_channel_that_they_have_left_leaves_no_trace(private, slack, thread, drafted):
    other = slack.workspace.add_channel("board", thread.editor, private=private)
    slack.methods.page_size = 1
    for number in range(MOST_LISTED + 1):
        await drafted(other, number)
    assert "1 more" in (await thread.home()).shown

    other.members.remove(thread.editor)

    assert (await thread.home()).shown == EMPTY


async def test_a_direct_message_is_listed_for_its_owner_alone(slack, thread, colleague, drafted):
    await drafted(slack.workspace.direct(thread.editor))

    assert "Tides" in (await thread.home()).shown
    assert (await thread.home(colleague)).shown == EMPTY


async def test_long_lists_are_cut_and_titles_stay_text(thread, drafted):
    for number in range(MOST_LISTED + 7):
        await drafted(thread.channel, number, f"{number} <!channel> <https://a.example|*x*> " * 99)

    home = await thread.home()

    titles = [block["text"] for block in home.body["blocks"] if block["type"] == "section"]
    assert [int(title["text"].split()[0]) for title in titles] == [*range(26, -1, -1)]
    assert {title["type"] for title in titles} == {"plain_text"}
    assert home.shown.count("7 more") == 1
    assert "<!channel>" not in home.shown


async def test_when_slack_does_not_name_their_channels_nothing_is_listed(slack, thread, drafted):
    await drafted(thread.channel)
    assert "Tides" in (await thread.home()).shown

    slack.faults.refuse("users.conversations", "missing_scope")

    assert (await thread.home()).shown == say("en", "home.unavailable")


async def test_the_tab_is_acknowledged_while_slacks_api_is_down(bot, slack, thread):
    slack.faults.down = True
    await slack.people.open_home(thread.editor)
    assert [attempt.acknowledged for attempt in slack.delivery.attempts] == [True]

    slack.faults.down = False
    await thread.until(lambda: slack.workspace.homes)


@pytest.mark.parametrize(("locale", "language"), [("ja-JP", "ja"), ("fr-FR", "en")])
async def test_the_tab_follows_their_locale(locale, language, slack, thread):
    reader = slack.workspace.add_person("Reader", locale=locale)

    assert (await thread.home(reader)).shown == say(language, "home.empty")
