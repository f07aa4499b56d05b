"""What to send in place of a message that Slack has refused."""

from collections.abc import Iterator

from agents.messages import say
from bot.slack.render.blocks import SECTION_LIMIT, Block, Message, mrkdwn
from bot.slack.render.text import escape


def forms(message: Message, language: str) -> Iterator[Message]:
    """The message, then its words as plain text, then its summary with an apology."""
    yield message
    yield Message(message.text, plain(message.blocks))
    apology = escape(say(language, "delivery.refused"))
    # No buttons, since nobody should be invited to approve what they cannot read.
    yield Message(message.text, [mrkdwn(f"{message.text}\n{apology}")])


def plain(blocks: list[Block]) -> list[Block]:
    return [simple for block in blocks for simple in _simplest(block)]


def plain_sections(text: str) -> list[Block]:
    """Blocks in which nothing is a link, a mention or formatting."""
    return [
        {"type": "section", "text": {"type": "plain_text", "text": text[at : at + SECTION_LIMIT]}}
        for at in range(0, len(text), SECTION_LIMIT)
    ]


def _simplest(block: Block) -> list[Block]:
    match block:
        case {"type": "markdown", "text": text} | {"type": "plan", "title": text}:
            return plain_sections(text)
    return [block]
