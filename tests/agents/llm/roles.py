"""Serves roles and outside agents inside the test's process, and calls them as a stranger would."""

import asyncio
import socket
from contextlib import asynccontextmanager

import httpx
import uvicorn
from a2a import types as a2a
from a2a.client import ClientConfig, ClientFactory
from a2a.helpers import new_text_message

from agents.editorial.model.brief import Brief
from agents.llm.jobs.planner.plan import PlanInput
from agents.llm.models import Models
from agents.settings import FlowSettings
from bot.commands.a2a import ROLES, application

TOKEN = "token-of-the-team"
GIVEN = PlanInput(brief=Brief(subject="Harbour pilots"), current_topics={}, notes=(), earlier=())


@asynccontextmanager
async def roles_served(**settings):
    settings = FlowSettings.load(**{"copydesk_a2a_token": TOKEN, **settings})
    models = Models(settings, ROLES)
    config = uvicorn.Config(application(settings, models), lifespan="off", log_config=None)
    config.load()
    server = uvicorn.Server(config)
    server.lifespan = config.lifespan_class(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        await server.startup([listener])
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            await asyncio.gather(server.shutdown(), models.close())


@asynccontextmanager
async def plain_client(address):
    async with httpx.AsyncClient(headers={"Authorization": f"Bearer {TOKEN}"}, timeout=30) as http:
        yield await ClientFactory(ClientConfig(httpx_client=http)).create_from_url(address)


async def send(client, text, **configuration):
    request = a2a.SendMessageRequest(
        message=new_text_message(text, role=a2a.Role.ROLE_USER), configuration=configuration
    )
    [response] = [response async for response in client.send_message(request)]
    return response
