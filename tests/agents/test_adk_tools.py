"""The flow under ADK's own commands, and the router's eval set."""

import asyncio
import os
import shutil
import sysconfig
from pathlib import Path
from typing import get_args

import pytest
from google.adk.evaluation.eval_config import EvalConfig
from google.adk.evaluation.eval_set import EvalSet
from google.adk.runners import InMemoryRunner
from google.genai import types

import agents
from agents.agent import app
from agents.evals.agent import message_in, root_agent
from agents.llm.jobs.router.route import ROUTE, Routing
from agents.state import Phase
from bot.sandbox.search import SAMPLE_PAGES

PACKAGE = Path(agents.__file__).parent


@pytest.fixture
def cases():
    eval_set = EvalSet.model_validate_json((PACKAGE / "evals/router.evalset.json").read_bytes())
    assert "model-labelled" in eval_set.name
    return {case.eval_id: case for case in eval_set.eval_cases}


async def answer(runner, text, state=None):
    async with runner:
        session = await runner.session_service.create_session(
            app_name=runner.app_name, user_id="editor", state=state
        )
        events = runner.run_async(
            user_id="editor", session_id=session.id, new_message=types.UserContent(text)
        )
        return "".join([event.content.parts[0].text async for event in events if event.content])


async def test_adk_run_takes_an_article_to_sign_off_and_fans_out(model, tmp_path):
    # ADK stores sessions beside the agent, so it is given a copy.
    shutil.copytree(PACKAGE, tmp_path / "agents", ignore=shutil.ignore_patterns(".adk"))
    before = set(tmp_path.rglob("*"))
    typed = [
        "How do small harbours schedule pilots?",
        "yes",
        "approve",
        "/fanout compare pilot charges and pilot training",
        "exit",
    ]
    settings = {"COPYDESK_SEARCH": "none", "COPYDESK_LIBRARY": str(SAMPLE_PAGES)}
    adk = await asyncio.create_subprocess_exec(
        *(Path(sysconfig.get_path("scripts"), "adk"), "run", "agents"),
        cwd=tmp_path,
        env={**os.environ, **settings, "HOME": str(tmp_path / ".adk")},
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    printed = (await adk.communicate("\n".join(typed).encode()))[0].decode()

    assert adk.returncode == 0, printed
    _, research, draft, signoff, fanout, farewell = printed.split("[user]: ")
    assert "Shall I write" in research
    assert "Draft v1" in draft
    assert "Review of v1" in draft
    assert "v1 approved by" in signoff
    assert "charge" in fanout.lower()
    assert len(model.calls_to("aggregate")) == 1
    assert farewell == ""

    left = {path for path in set(tmp_path.rglob("*")) - before if path.is_file()}
    assert all({".adk", "__pycache__"} & set(path.parts) for path in left)
    [article] = [path for path in left if path.suffix == ".md"]
    assert "pilot" in article.read_text()


async def test_a_missing_setting_is_a_plain_message(model, monkeypatch):
    missing = "GOOGLE_API_KEY"
    monkeypatch.delenv(missing)

    assert (await answer(InMemoryRunner(app=app), "Tides")).startswith(f"{missing} is not set")
    assert model.calls == []


def test_the_eval_set_covers_every_intent_in_both_languages_and_every_phase(cases):
    intents = get_args(Routing.model_fields["intent"].annotation)
    labels, phases = set(), set()
    for name, case in cases.items():
        [turn] = case.conversation
        labels.add((name[:2], turn.final_response.parts[0].text))
        phases.add(message_in(case.session_input.state, turn.user_content).phase)

    assert labels == {(language, intent) for language in ("en", "ja") for intent in intents}
    assert phases == set(Phase)
    config = EvalConfig.model_validate_json((PACKAGE / "evals/test_config.json").read_bytes())
    assert config.criteria == {"response_match_score": 1}


async def test_the_eval_agent_asks_the_real_router(cases, model):
    state = cases["en_yes_to_colleague"].session_input.state

    assert await answer(InMemoryRunner(node=root_agent), "Make it shorter", state) == "revise"

    [call] = model.calls_to(ROUTE.name)
    assert "joining the call" in call.prompt
