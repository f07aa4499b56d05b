"""What a person can add to a message besides an upload, as Slack writes it."""

from collections.abc import Sequence

from bot.sandbox.slack.payloads import file_json
from bot.sandbox.slack.workspace import ChatMessage, HostedFile, Json, Workspace


def preview_of(message: ChatMessage) -> Json:
    """What Slack shows under a pasted link to a message."""
    return {
        "is_msg_unfurl": True,
        "ts": message.ts,
        "channel_id": message.channel.id,
        "author_id": message.author.id,
        "author_name": message.author.name,
        "text": message.text,
        "files": [file_json(file) for file in message.files],
    }


def forward_of(message: ChatMessage) -> Json:
    return preview_of(message) | {"is_share": True}


def pasted_table(rows: Sequence[Sequence[str]]) -> Json:
    """A range of cells, with its header in bold."""
    header, *rest = rows
    cells = [[{"type": "raw_text", "text": text} for text in row] for row in rest]
    table = {"type": "table", "rows": [list(map(_bold, header)), *cells]}
    return {"fallback": "[no preview available]", "blocks": [table]}


def canvas(workspace: Workspace, title: str, html: str) -> HostedFile:
    file = workspace.add_file(title, f'<div class="quip-canvas-content">{html}</div>'.encode())
    file.is_canvas = True
    return file


def _bold(text: str) -> Json:
    words = {"type": "text", "text": text, "style": {"bold": True}}
    return {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [words]}]}
