"""docs/commands.md, from the command line's own help."""

import inspect
import re
from typing import Any

import typer

from bot.cli import app

INTRODUCTION = """\
# Commands

In a clone, `make install` puts `copydesk` in `.venv/bin`, and `. .venv/bin/activate` puts that on
your path. A command exits with 2, and says why, if an option or a [setting](settings.md) is wrong.
(`doctor` counts a wrong setting as a problem, and exits with 1.)
"""


def page() -> str:
    group: Any = typer.main.get_command(app)
    return "\n".join([INTRODUCTION, *(_section(*each) for each in group.commands.items())])


def _section(name: str, command: Any) -> str:
    context = typer.Context(command)
    usage = " ".join(["copydesk", name, *command.collect_usage_pieces(context)])
    lines = [f"## {name}", "", inspect.cleandoc(command.help), "", "```text", usage, "```", ""]
    records = filter(None, (param.get_help_record(context) for param in command.params))
    rows = [_row(*record) for record in records]
    if rows:
        lines += ["| Argument | Meaning |", "| --- | --- |", *rows, ""]
    return "\n".join(lines)


def _row(typed: str, meaning: str) -> str:
    typed = re.sub(r"<(?:list\[Path\]|file)>", "<path>", typed)
    typed = re.sub(r"<(?:int|float)(?: range)?>", "<number>", typed).replace("<str>", "<text>")
    cells = f"`{typed}`", " ".join(meaning.split())
    return "| {} | {} |".format(*(cell.replace("|", "\\|") for cell in cells))
