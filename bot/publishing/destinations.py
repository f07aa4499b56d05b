"""Reads the destinations file, and finds the class that serves each kind."""

import os
import pkgutil
import re
from collections import Counter
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from agents.errors import SetupError
from bot.publishing import kinds
from bot.publishing.destination import Destination
from bot.settings import PublishingSettings

MOST_DESTINATIONS = 25
"""Slack shows no more buttons in a row."""
_NAME = re.compile(r"\w[\w.-]{0,39}")
_PLAINER = {
    "missing": "is missing",
    "extra_forbidden": "is not a field of this kind",
    "url_parsing": "must be a whole address, as in https://example.com",
}


def load_destinations(settings: PublishingSettings) -> dict[str, Destination]:
    """The entries of COPYDESK_DESTINATIONS by name. Raises SetupError, a line for each mistake."""
    found, mistakes = {}, list[str]()
    for name, fields in _entries(settings.copydesk_destinations).items():
        try:
            found[name] = _destination(name, fields)
        except ValidationError as error:
            # The values are left out, since someone may have pasted a secret among them.
            for each in error.errors():
                place = ".".join(map(str, (name, *each["loc"])))
                said = _PLAINER.get(each["type"], each["msg"].removeprefix("Value error, "))
                mistakes.append(f"{place}: {said}")
        except ValueError as error:
            mistakes.append(f"{name}: {error}")
    if mistakes:
        raise _wrong(*mistakes)
    return found


def destination_secrets() -> list[str]:
    """The values of the variables that the file names, even if it has mistakes."""
    with suppress(SetupError):
        entries = _entries(PublishingSettings.load().copydesk_destinations)
        named = (it.get("secret_env") for it in entries.values() if isinstance(it, dict))
        return [os.environ.get(str(name), "") for name in named]
    return []


def _entries(path: Path | None) -> dict[Any, Any]:
    if not path:
        return {}
    try:
        text = path.read_text(encoding="utf-8")
        entries, node = yaml.safe_load(text) or {}, yaml.compose(text, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise _wrong(f"line {line} is not valid YAML") from None
    except (OSError, ValueError, yaml.YAMLError):
        raise _wrong("the file cannot be read as UTF-8 YAML") from None
    if not isinstance(entries, dict) or len(entries) > MOST_DESTINATIONS:
        raise _wrong(f"give up to {MOST_DESTINATIONS} names, each with its fields under it")
    if isinstance(entries.get("kind"), str):
        raise _wrong("start with a name such as `blog:`, and indent its fields under it")
    # YAML would keep the last of two entries of one name, and say nothing.
    names = Counter(
        str(key.value).casefold() for key, _ in (node.value if node and entries else ())
    )
    if twice := [name for name, count in names.items() if count > 1]:
        raise _wrong(*(f"{name}: the name is used twice" for name in twice))
    return entries


def _destination(name: object, fields: object) -> Destination:
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        raise ValueError("a name is one word of up to 40 letters, digits, dots and hyphens")
    classes = _classes()
    if (
        isinstance(fields, dict)
        and any(isinstance(it, dict) and "kind" in it for it in fields.values())
        and "kind" not in fields
    ):
        raise ValueError("remove this line, since the destinations' names go at the top level")
    if not isinstance(fields, dict) or str(fields.get("kind")) not in classes:
        raise ValueError(f"kind must be one of {', '.join(sorted(classes))}")
    return classes[fields["kind"]].model_validate(fields)


def _classes() -> dict[str, type[Destination]]:
    modules = pkgutil.iter_modules(kinds.__path__, f"{kinds.__name__}.")
    defined = (it for module in modules for it in vars(import_module(module.name)).values())
    return {
        kind: it
        for it in defined
        if isinstance(it, type) and Destination in it.__mro__
        for kind in vars(it).get("KINDS", ())
    }


def _wrong(*mistakes: str) -> SetupError:
    lines = (f"COPYDESK_DESTINATIONS is wrong: {it}. See docs/publishing.md." for it in mistakes)
    return SetupError("\n".join(lines))
