"""Structured logs on standard error, for our own code and for libraries alike."""

import logging
import sys
from typing import Any

import structlog
from structlog.typing import EventDict, Processor

from bot.monitoring.redaction import OWN_PACKAGES, describe, reword, secret_hider, trace_of


def configure(*, with_text: bool = False) -> None:
    """Logs readable lines in a terminal, and one JSON object a line anywhere else."""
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
    without_text: list[Processor] = [
        _describe_error,
        structlog.processors.ExceptionRenderer(lambda raised: trace_of(raised[1])),
    ]
    handler = logging.StreamHandler()
    if not with_text:
        handler.addFilter(reword)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=context,
            processors=[
                *([structlog.processors.format_exc_info] if with_text else without_text),
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                _without_secrets(),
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
    logging.captureWarnings(True)
    for package in OWN_PACKAGES:
        logging.getLogger(package).setLevel(logging.INFO)
    sys.excepthook = lambda *raised: logging.getLogger(__name__).critical("ended", exc_info=raised)


def _describe_error(_logger: Any, _level: str, line: EventDict) -> EventDict:
    if (error := sys.exception()) and line.get("error") == repr(error):
        line["error"] = describe(error)
    return line


def _without_secrets() -> Processor:
    hide = secret_hider()

    def redact(_logger: Any, _level: str, line: EventDict) -> EventDict:
        return {
            name: value if isinstance(value, int | float) else hide(str(value))
            for name, value in line.items()
        }

    return redact
