"""Reads a member's message for the rules that it sets or drops. It sees no file's text."""

from agents.editorial.model.style import RuleKind
from agents.editorial.model.value import Value
from agents.llm.job import Job, Role


class StyleInput(Value):
    rules: dict[str, str]
    files: tuple[str, ...]
    message: str


class WordToAvoid(Value):
    word: str
    say: str = ""


class NewRule(Value):
    kind: RuleKind
    text: str
    avoid: tuple[WordToAvoid, ...] = ()
    replaces: tuple[str, ...] = ()
    workspace_words: str = ""


class StyleWishes(Value):
    keep: tuple[NewRule, ...] = ()
    drop: tuple[str, ...] = ()
    show: bool = False
    not_style: tuple[str, ...] = ()
    rest: tuple[str, ...] = ()


def _points_to_the_input(given: StyleInput, wishes: StyleWishes) -> bool:
    quoted = (*wishes.rest, *wishes.not_style, *(it.workspace_words for it in wishes.keep))
    message = "".join(given.message.split())
    return all("".join(words.split()) in message for words in quoted) and all(
        it.text.strip() if it.kind == "rule" else it.text in given.files for it in wishes.keep
    )


STYLE = Job(
    "style",
    Role.ROUTER,
    StyleInput,
    StyleWishes,
    _points_to_the_input,
    thinking="low",
    most_tokens=8192,
)
