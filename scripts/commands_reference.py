"""docs/commands.md, from the command line's own help."""

import inspect
import re
from typing import Any

import typer

from bot.cli import app

INTRODUCTION = """\
# Commands

`make install` puts `copydesk` in `.venv/bin`. A command exits with 2 if an option or a
[setting](settings.md) is wrong.
"""


def page() -> str:
    group: Any = typer.main.get_command(app)
    return "\n".join([INTRODUCTION, *(_section(*each) for each in group.commands.items())])


def _section(name: str, command: Any) -> str:
    context = typer.Context(command)
    lines = [f"## {name}", "", inspect.cleandoc(command.help), ""]
    records = filter(None, (param.get_help_record(context) for param in command.params))
    return "\n".join([*lines, *(_item(*record) for record in records), ""])


def _item(typed: str, meaning: str) -> str:
    typed = re.sub(r"<(?:list\[Path\]|file)>", "<path>", typed)
    typed = re.sub(r"<(?:int|float)(?: range)?>", "<number>", typed).replace("<str>", "<text>")
    return f"- `{typed}`: {' '.join(meaning.split())}"
