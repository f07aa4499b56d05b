"""Checks the models, formats and remote roles, through the clients that a turn uses."""

import asyncio
from dataclasses import replace

import httpx
from a2a.client import A2ACardResolver, A2AClientError
from pydantic import ValidationError

from agents.editorial.model.brief import Terms
from agents.errors import Setback, SetupError
from agents.formats import Formats
from agents.llm.job import Role
from agents.llm.jobs.router.brief import BRIEF, BriefInput
from agents.llm.models import Models, finished
from agents.llm.transport import Busy, JobAttempt
from agents.settings import OPENAI, FlowSettings, ModelSettings
from bot.commands.doctor.diagnosis import Diagnosis, advice, ok, problem
from bot.monitoring.redaction import describe
from bot.settings import only

_FILLER = "The ferry leaves at nine. " * 1000
"""About 6,000 tokens, which is more than Ollama reads unless it is told to."""
_NO_SUCH_TASK = {"jsonrpc": "2.0", "id": 1, "method": "GetTask", "params": {"id": "doctor"}}


async def models() -> list[Diagnosis]:
    settings = ModelSettings.load()
    players: dict[str, list[Role]] = {}
    for role in Role:
        if not settings.address_for(role):
            players.setdefault(settings.model_for(role), []).append(role)
    return await asyncio.gather(*(_model(settings, *each) for each in players.items()))


async def _model(settings: ModelSettings, model: str, roles: list[Role]) -> Diagnosis:
    """Checks a model with the job that has the hardest schema, and validates its answer."""
    key, address = (
        ("OPENAI_API_KEY", "OPENAI_BASE_URL")
        if model.startswith(OPENAI)
        else ("GOOGLE_API_KEY, or Vertex's credentials", "GOOGLE_GEMINI_BASE_URL if it is set")
    )
    given = BriefInput(
        request="Write 300 words on the ferry, for commuters.",
        background=(_FILLER[: settings.source_room],) if model.startswith(OPENAI) else (),
        files={},
        terms=Terms(),
        earlier=(),
        notes={},
    )
    try:
        client = Models(settings, roles)
    except SetupError as error:
        return Diagnosis("problem", str(error))
    try:
        reply = await client.attempt(JobAttempt(replace(BRIEF, role=roles[0]), given))
        BRIEF.gives.model_validate_json(finished(reply))
    except ValidationError:
        return problem("model_malformed", model=model)
    except Busy as busy:
        return problem("model_busy", model=model, cause=_cause(busy), address=address)
    except Setback as failure:
        if failure.reason not in ("bad_key", "refused"):
            return Diagnosis("problem", f"{model}: {advice(failure)}")
        name = "model_key" if failure.reason == "bad_key" else "model_refused"
        return problem(name, model=model, cause=_cause(failure), key=key)
    finally:
        await client.close()
    return ok("model_ok", model=model, roles=", ".join(roles))


async def formats() -> list[Diagnosis]:
    settings = only(FlowSettings, "copydesk_format", "copydesk_channel_formats")
    known = Formats(
        settings.copydesk_formats,
        default=settings.copydesk_format,
        channels=settings.copydesk_channel_formats,
    )
    return [ok("formats_ok", names=", ".join(known.names()))]


async def remote_roles() -> list[Diagnosis]:
    settings = only(ModelSettings, "copydesk_a2a_")
    addresses = filter(None, (*map(settings.address_for, Role), *settings.outside_reviewers))
    found = await asyncio.gather(*(_remote(settings, address) for address in addresses))
    return found or [ok("no_remote")]


async def _remote(settings: ModelSettings, address: str) -> Diagnosis:
    """Checks a remote agent. Asking for a task that does not exist tries the token at no cost."""
    token = settings.token_for(address)
    headers = {"Authorization": f"Bearer {token.get_secret_value()}"} if token else {}
    async with httpx.AsyncClient(headers=headers) as http:
        try:
            if (await http.post(address, json=_NO_SUCH_TASK)).status_code in (401, 403):
                return problem("remote_token", address=address)
            await A2ACardResolver(http, address).get_agent_card()
        except (httpx.HTTPError, A2AClientError) as error:
            return problem("remote_failed", address=address, cause=describe(error))
    return ok("remote_ok", address=address)


def _cause(failure: Exception) -> str:
    return describe(failure.__cause__ or failure)
