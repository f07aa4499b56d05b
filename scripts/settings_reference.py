"""docs/settings.md and .env.example, from the settings classes."""

import re
import textwrap
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import yaml

from agents.settings import FlowSettings
from bot.settings import BotSettings

GROUPS = Path(__file__).with_name("settings.yml")
LOADING = "set -a; . ./.env; set +a"
INTRODUCTION = f"""\
# Settings

Each setting is an environment variable, and an empty one counts as unset. To keep them in a file,
copy [`.env.example`](../.env.example) to `.env` and load it with `{LOADING}`.
Only Docker Compose and ADK's tools read that file unasked.
"""
_CODE = re.compile(
    r"`[^`]+`|\b[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+\b|(?<=as in )\S+(?=\.(?: |$))|\bopenai/\w*"
)


@dataclass(frozen=True)
class Setting:
    name: str
    meaning: str
    default: str = ""


def page() -> str:
    lines = [INTRODUCTION]
    for title, settings in groups().items():
        lines += [f"## {title}", "", "| Setting | Default | Meaning |", "| --- | --- | --- |"]
        for each in settings:
            default = f"`{each.default}`" if each.default else ""
            meaning = _CODE.sub(lambda code: f"`{code[0].strip('`')}`", each.meaning)
            lines.append(f"| `{each.name}` | {default} | {meaning} |")
        lines.append("")
    return "\n".join(lines)


def example() -> str:
    """The first group is there to be filled in. The rest is commented out, at its default."""
    lines = [
        f"# Copy this to .env, fill in the first group, and load it: {LOADING}",
        "# Put single quotes around a value with spaces or any of & ; $ # in it.",
    ]
    for number, (title, settings) in enumerate(groups().items()):
        lines += ["", f"# --- {title} ---"]
        for each in settings:
            lines += ["", *(f"# {line}" for line in textwrap.wrap(each.meaning, 98))]
            lines.append(f"{'#' if number else ''}{each.name}={each.default}")
    return "\n".join([*lines, ""])


def groups() -> dict[str, list[Setting]]:
    ours, listed = _ours(), yaml.safe_load(GROUPS.read_text())
    names = Counter(name for group in listed.values() for name in group if isinstance(name, str))
    if wrong := sorted(name for name in {*ours, *names} if (name in ours, names[name]) != (1, 1)):
        raise SystemExit(f"scripts/settings.yml must list each setting once: {', '.join(wrong)}")
    return {
        title: [ours[entry] if isinstance(entry, str) else Setting(**entry) for entry in group]
        for title, group in listed.items()
    }


def _ours() -> dict[str, Setting]:
    fields = BotSettings.model_fields | FlowSettings.model_fields
    defaults = {name: field.default for name, field in fields.items() if not field.is_required()}
    defaults["copydesk_router_model"] = FlowSettings.model_construct().model_for("router")
    return {
        name.upper(): Setting(name.upper(), str(field.description), _typed(defaults.get(name)))
        for name, field in fields.items()
    }


def _typed(default: object) -> str:
    if isinstance(default, bool):
        return str(default).lower()
    return "" if default in (None, ()) else str(default)
