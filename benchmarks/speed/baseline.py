"""The bot that a team would assemble from ADK alone. It does no search and checks nothing."""

import asyncio
import os
from collections.abc import Sequence

from google.adk.agents import LlmAgent, SequentialAgent
from google.adk.events import Event
from google.adk.integrations.redis import RedisSessionService
from google.adk.integrations.slack import SlackRunner
from google.adk.runners import Runner
from google.adk.sessions import Session
from redis.asyncio import Redis
from slack_bolt.async_app import AsyncApp
from slack_sdk.web.async_client import AsyncWebClient

APP = "baseline"
PROMPTS = {
    "router": "You run an editorial desk in Slack. Transfer a new subject to research. Transfer an"
    " approval of the research, or a note on the draft, to drafting. Answer questions yourself.",
    "topics": "List five topics that an article on the subject should cover, each with its angle.",
    "report": "Write a research report on each of the topics, and ask whether to go ahead.",
    "writer": "Write the article from the report. If there are notes on a draft, apply them.",
    "reviewer": "Review the newest draft: what works, and what to fix. Ask whether to approve it.",
}


def router() -> LlmAgent:
    def role(name: str, **options) -> LlmAgent:
        return LlmAgent(name=name, model="gemini-3.8-flash", instruction=PROMPTS[name], **options)

    research = SequentialAgent(
        name="research",
        description="Lists topics and reports on them.",
        sub_agents=[role("topics"), role("report")],
    )
    drafting = SequentialAgent(
        name="drafting",
        description="Writes or revises the article, and reviews it.",
        sub_agents=[role("writer"), role("reviewer")],
    )
    return role("router", sub_agents=[research, drafting])


async def add_history(
    sessions: RedisSessionService, session: Session, events: Sequence[Event]
) -> None:
    """In one write. Each append rewrites the whole session, so one by one would take minutes."""
    session.events += events
    key = sessions._session_key(session.app_name, session.user_id, session.id)
    await sessions._get_redis().set(key, session.model_dump_json())
    stored = await sessions.get_session(
        app_name=session.app_name, user_id=session.user_id, session_id=session.id
    )
    if len(stored.events) < len(events):
        raise RuntimeError("ADK's session service did not store the history.")


async def serve() -> None:
    sessions = RedisSessionService(redis_client=Redis.from_url(os.environ["REDIS_URL"]))
    runner = Runner(
        app_name=APP, agent=router(), session_service=sessions, auto_create_session=True
    )
    client = AsyncWebClient(os.environ["SLACK_BOT_TOKEN"], base_url=os.environ["SLACK_API_URL"])
    await SlackRunner(runner, AsyncApp(client=client)).start(os.environ["SLACK_APP_TOKEN"])


if __name__ == "__main__":
    asyncio.run(serve())
