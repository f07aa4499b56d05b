"""Which model plays each role, and where."""

import os

import pytest

from agents.errors import SetupError
from agents.llm.job import Role
from agents.settings import FlowSettings
from bot.sandbox.search import SAMPLE_PAGES
from tests.agents.conversation import TOPIC

OURS, THEIRS = "http://127.0.0.1:1", "http://127.0.0.1:2/agent"


async def test_a_team_on_its_own_server_needs_no_google_key(model, open_thread, monkeypatch):
    monkeypatch.delenv("GOOGLE_API_KEY")
    thread = await open_thread(
        copydesk_library=SAMPLE_PAGES,
        copydesk_model="openai/own/small",
        copydesk_planner_model="OpenAI/large",
        openai_base_url=os.environ["GOOGLE_GEMINI_BASE_URL"] + "/v1",
    )

    await thread.mention(TOPIC)

    assert {call.job: call.model for call in model.calls} == {
        "route": "own/small",
        "bounds": "own/small",
        "brief": "own/small",
        "plan": "large",
        "research": "own/small",
    }


async def test_only_roles_that_run_here_need_a_key(open_models, monkeypatch):
    monkeypatch.delenv("GOOGLE_API_KEY")

    with pytest.raises(SetupError, match=r"these roles use Gemini: router\."):
        open_models(copydesk_a2a_url=OURS)
    open_models(copydesk_a2a_url=OURS, copydesk_router_model="openai/small", openai_base_url=OURS)


@pytest.mark.parametrize(
    ("roles", "remote"),
    [
        ("", {r: f"{OURS}/{r}" for r in ("planner", "researcher", "writer", "reviewer")}),
        (f"writer,reviewer={THEIRS}", {"writer": f"{OURS}/writer"}),
        (f"reviewer, writer={THEIRS}", {"writer": THEIRS, "reviewer": f"{OURS}/reviewer"}),
    ],
)
def test_the_list_of_roles_says_which_run_elsewhere(roles, remote):
    settings = FlowSettings.load(copydesk_a2a_url=OURS, copydesk_a2a_roles=roles)

    assert {role: settings.address_for(role) for role in Role} == dict.fromkeys(Role) | remote


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("COPYDESK_MODEL", "openai/small", "OPENAI_BASE_URL is not set"),
        ("COPYDESK_ROUTER_MODEL", "openai/small", "OPENAI_BASE_URL is not set"),
        ("COPYDESK_WRITER_MODEL", "openai/", "COPYDESK_WRITER_MODEL is wrong"),
        ("OPENAI_BASE_URL", "localhost:8080/v1", "OPENAI_BASE_URL is wrong"),
        ("GOOGLE_GEMINI_BASE_URL", "127.0.0.1:8080", "GOOGLE_GEMINI_BASE_URL is wrong"),
        ("COPYDESK_A2A_URL", "localhost:8001", "COPYDESK_A2A_URL is wrong"),
        ("COPYDESK_A2A_TOKEN", "secret\n", "COPYDESK_A2A_TOKEN is wrong"),
        ("COPYDESK_A2A_ROLES", "writer", "COPYDESK_A2A_URL is not set"),
        ("COPYDESK_A2A_ROLES", "router", "are planner, researcher, writer, reviewer"),
        ("COPYDESK_A2A_ROLES", "reviewer=http://me:secret@127.0.0.1", "no login"),
        ("COPYDESK_A2A_ROLES", f"writer={OURS},writer={THEIRS}", "two places"),
        ("COPYDESK_A2A_OUTSIDE_TOKENS", f"{THEIRS}=secret", "as it is in COPYDESK_A2A_ROLES"),
    ],
)
def test_a_bad_setting_is_named_and_not_shown(name, value, message, monkeypatch):
    monkeypatch.setenv(name, value)

    with pytest.raises(SetupError, match=message) as error:
        FlowSettings.load()

    assert "secret" not in str(error.value).replace("The secret that", "")
