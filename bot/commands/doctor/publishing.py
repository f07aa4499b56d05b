"""Tries each destination without writing to it."""

import asyncio

from agents.messages import in_english
from bot.commands.doctor.diagnosis import Diagnosis, ok, problem
from bot.monitoring.redaction import as_refusal
from bot.publishing.destination import Destination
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
    except Exception as error:
        refusal = as_refusal(error)
    why, detail = in_english(f"publish_refused.{refusal.cause}"), refusal.detail
    return problem("destination", name=name, found=f"{why} ({detail})" if detail else why)
