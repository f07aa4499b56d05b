"""Wiring: the only place that builds the bot's clients."""

import asyncio
import gc
import signal
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import structlog
from aiohttp import ClientSession, ClientTimeout, web
from redis.asyncio import Redis
from slack_sdk.web.async_client import AsyncWebClient

from agents.contract import Person
from agents.settings import FlowSettings
from bot.background import Background
from bot.monitoring import logs, traces
from bot.monitoring.metrics import metrics_site
from bot.monitoring.readiness import Check, SlackAccepts, loop_runs, probe, redis_stores
from bot.own_loop import on_own_loop
from bot.publishing.destinations import load_destinations
from bot.settings import BotSettings, require_search
from bot.slack.connection import identify, socket_mode, web_client
from bot.slack.delivery.duplicates import DuplicateCleaner
from bot.slack.delivery.notices import Notices
from bot.slack.delivery.opening import Opener
from bot.slack.delivery.updates import MessageUpdater
from bot.slack.home import Home
from bot.slack.inbound.command import CommandListener
from bot.slack.inbound.files import Files
from bot.slack.inbound.listeners import Listeners
from bot.slack.people import People
from bot.slack.workspace import Identity
from bot.store.connection import POOL_SIZE, connect
from bot.store.home_index import HomeIndex
from bot.store.house_style import RedisStyleStore
from bot.store.opening import open_store
from bot.store.posts import OwedEdits
from bot.store.queue.drainer import Serve
from bot.store.queue.jobs import Jobs
from bot.web import listening, slack_events

log = structlog.get_logger(__name__)

_SLACK_TIMEOUT = ClientTimeout(total=20)
_LISTENER_CONNECTIONS = 3
"""With the other pools, this keeps the Procfile's two processes within Heroku's 20 connections."""
_SWITCH_SECONDS = 0.0005
"""How long a busy thread may keep the interpreter from the one that answers Slack."""


@dataclass(frozen=True)
class _Clients:
    """The clients of one event loop. Receiving and working run on different ones."""

    settings: BotSettings
    http: ClientSession
    slack: AsyncWebClient
    bot: Identity
    redis: Redis
    jobs: Jobs
    people: People

    @property
    def approvers(self) -> tuple[Person, ...]:
        return tuple(Person(id=user) for user in self.settings.copydesk_approvers)


async def serve(settings: BotSettings, flow: FlowSettings | None) -> None:
    """Runs the bot until SIGTERM or Ctrl-C."""
    logs.configure(with_text=settings.copydesk_log_text)
    traces.configure(with_text=settings.copydesk_log_text)
    async with running(settings, flow) as address:
        # Otherwise each full collection walks all that ADK has imported, and stalls both loops.
        gc.freeze()
        sys.setswitchinterval(_SWITCH_SECONDS)
        stopping = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
        does = settings.copydesk_only or "receive and work"
        log.info("ready", address=address, does=does, socket_mode=bool(settings.slack_app_token))
        await stopping.wait()
        log.info("handing over")


@asynccontextmanager
async def running(
    settings: BotSettings,
    flow: FlowSettings | None,
    sources: Sequence[Path] = (),
    *,
    keep_index: bool = True,
) -> AsyncIterator[str]:
    """Starts the bot and yields its base address. Raises SetupError if it cannot start."""
    flow = None if settings.copydesk_only == "receive" else flow
    if flow:
        require_search(flow)
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        http = await enter(ClientSession(timeout=_SLACK_TIMEOUT))
        bot = await identify(web_client(settings, http))
        redis, url = await enter(open_store(settings, POOL_SIZE if flow else 1))
        clients = await enter(_clients(settings, bot, http, redis, url))
        index_in = settings.copydesk_data_dir if keep_index else None
        work = await enter(_worker(clients, flow, sources, index_in)) if flow else None
        if port := settings.copydesk_metrics_port:
            await enter(
                listening(metrics_site(redis), settings.host, port, "COPYDESK_METRICS_PORT")
            )
        # However many turns are running, Slack must be answered at once.
        front = _front(settings, bot, url, partial(loop_runs, asyncio.get_running_loop()))
        address = await enter(on_own_loop(front))
        if work:
            await enter(clients.jobs.working(work))
        yield address


