"""The kinds of error that people are told about."""

import logging


class SetupError(Exception):
    """A setting is missing or wrong. The message names it and gives the fix."""


class Setback(Exception):
    """Work that could not finish.

    `reason` is a key under `failure` in the messages, which is all that editors see.
    The provider's own error is chained as the cause, and stays in the log.
    """

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details

    def log(self, logger: logging.Logger) -> None:
        from agents.metrics import FAILURES  # Kept off the path of --help.

        FAILURES.labels(self.reason).inc()
        if self.__cause__:
            logger.warning("A step failed (%s): %r", self.reason, self.__cause__)


class StepError(Setback):
    """One step failed. Its stage may go on without it."""


class OverBudget(Setback):
    """Nothing more may be spent, so the whole turn ends."""
