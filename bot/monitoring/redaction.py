"""Keeps secrets, and what people and models wrote, out of what operators read."""

import logging
import os
import re
import traceback
from collections.abc import Callable
from functools import partial

from pydantic import ValidationError

from agents.errors import Setback, SetupError
from bot.slack.calls import SlackFailure

HIDDEN = "[hidden]"
OWN_PACKAGES = ("agents", "bot")

_SECRET_NAME = re.compile(r"TOKEN|SECRET|API_KEY|PASSWORD|OTLP.*HEADERS")
_SHORTEST_SECRET = 8
_SECRET_SHAPES = (
    r"\b(?:xox[a-z]|xapp)-[\w-]+",
    r"(?<=://)(?!:PASSWORD@)[^/@\s]+(?=@)",
    r"(?:(?<=ticket=)|(?<=password=))[^&\s]+",
    r"(?<=hooks\.slack\.com/)[\w/-]+",
)
_QUOTES_NOBODY = (SetupError, Setback, SlackFailure, TimeoutError)


def secret_hider() -> Callable[[str], str]:
    values = [value for name, value in os.environ.items() if _SECRET_NAME.search(name)]
    # Some settings are lists of NAME=SECRET.
    listed = [entry.partition("=")[2] for value in values for entry in re.split(r"[,\s]", value)]
    secrets = {secret.strip() for secret in (*values, *listed) if len(secret) >= _SHORTEST_SECRET}
    known = map(re.escape, sorted(filter(None, secrets), key=len, reverse=True))
    return partial(re.compile("|".join([*known, *_SECRET_SHAPES])).sub, HIDDEN)


def describe(error: BaseException) -> str:
    """Its type and codes. Any error's message may quote its input, unless we know otherwise."""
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
    """A traceback in which each error is only described."""
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    inner = error.exceptions if isinstance(error, BaseExceptionGroup) else [cause] if cause else []
    earlier = [trace_of(each, (*outer, error)) for each in inner if each not in outer]
    return "\n".join(
        [*earlier, "".join(traceback.format_tb(error.__traceback__)) + describe(error)]
    )


def message_of(record: logging.LogRecord) -> str:
    """Of a library's message, only the words that its source code holds, and numbers."""
    own = record.name.partition(".")[0] in OWN_PACKAGES
    template = str(record.msg)
    if not own and (fixed := _fixed_opening(record)) != template:
        return f"{fixed}{HIDDEN} ({record.module}:{record.lineno})"
    if not record.args or not isinstance(record.args, tuple):
        return template

    def shown(value: object) -> object:
        if isinstance(value, BaseException):
            return describe(value)
        return value if own or isinstance(value, int | float) else HIDDEN

    try:
        return template % tuple(map(shown, record.args))
    except (TypeError, ValueError):
        return template


def _fixed_opening(record: logging.LogRecord) -> str:
    """An f-string has already taken in its values, but the caller's constants show where."""
    fixed = (
        constant
        for frame, _ in traceback.walk_stack(None)
        if frame.f_code.co_filename == record.pathname
        for constant in frame.f_code.co_consts
        if isinstance(constant, str) and str(record.msg).startswith(constant)
    )
    return max(fixed, key=len, default="")
