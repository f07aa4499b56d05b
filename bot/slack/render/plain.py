"""What to send in place of a message that Slack has refused."""

from bot.slack.render.blocks import SECTION_LIMIT, Block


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
