"""`python -m bot.sandbox.model --port N` serves the stand-in model alone."""

import asyncio
from typing import Annotated

import typer

from bot.sandbox.model import SIMULATED, Pace, StandInModel
from bot.sandbox.serving import serving


def main(
    port: Annotated[int, typer.Option(help="The loopback port to listen on.")] = 0,
    paced: Annotated[bool, typer.Option(help="Answer at a real model's simulated speed.")] = False,
) -> None:
    async def serve() -> None:
        async with serving(StandInModel(SIMULATED if paced else Pace()).app, port) as url:
            print(f"The stand-in model is ready. Set GOOGLE_GEMINI_BASE_URL={url}", flush=True)
            await asyncio.Future()

    asyncio.run(serve())


typer.run(main)
