"""Runs the real bot, the stand-ins and the page together, on a store that ends with them."""

import asyncio
import logging
import os
import signal
import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from agents.errors import SetupError
from agents.messages import in_english
from agents.settings import OPENAI, FlowSettings, ModelSettings
from bot.app import running
from bot.monitoring import logs
from bot.monitoring.redaction import OWN_PACKAGES
from bot.sandbox.model import Pace
from bot.sandbox.model.in_place import in_place_of_the_model
from bot.sandbox.page.server import PageServer
from bot.sandbox.search import SAMPLE_PAGES
from bot.sandbox.serving import serving
from bot.sandbox.slack import StandInSlack
from bot.settings import BotSettings, only

_BRISK = Pace(first_token=0.35, per_character_written=1 / 5000, spread=0.3)
"""The stand-in model's pace, slow enough to watch the progress card."""


async def offer_page(port: int, sources: Sequence[Path], *, browser: bool) -> None:
    """Serves the page until Ctrl-C, or until the terminal is closed."""
    logs.configure()
    for package in OWN_PACKAGES:
        logging.getLogger(package).setLevel(logging.WARNING)
    stopping = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    async with _trial(port, sources) as address:
        print(in_english("trial.ready", address=address), flush=True)
        if browser:
            # Some browsers return only when they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        await stopping.wait()


@asynccontextmanager
async def _trial(port: int, sources: Sequence[Path]) -> AsyncIterator[str]:
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="copydesk-try-")))
        if stand_in := not _has_a_model():
            await enter(in_place_of_the_model(_BRISK))
        flow = _flow_settings(sources)
        slack = await enter(StandInSlack().running())
        await enter(running(_bot_settings(slack, folder), flow, sources, keep_index=False))
        await slack.workspace.until(lambda: slack.delivery.sockets)
        facts = {
            "model": None if stand_in else flow.model_for("writer"),
            "search": None if flow.copydesk_search == "none" else flow.copydesk_search,
            "samples": flow.copydesk_library == SAMPLE_PAGES,
            "library": bool(sources or flow.copydesk_library),
        }
        try:
            address = await enter(serving(PageServer(slack, facts).app, port))
        except OSError as error:
            problem = in_english("trial.cannot_listen", port=port, cause=error.strerror)
            raise SetupError(problem) from None
        yield address


def _has_a_model() -> bool:
    models = ModelSettings.load()
    return bool(
        os.environ.get("GOOGLE_API_KEY")
        or os.environ.get("GEMINI_API_KEY")
        or models.on_vertex
        or models.model_for("writer").startswith(OPENAI)
    )


def _flow_settings(sources: Sequence[Path]) -> FlowSettings:
    """The flow's settings. Sources replace the library, and sample pages are the last resort."""
    chosen = FlowSettings.load()
    search = chosen.copydesk_search or "none"
    library = None if sources else chosen.copydesk_library
    if not sources and not library and search == "none":
        library = SAMPLE_PAGES
    return chosen.model_copy(update={"copydesk_search": search, "copydesk_library": library})


def _bot_settings(slack: StandInSlack, folder: Path) -> BotSettings:
    """The bot's settings. The environment is ignored, since it may name a real workspace."""
    # Over Socket Mode the bot has no address for events, to which another page could post.
    stand_in = {name.lower(): value for name, value in slack.environment(socket_mode=True).items()}
    return only(BotSettings, **stand_in, port=0, copydesk_data_dir=folder)
