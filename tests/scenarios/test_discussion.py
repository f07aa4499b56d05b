"""How much of what was said before the mention reaches the flow."""

import pytest
from slack_sdk.web.async_client import AsyncWebClient

from bot.sandbox.slack import BOT
from bot.slack.people import LONGEST_DISCUSSION, MOST_REMARKS, People
from bot.slack.workspace import Identity, Thread


@pytest.fixture
def discuss(slack, editor, channel):
    """Posts the texts as one thread, and returns those that the bot then reads."""

    async def discuss(texts):
        root = await slack.people.say(editor, channel, texts[0])
        for text in texts[1:]:
            await slack.people.say(editor, root, text)
        settings = slack.environment()
        client = AsyncWebClient(settings["SLACK_BOT_TOKEN"], base_url=settings["SLACK_API_URL"])
        people = People(
            client, Identity(workspace=BOT.team, user_id=BOT.id, bot_id=BOT.bot_id, url="")
        )
        thread = Thread(BOT.team, channel.id, root.ts)
        remarks, _ = await people.discussion(thread, slack.workspace.new_ts())
        return [each.text for each in remarks]

    return discuss


@pytest.mark.parametrize(
    ("fitting", "length"), [(MOST_REMARKS, 10), (LONGEST_DISCUSSION // 4000, 4000)]
)
async def test_a_discussion_is_whole_up_to_its_limit_and_then_says_what_is_left_out(
    fitting, length, discuss
):
    texts = [str(number).ljust(length, ".") for number in range(fitting + 7)]

    assert await discuss(texts[:fitting]) == texts[:fitting]
    opening, gap, *latest = await discuss(texts)
    assert (opening, latest) == (texts[0], texts[8:])
    assert "left out here: 7." in gap