@asynccontextmanager
async def _clients(
    settings: BotSettings, bot: Identity, http: ClientSession, redis: Redis, url: str
) -> AsyncIterator[_Clients]:
    slack = web_client(settings, http)
    async with Jobs.open(redis, url, settings.copydesk_lease_seconds) as jobs:
        yield _Clients(settings, http, slack, bot, redis, jobs, People(slack, bot))


@asynccontextmanager
async def _front(
    settings: BotSettings, bot: Identity, url: str, working: Check
) -> AsyncIterator[str]:
    """All that answers from outside: Slack's events and the probes. Yields the base address."""
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        receives = settings.copydesk_only != "work"
        http = await enter(ClientSession(timeout=_SLACK_TIMEOUT))
        redis = await enter(connect(url, _LISTENER_CONNECTIONS if receives else 1))
        clients = await enter(_clients(settings, bot, http, redis, url))
        site, checks = web.Application(), dict[str, Check]()
        if receives:
            await enter(_receiving(clients, site, checks))
        checks |= {"redis": partial(redis_stores, redis), "slack": SlackAccepts(clients.slack)}
        site.router.add_get("/healthz", probe({"worker": working}))
        site.router.add_get("/readyz", probe(checks))
        yield await enter(listening(site, settings.host, settings.port, "PORT"))


@asynccontextmanager
async def _receiving(
    clients: _Clients, site: web.Application, checks: dict[str, Check]
) -> AsyncIterator[None]:
    """Listens to Slack: over a socket, which adds a check, or else at a route of the site."""
    settings, slack, bot, people = clients.settings, clients.slack, clients.bot, clients.people
    async with Background() as background:
        notices = Notices(slack, clients.redis, people, background)
        commands = CommandListener(bot, clients.jobs, clients.http, people, background)
        home = Home(slack, bot, people, HomeIndex(clients.redis), clients.approvers)
        duplicates = DuplicateCleaner(slack, clients.redis)
        listeners = Listeners(
            slack, bot, people, clients.jobs, background, notices, commands, home, duplicates
        )
        if settings.slack_app_token:
            async with socket_mode(listeners.bolt_app(None), settings.slack_app_token) as socket:
                checks["socket"] = socket.is_connected
                yield
        else:
            bolt = listeners.bolt_app(settings.slack_signing_secret)
            site.router.add_post("/slack/events", slack_events(bolt))
            yield


@asynccontextmanager
async def _worker(
    clients: _Clients, flow: FlowSettings, sources: Sequence[Path], index_in: Path | None
) -> AsyncIterator[Serve]:
    # These bring in ADK, which a process that only receives does without.
    from agents.runtime.runner import FlowRunner
    from bot.store.adk.sessions import RedisSessionService
    from bot.worker.publisher import DOUBT_LEASES, Publisher
    from bot.worker.retention import keep_to_retention
    from bot.worker.turn import Worker
    from bot.worker.upkeep import ForgettableArtifacts, ForgettableMeter, with_upkeep

    settings, redis, slack, bot = clients.settings, clients.redis, clients.slack, clients.bot
    stores = RedisSessionService(redis), ForgettableArtifacts(redis)
    meter, style = ForgettableMeter(redis, bot.workspace), RedisStyleStore(redis, bot.workspace)
    destinations = load_destinations(settings)
    citing = {name: each.citations for name, each in destinations.items()}
    async with (
        FlowRunner.open(
            flow, *stores, sources, meter, style=style, destinations=citing, data_dir=index_in
        ) as runner,
        Background() as background,
    ):
        updater = MessageUpdater(slack, OwedEdits(redis, bot.workspace), background)
        worker = Worker(
            runner,
            redis,
            clients.jobs,
            slack,
            bot,
            clients.people,
            updater,
            Files(clients.http, clients.slack),
            Opener(slack, clients.http, bot, clients.people, clients.jobs),
            Notices(slack, redis, clients.people, background),
            background,
            clients.approvers,
            Publisher(redis, destinations, DOUBT_LEASES * settings.copydesk_lease_seconds),
        )
        background.start(updater.catch_up())
        if days := settings.copydesk_retention_days:
            background.start(keep_to_retention(redis, days, embedded=not settings.redis_url))
        yield with_upkeep(redis, worker.serve)
