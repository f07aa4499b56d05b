"""Makes this process use the stand-in, whichever models the environment names."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from agents.settings import ModelSettings
from bot.sandbox.model.pace import Pace
from bot.sandbox.model.server import StandInModel
from bot.sandbox.serving import serving


@asynccontextmanager
async def in_place_of_the_model(pace: Pace | None = None) -> AsyncIterator[None]:
    async with serving(StandInModel(pace or Pace()).app) as url:
        for name in list(os.environ):
            is_googles = name.startswith(("GOOGLE_", "GEMINI_"))
            if is_googles or name.lower() in ModelSettings.model_fields:
                del os.environ[name]
        os.environ.update(GOOGLE_GEMINI_BASE_URL=url, GOOGLE_API_KEY="stand-in")
        # A sign-off names the models that were used.
        os.environ.update(COPYDESK_MODEL="stand-in", COPYDESK_ROUTER_MODEL="stand-in")
        yield
