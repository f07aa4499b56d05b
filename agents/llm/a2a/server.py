"""A role as an ADK agent that others call: one text in, one text out."""

import logging
from collections.abc import AsyncGenerator
from typing import Any

import yaml
from google.adk.agents import BaseAgent, InvocationContext
from google.adk.events import Event
from google.genai import types
from pydantic import ValidationError

from agents.editorial.model.brief import Brief
from agents.editorial.model.formats import Format
from agents.editorial.model.research import Topic
from agents.editorial.model.value import Value
from agents.errors import Setback
from agents.llm.a2a.client import Failure, Order
from agents.llm.job import Job, Role
from agents.llm.jobs.parts import Part
from agents.llm.jobs.planner.plan import PLAN, PlanInput
from agents.llm.jobs.registry import JOBS
from agents.llm.jobs.researcher.research import RESEARCH, ResearchInput
from agents.llm.jobs.reviewer.review import REVIEW, ReviewInput
from agents.llm.jobs.writer.write import WRITE, FirstDraft, WriteInput
from agents.llm.models import Models
from agents.llm.transport import Busy, JobAttempt
from agents.messages import DEFAULT_LANGUAGE, say

log = logging.getLogger(__name__)


class BadOrderError(Exception):
    """The caller's mistake. The message tells them what it is."""


def jobs_of(role: Role) -> dict[str, Job[Any, Any]]:
    return {job.name: job for job in JOBS if job.role == role}


class ServedRole(BaseAgent):
    role: Role
    models: Models
    format: Format
    """The format for callers who send plain text, and so name none."""

    async def _run_async_impl(self, ctx: InvocationContext) -> AsyncGenerator[Event, None]:
        parts = ctx.user_content.parts if ctx.user_content else None
        event = Event(author=self.name, invocation_id=ctx.invocation_id)
        try:
            answer = await self._answer("\n".join(part.text for part in parts or () if part.text))
            event.content = types.Content(role="model", parts=[types.Part(text=answer)])
        except BadOrderError as mistake:
            event.error_code, event.error_message = "bad_order", str(mistake)
        except Setback as failure:
            failure.log(log)
            event.error_code = failure.reason
            event.error_message = say(DEFAULT_LANGUAGE, f"failure.{failure.reason}")
        yield event

    async def _answer(self, text: str) -> str:
        if not text.strip():
            raise BadOrderError(say(DEFAULT_LANGUAGE, "a2a.empty"))
        if not text.lstrip().startswith("{"):
            return _readable(await self.models.run(*self._main_job(text)))
        order, job, given = self._read(text)
        answer = await (
            self._once(order, job, given) if order.once else self.models.run(job, given)
        )
        return answer.model_dump_json()

    async def _once(self, order: Order, job: Job[Any, Any], given: Value) -> Value:
        try:
            return await self.models.attempt(JobAttempt(job, given, order.repair))
        except Busy as busy:
            log.warning("The model is busy or out of reach: %r", busy.__cause__)
            return Failure(failure="unavailable", retry_after=busy.retry_after)
        except Setback as failure:
            failure.log(log)
            return Failure(failure=failure.reason)

    def _read(self, text: str) -> tuple[Order, Job[Any, Any], Value]:
        known = jobs_of(self.role)
        try:
            order = Order.model_validate_json(text)
            if job := known.get(order.job):
                return order, job, job.takes.model_validate(order.given)
        except ValidationError as error:
            problem = error.json(include_input=False, include_url=False)
            raise BadOrderError(say(DEFAULT_LANGUAGE, "a2a.bad_order", problem=problem)) from None
        raise BadOrderError(
            say(DEFAULT_LANGUAGE, "a2a.unknown_job", role=self.role, known=", ".join(known))
        )

    def _main_job(self, text: str) -> tuple[Job[Any, Any], Value]:
        brief = Brief(subject=text)
        match self.role:
            case Role.PLANNER:
                return PLAN, PlanInput(brief=brief, current_topics={}, notes=(), earlier=())
            case Role.RESEARCHER:
                topic = Topic(title=text, query=text, angle=text)
                return RESEARCH, ResearchInput(subject=text, topic=topic, passages=None)
            case Role.WRITER:
                unresearched = self.format.model_copy(update={"research": False})
                return WRITE, WriteInput(
                    format=unresearched, brief=brief, wishes=(), research=(), material=()
                )
        sections = Part.all_of(text)
        return REVIEW, ReviewInput(
            format=self.format,
            subject=text.strip().partition("\n")[0].lstrip("# "),
            wishes=(),
            sections=sections,
            under_review=tuple(part.section for part in sections),
        )


def _readable(answer: Value) -> str:
    if isinstance(answer, FirstDraft):
        return answer.markdown
    return yaml.safe_dump(answer.model_dump(mode="json"), allow_unicode=True, sort_keys=False)
