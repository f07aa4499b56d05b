"""`copydesk a2a`: the roles as A2A agents, which remember nothing between requests."""

import asyncio
import json
import secrets
import socket
from contextlib import aclosing
from functools import partial
from importlib.metadata import version

import structlog
import uvicorn
from a2a import types as a2a
from a2a.server.context import ServerCallContext
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.request_handlers.response_helpers import agent_card_to_dict
from a2a.server.routes import create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore
from a2a.utils.constants import AGENT_CARD_WELL_KNOWN_PATH
from google.adk.a2a.executor.a2a_agent_executor import A2aAgentExecutor
from google.adk.runners import InMemoryRunner
from pydantic import SecretStr
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from agents.errors import SetupError
from agents.formats import Formats
from agents.llm.a2a.server import ServedRole, jobs_of
from agents.llm.job import Role
from agents.llm.models import Models
from agents.messages import in_english
from agents.settings import REMOTE_ROLES, FlowSettings
from bot.settings import is_loopback

log = structlog.get_logger(__name__)

LARGEST_REQUEST = 8 * 2**20
GRACE_SECONDS = 20
ROLES = tuple(map(Role, REMOTE_ROLES))


async def serve(host: str, port: int) -> None:
    # The bot's own settings may be here too, and must not send the roles back to this server.
    settings = FlowSettings.load(
        copydesk_a2a_url=None, copydesk_a2a_roles=(), copydesk_a2a_outside_tokens=()
    )
    if not settings.copydesk_a2a_token and not is_loopback(host):
        raise SetupError(in_english("a2a.no_token", host=host))
    models = Models(settings, ROLES)
    try:
        config = uvicorn.Config(
            application(settings, models),
            lifespan="off",
            ws="none",
            log_config=None,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        with _listen(host, port) as listener:
            log.info("serving roles", host=host, port=listener.getsockname()[1])
            await uvicorn.Server(config).serve([listener])
    finally:
        await models.close()


def application(settings: FlowSettings, models: Models) -> Starlette:
    formats = Formats(settings.copydesk_formats, default=settings.copydesk_format, channels="")
    token = settings.copydesk_a2a_token
    routes = [Route("/healthz", PlainTextResponse("ok"), methods=["GET"])]
    for role in ROLES:
        agent = ServedRole(name=role.value, role=role, models=models, format=formats.choose(None))
        card = _card(role, guarded=bool(token))
        routes += [
            Route(f"/{role}{AGENT_CARD_WELL_KNOWN_PATH}", partial(_show_card, role, card)),
            Route(f"/{role}", partial(_call, agent, card, token), methods=["POST"]),
        ]
    return Starlette(routes=routes, max_body_size=LARGEST_REQUEST)


def _refusal(request: Request, token: SecretStr | None) -> Response | None:
    """The answer to a caller who may not ask for work. Anyone may read the cards and /healthz."""
    if not token:
        # Any page open in a browser can post to the loopback address.
        from_a_page = "origin" in request.headers
        return PlainTextResponse(in_english("a2a.no_browsers"), 403) if from_a_page else None
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    right = secrets.compare_digest(given.encode(), token.get_secret_value().encode())
    if right and scheme.lower() == "bearer":
        return None
    return PlainTextResponse(in_english("a2a.unauthorized"), 401, {"WWW-Authenticate": "Bearer"})


class _Blocking(DefaultRequestHandler):
    """A handler that always answers in full, since no task is kept to ask about later."""

    async def on_message_send(
        self, params: a2a.SendMessageRequest, context: ServerCallContext
    ) -> a2a.Message | a2a.Task:
        params.configuration.return_immediately = False
        params.configuration.history_length = 0
        answer: a2a.Message | a2a.Task = await super().on_message_send(params, context)
        return answer


async def _call(
    agent: ServedRole, card: a2a.AgentCard, token: SecretStr | None, request: Request
) -> Response:
    """Answers one A2A request, with a session and a task store that end with it."""
    if refusal := _refusal(request, token):
        return refusal
    await request.body()
    # ADK warns on every request unless the app is named after the agent's folder.
    runner = InMemoryRunner(agent, app_name="llm")
    executor = A2aAgentExecutor(runner=runner, force_new_version=True)
    async with aclosing(_Blocking(executor, InMemoryTaskStore(), card)) as handler:
        [route] = create_jsonrpc_routes(handler, "/", enable_v0_3_compat=True)
        answer: asyncio.Future[Response] = asyncio.ensure_future(route.endpoint(request))
        # A caller who has stopped or timed out must not leave the model working.
        hung_up = asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait((answer, hung_up), return_when=asyncio.FIRST_COMPLETED)
            return answer.result() if answer.done() else Response(status_code=408)
        finally:
            answer.cancel()
            hung_up.cancel()


async def _show_card(role: Role, card: a2a.AgentCard, request: Request) -> Response:
    """The card, with the address by which this caller came. We may be listening on 0.0.0.0."""
    shown = a2a.AgentCard()
    shown.CopyFrom(card)
    for interface in shown.supported_interfaces:
        interface.url = f"{request.base_url}{role}"
    return JSONResponse(agent_card_to_dict(shown))


def _card(role: Role, *, guarded: bool) -> a2a.AgentCard:
    card = a2a.AgentCard(
        name=f"Copydesk {role}",
        description=in_english(f"a2a.{role}"),
        version=version("copydesk"),
        supported_interfaces=[
            a2a.AgentInterface(url=f"/{role}", protocol_binding="JSONRPC", protocol_version=number)
            for number in ("1.0", "0.3")
        ],
        capabilities=a2a.AgentCapabilities(streaming=False),
        default_input_modes=["text/plain"],
        default_output_modes=["text/plain"],
    )
    for name, job in jobs_of(role).items():
        takes, gives = (json.dumps(kind.model_json_schema()) for kind in (job.takes, job.gives))
        description = in_english("a2a.skill", job=name, takes=takes, gives=gives)
        card.skills.add(id=name, name=name, description=description, tags=[role])
    if guarded:
        card.security_schemes["token"].http_auth_security_scheme.scheme = "bearer"
        card.security_requirements.add().schemes["token"].SetInParent()
    return card


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        problem = in_english("a2a.cannot_listen", host=host, port=port, cause=error.strerror)
        raise SetupError(problem) from None
