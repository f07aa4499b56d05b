import asyncio

import httpx
import pytest
from a2a import types as a2a
from a2a.helpers import get_message_text, get_stream_response_text
from a2a.utils.errors import TaskNotFoundError

from agents.errors import SetupError
from agents.llm.jobs.registry import JOBS
from bot.commands.a2a import LARGEST_REQUEST, ROLES, serve
from bot.sandbox.model import Fault, StandInModel
from bot.sandbox.serving import serving
from tests.agents.llm.roles import TOKEN, plain_client, roles_served, send


@pytest.fixture
async def model(monkeypatch):
    model = StandInModel()
    async with serving(model.app) as url:
        monkeypatch.setenv("COPYDESK_MODEL", "openai/small")
        monkeypatch.setenv("OPENAI_BASE_URL", f"{url}/v1")
        yield model


@pytest.fixture
async def url(model):
    async with roles_served() as url:
        yield url


async def test_without_a_token_it_will_not_listen_beyond_this_machine():
    with pytest.raises(SetupError, match="COPYDESK_A2A_TOKEN is not set"):
        await serve("0.0.0.0", 0)


async def test_work_needs_the_token_and_a_body_within_the_limit(url, model):
    async with httpx.AsyncClient(base_url=url) as http:
        for wrong in (b"Basic " + TOKEN.encode(), b"Bearer", b"Bearer wrong", b"Bearer \xe9"):
            assert (await http.post("/writer", headers={"Authorization": wrong})).status_code == 401
        right = {"Authorization": f"Bearer {TOKEN}"}
        large = await http.post("/writer", headers=right, content=b" " * (LARGEST_REQUEST + 1))
        health = await http.get("/healthz")

    assert (large.status_code, health.status_code, model.calls) == (413, 200, [])


async def test_a_server_with_no_token_turns_web_pages_away(model):
    async with roles_served(copydesk_a2a_token=None) as url, httpx.AsyncClient() as http:
        response = await http.post(f"{url}/writer", headers={"Origin": "null"})

    assert response.status_code == 403


async def test_each_card_lists_its_jobs_at_the_address_that_the_caller_used(url):
    async with httpx.AsyncClient(base_url=url, headers={"Host": "roles.example:81"}) as http:
        for role in ROLES:
            card = (await http.get(f"/{role}/.well-known/agent-card.json")).json()

            assert card["supportedInterfaces"][0]["url"] == f"http://roles.example:81/{role}"
            assert [skill["id"] for skill in card["skills"]] == [
                job.name for job in JOBS if job.role == role
            ]


async def test_plain_text_goes_to_each_roles_main_job_and_no_task_is_kept(url, model):
    for role in ROLES:
        async with plain_client(f"{url}/{role}") as client:
            response = await send(client, "Harbour pilots", return_immediately=True)

            assert response.task.status.state == a2a.TaskState.TASK_STATE_COMPLETED
            assert get_stream_response_text(response)
            with pytest.raises(TaskNotFoundError):
                await client.get_task(a2a.GetTaskRequest(id=response.task.id))

    assert [call.job for call in model.calls] == ["plan", "research", "write", "review"]
    assert all("Harbour pilots" in call.prompt for call in model.calls)


async def test_a_failed_task_says_why(url, model):
    model.script("plan", Fault(finish_reason="SAFETY"))
    async with plain_client(f"{url}/planner") as client:
        for text, why in [
            ("Harbour pilots", "declined"),
            (" ", "no text"),
            ('{"job": "write", "given": {}}', "These are its jobs: plan"),
            ('{"job": "plan", "given": {}}', "brief"),
        ]:
            status = (await send(client, text)).task.status

            assert status.state == a2a.TaskState.TASK_STATE_FAILED
            assert why in get_message_text(status.message)


async def test_a_caller_who_hangs_up_frees_the_model(model):
    asked = asyncio.Event()

    class Forever(asyncio.Event):
        async def wait(self):
            asked.set()
            await super().wait()

    model.script("plan", Forever())
    async with (
        roles_served(copydesk_model_slots=1) as url,
        plain_client(f"{url}/planner") as client,
    ):
        first = asyncio.create_task(send(client, "Harbour pilots"))
        await asked.wait()
        first.cancel()

        second = await send(client, "Harbour dues")

    assert second.task.status.state == a2a.TaskState.TASK_STATE_COMPLETED
