"""Runs the checks side by side, and prints what they found."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import typer

from agents.errors import SetupError
from agents.settings import FlowSettings
from bot.commands.doctor import flow, publishing, slack, sources, store
from bot.commands.doctor.diagnosis import Diagnosis, ok, problem, wording
from bot.commands.printable import printable
from bot.monitoring.redaction import describe, secret_hider
from bot.settings import BotSettings

Check = Callable[[], Awaitable[list[Diagnosis]]]


async def examine(seconds: float) -> int:
    """Prints the report, and returns the exit status, which is 1 if there is a problem."""
    logging.disable()
    checks: dict[str, Check] = {
        "slack": slack.token,
        "socket": slack.socket_mode,
        "redis": store.redis,
        "model": flow.models,
        "search": sources.search,
        "library": lambda: sources.library(seconds),
        "formats": flow.formats,
        "remote": flow.remote_roles,
        "destinations": lambda: publishing.destinations(seconds),
        "settings": _settings,
    }
    found = await asyncio.gather(*(_run(check, seconds) for check in checks.values()))
    hide, told = secret_hider(), set[str]()
    for name, diagnoses in zip(checks, found, strict=True):
        for diagnosis in diagnoses:
            if name == "settings" and diagnosis.text in told:
                continue
            if diagnosis.level == "problem":
                told.add(diagnosis.text)
            typer.echo(f"{diagnosis.level:<8} {wording(name)}: {printable(hide(diagnosis.text))}")
    typer.echo(wording("problems", count=len(told)) if told else wording("all_well"))
    return 1 if told else 0


async def _run(check: Check, seconds: float) -> list[Diagnosis]:
    try:
        async with asyncio.timeout(seconds):
            return await check()
    except SetupError as error:
        return _each_line(error)
    except TimeoutError:
        return [problem("too_slow", seconds=seconds)]
    except Exception as error:
        return [problem("unexpected", cause=describe(error))]


async def _settings() -> list[Diagnosis]:
    """Loads all settings. Other checks load only their own, so one mistake hides no other."""
    mistakes = []
    for settings in (BotSettings, FlowSettings):
        try:
            settings.load()
        except SetupError as error:
            mistakes += _each_line(error)
    return mistakes or [ok("valid")]


def _each_line(error: SetupError) -> list[Diagnosis]:
    return [Diagnosis("problem", line) for line in str(error).splitlines()]
