"""A section as Slack messages."""

from dataclasses import dataclass
from typing import Any

from agents.catalogue import say
from agents.contract import Action, Decision, Gate, Person, Section
from bot.slack.splitting import split
from bot.slack.text import escape, escape_markdown, shorten

Block = dict[str, Any]

MARKDOWN_LIMIT = 12_000
TEXT_LIMIT = 13_200
BLOCK_LIMIT = 50
# Escaping can make a line five times as long, and a section block holds 3,000 characters.
_LINE_LIMIT = 560
_FALLBACK_LIMIT = 200
_ROOM_FOR_BUTTONS_OR_DECISION = 300


@dataclass(frozen=True)
class Message:
    text: str
    """What a notification shows."""
    blocks: list[Block]


def messages(section: Section) -> list[Message]:
    """The title, the body and then the gate, in as few messages as Slack's limits allow."""
    title = shorten(section.title, _LINE_LIMIT)
    continued = title and say(section.language, "slack.continued", title=title)
    opening, later = _heading(title, section.people), _heading(continued, ())
    gate = _gate(section.gate, section.language) if section.gate else []
    frame = max(_length(opening), _length(later)) + _length(gate) + _ROOM_FOR_BUTTONS_OR_DECISION
    parts = split(
        escape_markdown(section.body),
        characters=min(MARKDOWN_LIMIT, TEXT_LIMIT - frame),
        blocks=BLOCK_LIMIT - len(opening) - len(gate),
    )
    bodies: list[list[Block]] = [[{"type": "markdown", "text": part}] for part in parts] or [[]]
    bodies[-1] += gate
    question = section.gate.question if section.gate else ""
    summary = fallback(title or section.body or question, section.language)
    summary = " ".join([summary, *map(mention, section.people)])
    first = Message(summary, opening + bodies[0] or [mrkdwn(summary)])
    rest = [Message(fallback(continued, section.language), later + body) for body in bodies[1:]]
    return [first, *rest]


def without_buttons(message: Message, decision: Decision) -> Message:
    """The message with a line that says who decided where the gate's buttons were."""
    person = mention(decision.person) if decision.person else ""
    line = say(decision.language, f"decided.{decision.action or 'replaced'}", person=person)
    decided = {"type": "context", "elements": [mrkdwn(line)["text"]]}
    blocks = [decided if _offers(block, decision.gate) else block for block in message.blocks]
    return Message(message.text, blocks)


def fallback(text: str, language: str) -> str:
    """A message's short `text`, which is never empty."""
    return escape(shorten(text, _FALLBACK_LIMIT) or say(language, "slack.message"))


def mrkdwn(escaped: str) -> Block:
    return {"type": "section", "text": {"type": "mrkdwn", "text": escaped, "verbatim": True}}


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
    return {"type": "actions", "elements": elements}


def _heading(title: str, people: tuple[Person, ...]) -> list[Block]:
    words = [f"*{escape(title)}*"] if title else []
    words += map(mention, people)
    return [mrkdwn(" ".join(words))] if words else []


def _gate(gate: Gate, language: str) -> list[Block]:
    question = escape(shorten(gate.question, _LINE_LIMIT))
    blocks = [mrkdwn(question)] if question else []
    return [*blocks, buttons(gate.actions, gate.id, language)] if gate.actions else blocks


def mention(person: Person) -> str:
    return f"<@{escape(person.id)}>"


def _length(blocks: list[Block]) -> int:
    return sum(len(block["text"]["text"]) for block in blocks if block["type"] == "section")


def _offers(block: Block, gate: str) -> bool:
    return block["type"] == "actions" and any(b.get("value") == gate for b in block["elements"])
