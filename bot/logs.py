"""Structured logs on standard error, for our own code and for libraries alike."""

import logging
import os
import re
import sys
from typing import Any

import structlog
from structlog.typing import EventDict, Processor

_SECRET_NAME = re.compile(r"TOKEN|SECRET|API_KEY|PASSWORD")
_SHORTEST_SECRET = 8
_PRIVATE = (
    r"\b(?:xox[a-z]|xapp)-[\w-]+",
    r"(?<=://)[^/@\s]+(?=@)",
    r"(?<=ticket=)[\w-]+",
    # Errors of pydantic and of Redis pipelines quote their input, which is what people wrote.
    r"(?<=input_value=).*",
    r"(?<=Command # ).*(?= of pipeline)",
)


def configure() -> None:
    """Readable lines in a terminal, and one JSON object a line anywhere else."""
    context: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.stdlib.add_log_level,
        structlog.stdlib.add_logger_name,
        structlog.processors.TimeStamper(fmt="iso"),
    ]
    render: Processor = (
        structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
        if sys.stderr.isatty()
        else structlog.processors.JSONRenderer()
    )
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=context,
            processors=[
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                structlog.processors.format_exc_info,
                _redactor(),
                render,
            ],
        )
    )
    structlog.configure(
        processors=[*context, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
    )
    # Below warnings, libraries log prompts and payloads.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    for package in ("agents", "bot"):
        logging.getLogger(package).setLevel(logging.INFO)


def _redactor() -> Processor:
    secrets = [
        re.escape(value)
        for name, value in os.environ.items()
        if _SECRET_NAME.search(name) and len(value) >= _SHORTEST_SECRET
    ]
    private = re.compile("|".join([*secrets, *_PRIVATE]))

    def redact(_logger: Any, _level: str, line: EventDict) -> EventDict:
        return {
            name: value if isinstance(value, int | float) else private.sub("[hidden]", str(value))
            for name, value in line.items()
        }

    return redact
