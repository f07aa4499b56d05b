"""The whole job, with the roles in a `copydesk a2a` process."""

import asyncio
import json
import os
import sysconfig
from pathlib import Path

import pytest
from a2a.helpers import get_stream_response_text

from bot.sandbox.model import StandInModel
from bot.sandbox.serving import serving
from tests.agents.llm.roles import TOKEN, plain_client, send
from tests.scenarios.test_main_job import revise_and_sign_off


@pytest.fixture
def remote_model():
    return StandInModel()


@pytest.fixture
async def roles_url(remote_model):
    async with serving(remote_model.app) as model_url:
        settings = {
            "COPYDESK_MODEL": "openai/small",
            "OPENAI_BASE_URL": f"{model_url}/v1",
            "COPYDESK_A2A_TOKEN": TOKEN,
        }
        command = Path(sysconfig.get_path("scripts"), "copydesk"), "a2a", "--port", "0"
        server = await asyncio.create_subprocess_exec(
            *command, env=os.environ | settings, stderr=asyncio.subprocess.PIPE
        )
        try:
            first_line = json.loads(await server.stderr.readline())
            yield f"http://127.0.0.1:{first_line['port']}"
        finally:
            server.kill()
            await server.communicate()


async def test_the_bot_and_a_plain_client_use_roles_in_another_process(
    roles_url, remote_model, model, replicas, thread, editor, colleague
):
    await replicas.start(COPYDESK_A2A_URL=roles_url, COPYDESK_A2A_TOKEN=TOKEN)

    await thread.reach_draft()
    await revise_and_sign_off(thread, editor, colleague)

    assert {call.job for call in model.calls} == {"route", "bounds", "brief", "locate"}
    done_there = {call.job for call in remote_model.calls}
    assert done_there >= {"plan", "research", "write", "review", "judge", "revise"}

    async with plain_client(f"{roles_url}/planner") as client:
        given = remote_model.calls_to("plan")[0].given.model_dump(mode="json")
        response = await send(client, json.dumps({"job": "plan", "given": given}))

    assert json.loads(get_stream_response_text(response))["topics"]
