"""Wiring: the only place that builds the bot's clients."""

import asyncio
import signal
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import structlog
from aiohttp import ClientSession, ClientTimeout, web
from redis.asyncio import Redis
from redis.exceptions import RedisError
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.async_app import AsyncApp

from agents.contract import Person
from agents.errors import SetupError
from agents.newsroom import Newsroom
from agents.settings import FlowSettings
from bot import logs
from bot.background import Background
from bot.settings import BotSettings
from bot.slack.asides import Asides
from bot.slack.command import CommandListener
from bot.slack.connection import identify, socket_mode, web_client
from bot.slack.edits import Editor
from bot.slack.files import Files
from bot.slack.home import Home
from bot.slack.listeners import Listeners
from bot.slack.opening import Opener
from bot.slack.people import People
from bot.store.artifacts import RedisArtifactService
from bot.store.connection import connect
from bot.store.embedded import embedded_store
from bot.store.jobs import Jobs
from bot.store.pieces import Pieces
from bot.store.posts import OwedEdits
from bot.store.sessions import RedisSessionService
from bot.store.spending import RedisMeter
from bot.worker import Worker

log = structlog.get_logger(__name__)

_SLACK_SECONDS = 20
_PROBE_SECONDS = 2

Check = Callable[[], Awaitable[bool]]
Handler = Callable[[web.Request], Awaitable[web.Response]]


async def serve(settings: BotSettings, flow: FlowSettings) -> None:
    """Runs the bot until SIGTERM or Ctrl-C."""
    logs.configure()
    async with running(settings, flow) as address:
        stopping = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
        log.info("ready", address=address, socket_mode=bool(settings.slack_app_token))
        await stopping.wait()
        log.info("handing over")


@asynccontextmanager
async def running(settings: BotSettings, flow: FlowSettings) -> AsyncIterator[str]:
    """Starts the bot and yields its base address. Raises SetupError if it cannot start."""
    if flow.copydesk_search is None:
        fix = FlowSettings.model_fields["copydesk_search"].description
        raise SetupError(f"COPYDESK_SEARCH is not set. {fix}")
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        http = await enter(ClientSession(timeout=ClientTimeout(total=_SLACK_SECONDS)))
        slack = web_client(settings, http)
        bot = await identify(slack)

        if settings.redis_url:
            url = settings.redis_url.get_secret_value()
        else:
            url = await enter(embedded_store(settings.copydesk_data_dir))
        redis = await enter(connect(url))
        jobs = await enter(Jobs.open(redis, url, settings.copydesk_lease_seconds))
        sessions, artifacts = RedisSessionService(redis), RedisArtifactService(redis)
        meter = RedisMeter(redis, bot.workspace)
        newsroom = await enter(Newsroom.open(flow, sessions, artifacts, meter=meter))
        background = await enter(Background())
        editor = Editor(slack, OwedEdits(redis, bot.workspace), background)
        files = Files(http, settings.slack_bot_token, str(settings.slack_api_url))
        people = People(slack, bot)
        opener = Opener(slack, http, bot, people, jobs)
        asides = Asides(slack, redis, people, background)
        approvers = tuple(Person(id=user) for user in settings.copydesk_approvers)
        worker = Worker(
            newsroom,
            redis,
            slack,
            bot,
            people,
            editor,
            files,
            opener,
            asides,
            background,
            approvers,
        )
        commands = CommandListener(bot, jobs, http, people, background)
        home = Home(slack, bot, people, Pieces(redis), approvers)
        listeners = Listeners(slack, bot, jobs, background, asides, commands, home)

        site = web.Application()
        checks: list[Check] = [lambda: _answers(redis)]
        if settings.slack_app_token:
            socket = await enter(socket_mode(listeners.bolt_app(None), settings.slack_app_token))
            checks.append(socket.is_connected)
        else:
            site.router.add_post(
                "/slack/events", _events(listeners.bolt_app(settings.slack_signing_secret))
            )
        site.router.add_get("/healthz", _probe([]))
        site.router.add_get("/readyz", _probe(checks))
        address = await enter(_listening(site, settings))

        background.start(editor.catch_up())
        await enter(jobs.working(worker.serve))
        yield address


def _events(bolt: AsyncApp) -> Handler:
    async def handle(request: web.Request) -> web.Response:
        try:
            parsed = await to_bolt_request(request)
        except (ValueError, LookupError, TypeError, AttributeError):
            # Bolt reads the body before it checks the signature, so anyone can get this far.
            raise web.HTTPBadRequest from None
        return await to_aiohttp_response(await bolt.async_dispatch(parsed))

    return handle


def _probe(checks: list[Check]) -> Handler:
    async def handle(_: web.Request) -> web.Response:
        if all([await check() for check in checks]):
            return web.Response(text="ok")
        return web.Response(status=503, text="not ready")

    return handle


async def _answers(redis: Redis) -> bool:
    with suppress(RedisError, TimeoutError):
        async with asyncio.timeout(_PROBE_SECONDS):
            return bool(await redis.ping())
    return False


@asynccontextmanager
async def _listening(site: web.Application, settings: BotSettings) -> AsyncIterator[str]:
    runner = web.AppRunner(site, access_log=None, shutdown_timeout=_PROBE_SECONDS)
    await runner.setup()
    try:
        listener = web.TCPSite(runner, settings.host, settings.port, backlog=1024)
        try:
            await listener.start()
        except OSError as error:
            raise SetupError(
                f"Cannot listen on {settings.host}:{settings.port} ({error.strerror}). "
                "Set PORT to a free port, and HOST to an address of this machine."
            ) from None
        yield listener.name
    finally:
        await runner.cleanup()
