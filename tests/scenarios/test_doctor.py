"""`copydesk doctor`, against the stand-ins."""

import pytest

from bot.commands.doctor import flow
from bot.sandbox.model import ChatServer, Fault
from bot.sandbox.serving import serving
from tests.agents.llm.roles import TOKEN, roles_served
from tests.scenarios.commands import copydesk


@pytest.fixture
async def roles(environment, monkeypatch):
    for name in ("GOOGLE_API_KEY", "GOOGLE_GEMINI_BASE_URL"):
        monkeypatch.setenv(name, environment[name])
    async with roles_served() as url:
        environment.update(
            COPYDESK_A2A_URL=url, COPYDESK_A2A_TOKEN=TOKEN, COPYDESK_A2A_ROLES="writer"
        )
        yield url


def lines(said, level):
    return [
        line.removeprefix(level).strip() for line in said.splitlines() if line.startswith(level)
    ]


async def test_a_sound_set_up_passes_every_check(slack, environment, search, roles, model):
    settings = environment | slack.environment(socket_mode=True) | {"REDIS_URL": None}

    status, said = await copydesk(settings, "doctor")

    assert status == 0, said
    assert {line.partition(":")[0] for line in lines(said, "ok")} == {
        *("Slack", "Socket Mode", "Redis", "Model", "Search", "Library"),
        *("Formats", "Remote roles", "Destinations", "Settings"),
    }
    assert (len(model.calls), len(search.queries), list(slack.delivery.sockets)) == (2, 1, [])


async def test_scopes_that_only_group_messages_need_are_named_and_no_problem(slack, environment):
    slack.methods.scopes = set(slack.methods.scopes) - {"mpim:history", "mpim:read"}

    status, said = await copydesk(environment | {"REDIS_URL": None}, "doctor")

    assert status == 0, said
    assert "lacks mpim:history, mpim:read" in said


async def test_each_problem_comes_with_its_fix_and_no_secret(
    slack, environment, search, roles, model, redis
):
    slack.methods.scopes = set(slack.methods.scopes) - {"files:write"}
    model.script("brief", Fault(403, message="planted-model-key is wrong"), times=2)
    wrong = {
        "PORT": "many",
        "SLACK_APP_TOKEN": "xapp-planted",
        "GOOGLE_API_KEY": "planted-model-key",
        "TAVILY_API_KEY": "planted-search-key",
        "COPYDESK_A2A_TOKEN": "planted-roles-token",
        "COPYDESK_FORMAT": "sonnet",
        "COPYDESK_FIX_ROUNDS": "99",
    }
    await redis.config_set("maxmemory-policy", "allkeys-lru")
    try:
        status, said = await copydesk(environment | wrong, "doctor")
    finally:
        await redis.config_set("maxmemory-policy", "noeviction")

    assert status == 1
    assert "planted" not in said
    for fix in (
        "lacks files:write",
        "rejected SLACK_APP_TOKEN",
        "Set it to noeviction",
        "Set `appendonly yes`",
        "Correct GOOGLE_API_KEY",
        "correct TAVILY_API_KEY",
        "'sonnet', which does not exist",
        "refused the token",
        "PORT is wrong",
        "COPYDESK_FIX_ROUNDS is wrong",
    ):
        assert any(fix in line for line in lines(said, "problem")), (fix, said)


async def test_a_spent_quota_a_cut_prompt_and_a_wrong_answer_are_each_named(model, monkeypatch):
    monkeypatch.setenv("GOOGLE_API_KEY", "stand-in")
    monkeypatch.setenv("COPYDESK_WRITER_MODEL", "openai/local")
    model.chat = ChatServer(context=4096, cuts=True)
    model.script("brief", Fault(429, quota="RequestsPerDay-FreeTier"), when='"background":[]')
    model.script("brief", '{"stands_alone": "perhaps"}', when='"background":[]')

    async with serving(model.app) as url:
        monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", url)
        monkeypatch.setenv("OPENAI_BASE_URL", f"{url}/v1")
        found = await flow.models()

    assert [it.level for it in found] == ["problem"] * 3
    for fix in ("turn on billing", "OLLAMA_CONTEXT_LENGTH", "structured output"):
        assert any(fix in it.text for it in found), (fix, found)


async def test_a_silent_model_and_a_missing_token_hide_nothing_else(environment, model):
    release = model.hold("brief", times=2)
    settings = environment | {"SLACK_BOT_TOKEN": None, "SLACK_SIGNING_SECRET": None}

    status, said = await copydesk(settings, "doctor", "--timeout", "0.5")
    release.set()

    assert (status, said.count("SLACK_BOT_TOKEN is not set")) == (1, 1)
    assert "Socket Mode: SLACK_APP_TOKEN is not set" in said
    assert "SLACK_SIGNING_SECRET is not set" in said
    assert "Model: There was no answer in 0.5 s" in said
    assert "Formats: article" in said


async def test_a_redis_that_forbids_config_is_no_problem(environment, redis):
    await redis.execute_command("ACL SETUSER hosted on >hosted-password ~* &* +@all -config")
    url = environment["REDIS_URL"].replace("://", "://hosted:hosted-password@")
    try:
        status, said = await copydesk(environment | {"REDIS_URL": url}, "doctor")
    finally:
        await redis.acl_deluser("hosted")

    assert status == 0, said
    assert "provider's console" in lines(said, "note")[0]


async def test_a_searxng_without_json_is_named_with_its_fix(environment, search):
    search.json_enabled = False
    searxng = {"COPYDESK_SEARCH": "searxng", "SEARXNG_URL": environment["TAVILY_API_URL"]}

    status, said = await copydesk(environment | searxng, "doctor")

    assert status == 1
    assert any("add json to search.formats" in line for line in lines(said, "problem"))
