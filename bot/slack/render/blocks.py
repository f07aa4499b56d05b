"""A reply as Slack messages."""

from dataclasses import dataclass
from typing import Any

from agents.contract import Action, CloseGate, Gate, Person, Reply
from agents.messages import known_language, say
from bot.slack.render.splitting import split
from bot.slack.render.tables import wide_tables_as_code
from bot.slack.render.text import escape, escape_markdown, shorten

Block = dict[str, Any]

MARKDOWN_LIMIT = 12_000
TEXT_LIMIT = 13_200
BLOCK_LIMIT = 50
# Escaping can make a line five times as long, and a section block holds 3,000 characters.
_LINE_LIMIT = 560
SECTION_LIMIT = 3000
_FALLBACK_LIMIT = 200
_ROOM_FOR_BUTTONS_OR_DECISION = 300
_OUTLAST_THE_GATE = (Action.SHOW, Action.FINDINGS)


@dataclass(frozen=True)
class Message:
    text: str
    """What a notification shows."""
    blocks: list[Block]


def messages(reply: Reply) -> list[Message]:
    """The title, the body and then the gate, in as few messages as Slack's limits allow."""
    title = shorten(reply.title, _LINE_LIMIT)
    continued = title and say(reply.language, "slack.continued", title=title)
    opening, later = _heading(title, reply.people), _heading(continued, ())
    ending = _gate(reply.gate, reply.language) if reply.gate else []
    if reply.full_text is not None:
        version = f"{reply.piece}/{reply.full_text}".removeprefix("/")
        ending.insert(0, buttons((Action.SHOW,), version, reply.language))
    if reply.more_findings:
        ending.insert(0, buttons((Action.FINDINGS,), "all", reply.language))
    frame = max(_length(opening), _length(later)) + _length(ending) + _ROOM_FOR_BUTTONS_OR_DECISION
    parts = split(
        escape_markdown(wide_tables_as_code(reply.body)),
        characters=min(MARKDOWN_LIMIT, TEXT_LIMIT - frame),
        blocks=BLOCK_LIMIT - len(opening) - len(ending),
    )
    bodies: list[list[Block]] = [[{"type": "markdown", "text": part}] for part in parts] or [[]]
    bodies[-1] += ending
    question = reply.gate.question if reply.gate else ""
    summary = fallback(title or reply.body or question, reply.language)
    summary = " ".join([summary, *map(mention, reply.people)])
    first = Message(summary, opening + bodies[0] or [mrkdwn(summary)])
    rest = [Message(fallback(continued, reply.language), later + body) for body in bodies[1:]]
    return [first, *rest]


def without_buttons(message: Message, closing: CloseGate) -> Message:
    """The message with a line that says who decided where the gate's buttons were."""
    person = mention(closing.person) if closing.person else ""
    line = say(closing.language, f"decided.{closing.action or 'replaced'}", person=person)
    decided = context(line)
    blocks = [decided if _offers(block, closing.gate) else block for block in message.blocks]
    return Message(message.text, blocks)


def without_gate(message: Message, language: str) -> Message:
    """The message with its question and buttons replaced by why it cannot be approved."""
    reason = context(escape(say(language, "delivery.no_approval")))
    return Message(message.text, [*message.blocks[:-2], reason])


def fallback(text: str, language: str) -> str:
    """A message's short `text`, which is never empty."""
    return escape(shorten(text, _FALLBACK_LIMIT) or say(language, "slack.message"))


def mrkdwn(escaped: str) -> Block:
    return {"type": "section", "text": {"type": "mrkdwn", "text": escaped, "verbatim": True}}


def context(escaped: str) -> Block:
    return {"type": "context", "elements": [mrkdwn(escaped)["text"]]}


def label(language: str, key: str) -> Block:
    return {"type": "plain_text", "text": say(language, key)}


def buttons(actions: tuple[Action, ...], value: str, language: str) -> Block:
    elements = [
        {
            "type": "button",
            "action_id": action.value,
            "text": label(language, f"button.{action}"),
            "value": value,
        }
        | ({"style": "primary"} if action is Action.APPROVE else {})
        for action in actions
    ]
    # A click brings the block's id back, so a form can open in this language without a look-up.
    block_id = "-".join((language, *actions))
    return {"type": "actions", "block_id": block_id, "elements": elements}


def language_of_click(action: dict[str, Any]) -> str:
    """The language of the button that was clicked."""
    return known_language(action.get("block_id", ""))


def _heading(title: str, people: tuple[Person, ...]) -> list[Block]:
    words = list(filter(None, [title and f"*{escape(title)}*", ", ".join(map(mention, people))]))
    line = " ".join(words)
    return list(map(mrkdwn, [line] if 0 < len(line) <= SECTION_LIMIT else words))


def _gate(gate: Gate, language: str) -> list[Block]:
    question = escape(shorten(gate.question, _LINE_LIMIT))
    blocks = [mrkdwn(f"*{question}*")] if question else []
    row = buttons(gate.actions, gate.id, language)
    if gate.choices:
        [button] = row["elements"]
        row["elements"] = [
            button
            | {
                "action_id": f"{button['action_id']}:{name}",
                "text": {"type": "plain_text", "text": f"{button['text']['text']}: {name}"},
            }
            for name in gate.choices
        ]
    return [*blocks, row] if gate.actions else blocks


def mention(person: Person) -> str:
    return f"<@{escape(person.id)}>" if person.id else escape(person.name)


def _length(blocks: list[Block]) -> int:
    return sum(len(block["text"]["text"]) for block in blocks if block["type"] == "section")


def _offers(block: Block, gate: str) -> bool:
    return block["type"] == "actions" and any(
        button["value"] == gate and button["action_id"] not in _OUTLAST_THE_GATE
        for button in block["elements"]
    )
