"""Keeps secrets, and what people and models wrote, out of what operators read."""

import logging
import os
import re
import traceback
from collections.abc import Callable
from functools import partial

from pydantic import ValidationError

from agents.errors import Setback, SetupError
from bot.publishing.destination import Refusal
from bot.publishing.destinations import destination_secrets
from bot.slack.calls import SlackFailure

HIDDEN = "[hidden]"
OWN_PACKAGES = ("agents", "bot")

_SECRET_NAME = re.compile(r"TOKEN|SECRET|API_KEY|PASSWORD|OTLP.*HEADERS")
_SHORTEST_SECRET = 8
_SECRET_SHAPES = (
    r"\b(?:xox[a-z]|xapp)-[\w-]+",
    r"(?<=://)(?!:PASSWORD@)[^/@\s]+(?=@)",
    r"(?:(?<=ticket=)|(?<=password=))[^&\s]+",
    r"(?<=\bBasic )[A-Za-z0-9+/]{24,}=*",
    r"(?<=hooks\.slack\.com/)[\w/-]+",
)
_QUOTES_NOBODY = (SetupError, Setback, SlackFailure, TimeoutError)


def secret_hider() -> Callable[[str], str]:
    values = [value for name, value in os.environ.items() if _SECRET_NAME.search(name)]
    values += destination_secrets()
    # Some settings are lists of NAME=SECRET.
    listed = [entry.partition("=")[2] for value in values for entry in re.split(r"[,\s]", value)]
    secrets = {secret.strip() for secret in (*values, *listed) if len(secret) >= _SHORTEST_SECRET}
    known = map(re.escape, sorted(filter(None, secrets), key=len, reverse=True))
    return partial(re.compile("|".join([*known, *_SECRET_SHAPES])).sub, HIDDEN)


def describe(error: BaseException) -> str:
    """The error's type and codes. Its message is left out, unless it is known to quote nobody."""
    # A ValueError that was never raised is our own note on why a step failed.
    if isinstance(error, _QUOTES_NOBODY) or (type(error) is ValueError and not error.__traceback__):
        details = [str(error)]
    elif isinstance(error, ValidationError):
        details = [error.title, *sorted({problem["type"] for problem in error.errors()})]
    elif isinstance(error, OSError) and error.errno:
        details = [os.strerror(error.errno) if type(error).__module__ == "builtins" else ""]
    else:
        owners = error, getattr(error, "response", None)
        codes = (getattr(it, name, None) for it in owners for name in ("status_code", "status"))
        found = (str(code) for code in (getattr(error, "code", None), *codes) if code)
        details = [code for code in found if re.fullmatch(r"\d{3}|[A-Z_]+|[a-z]+(_[a-z]+)+", code)]
    return f"{type(error).__name__}({', '.join(dict.fromkeys(details))})"


def trace_of(error: BaseException, outer: tuple[BaseException, ...] = ()) -> str:
    """The error's traceback, with `describe` in place of each message."""
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    inner = error.exceptions if isinstance(error, BaseExceptionGroup) else [cause] if cause else []
    earlier = [trace_of(each, (*outer, error)) for each in inner if each not in outer]
    return "\n".join(
        [*earlier, "".join(traceback.format_tb(error.__traceback__)) + describe(error)]
    )


def reword(record: logging.LogRecord) -> bool:
    """A logging filter that describes errors, and cuts a library's message down to its origin."""
    if hasattr(record, "_logger"):  # structlog's own records hold fields, not a message.
        return True
    values = record.args if isinstance(record.args, tuple) else ()
    if record.name.partition(".")[0] in OWN_PACKAGES:
        record.args = tuple(describe(it) if isinstance(it, BaseException) else it for it in values)
    else:
        # Nothing tells a library's fixed words from an f-string that has taken in an article.
        origin = f"{HIDDEN} in {record.funcName} ({record.filename}:{record.lineno})"
        errors = (describe(it) for it in (record.msg, *values) if isinstance(it, BaseException))
        record.msg, record.args = " ".join([origin, *errors]), ()
    return True


def as_refusal(error: Exception) -> Refusal:
    """What to tell people of any error from a destination."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, TimeoutError):
        return Refusal("unreachable")
    return Refusal("other", describe(error))
