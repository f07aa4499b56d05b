"""Tries each destination without writing to it."""

import asyncio

from agents.messages import DEFAULT_LANGUAGE, say
from bot.commands.doctor.diagnosis import Diagnosis, ok, problem
from bot.monitoring.redaction import describe
from bot.publishing.destination import Destination, Refusal
from bot.publishing.destinations import load_destinations
from bot.settings import PublishingSettings

_SHARE_OF_THE_TIME = 0.9
"""One that stalls must be named before the whole check runs out of time."""


async def destinations(seconds: float) -> list[Diagnosis]:
    listed = load_destinations(PublishingSettings.load())
    tries = (_try(name, it, seconds) for name, it in listed.items())
    return await asyncio.gather(*tries) or [ok("no_destinations")]


async def _try(name: str, destination: Destination, seconds: float) -> Diagnosis:
    try:
        async with asyncio.timeout(seconds * _SHARE_OF_THE_TIME):
            return ok("destination", name=name, found=await destination.check())
    except Refusal as refusal:
        cause, detail = refusal.cause, refusal.detail
    except TimeoutError:
        cause, detail = "unreachable", ""
    except Exception as error:
        cause, detail = "other", describe(error)
    why = say(DEFAULT_LANGUAGE, f"publish_refused.{cause}")
    return problem("destination", name=name, found=f"{why} ({detail})" if detail else why)
