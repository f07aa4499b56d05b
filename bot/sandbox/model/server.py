"""Speaks Gemini's and OpenAI's HTTP APIs, at a chosen pace, with the faults that a test scripts."""

import asyncio
import json
import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from aiohttp import web

from agents.editorial.model.value import Value
from agents.llm.jobs.registry import JOBS
from bot.sandbox.model.answers import ANSWERS
from bot.sandbox.model.faults import ChatServer, Fault, check_thinking
from bot.sandbox.model.pace import Pace
from bot.sandbox.serving import only_from_here

CHARACTERS_PER_TOKEN = 4
CHUNK_CHARACTERS = 80
_CHAT_ENDINGS = {"STOP": "stop", "MAX_TOKENS": "length", "SAFETY": "content_filter", None: None}
_JOBS = {job.name: job for job in JOBS}


@dataclass
class Call:
    job: str
    model: str
    given: Any
    prompt: str
    reply: str | None = None
    """Set once the whole reply has been sent."""
    config: dict[str, Any] = field(default_factory=dict)
    """Gemini's `generationConfig`."""
    pace: Pace = field(default_factory=Pace)
    began: float = field(default_factory=time.monotonic)
    seconds: float = 0

    @property
    def usage(self) -> dict[str, int]:
        return _usage(self.prompt, self.reply or "")

    def finish(self, reply: str) -> None:
        self.reply, self.seconds = reply, time.monotonic() - self.began


Reply = Fault | Value | str | asyncio.Event | Callable[[Any, Any], Value]
"""An event holds the usual answer back until it is set. A function is given the job's input
and the usual answer, and returns the answer to send."""


@dataclass
class _Script:
    job: str
    reply: Reply
    times: int
    when: str


@dataclass
class StandInModel:
    pace: Pace = field(default_factory=Pace)
    calls: list[Call] = field(default_factory=list)
    chance: Random = field(default_factory=lambda: Random(0))
    chat: ChatServer = field(default_factory=ChatServer)
    _scripts: list[_Script] = field(default_factory=list)

    @property
    def app(self) -> web.Application:
        app = web.Application(client_max_size=20 * 2**20, middlewares=[only_from_here])
        app.router.add_post("/{version}/models/{model}:{method}", self._generate)
        app.router.add_post("/{version}/publishers/google/models/{model}:{method}", self._generate)
        app.router.add_post("/v1/chat/completions", self._chat)
        return app

    def script(self, job: str, reply: Reply, *, times: int = 1, when: str = "") -> None:
        """Changes the reply to the next calls for a job whose prompt holds the text `when`."""
        self._scripts.append(_Script(job, reply, times, when))

    def hold(self, job: str, *, times: int = 1, when: str = "") -> asyncio.Event:
        release = asyncio.Event()
        self.script(job, release, times=times, when=when)
        return release

    def calls_to(self, job: str) -> list[Call]:
        return [call for call in self.calls if call.job == job]

    def _begin(self, job: str, model: str, given: Any, prompt: str) -> Call:
        call = Call(job, model, given, prompt, pace=self.pace.for_one_call(self.chance))
        self.calls.append(call)
        return call

    async def _generate(self, request: web.Request) -> web.StreamResponse:
        if not request.headers.get("x-goog-api-key"):
            raise Fault(403, message="The request has no API key.").refusal()
        body = await request.json()
        texts = [
            part.get("text", "")
            for content in (body.get("systemInstruction", {}), *body["contents"])
            for part in content.get("parts", ())
        ]
        model, config = request.match_info["model"], body.get("generationConfig", {})
        check_thinking(model, config)
        call, text, fault = await self._answer(model, texts)
        call.config = config
        if len(text) > (room := config.get("maxOutputTokens", len(text)) * CHARACTERS_PER_TOKEN):
            text, fault = text[:room], replace(fault, finish_reason="MAX_TOKENS")
        ending = {"usageMetadata": _usage(call.prompt, text), "finishReason": fault.finish_reason}
        if request.match_info["method"] == "streamGenerateContent":
            response = await self._stream(request, text, ending, call.pace, fault)
        else:
            await asyncio.sleep(call.pace.to_write(text))
            response = web.json_response(fault.late_error or _response(text, ending))
        call.finish(text)
        return response

    async def _chat(self, request: web.Request) -> web.Response:
        body = await request.json()
        instruction, question, *rest = (message["content"] for message in body["messages"])
        texts = [instruction, *question.split("\n"), *rest]
        read = self.chat.tokens_read(body, len("\n".join(texts).encode()) // CHARACTERS_PER_TOKEN)
        call, text, fault = await self._answer(body["model"], texts)
        await asyncio.sleep(call.pace.to_write(text))
        choice = {
            "index": 0,
            "message": {"role": "assistant", "content": text},
            "finish_reason": _CHAT_ENDINGS.get(fault.finish_reason, "error"),
        }
        wrote = len(text) // CHARACTERS_PER_TOKEN
        usage = {"prompt_tokens": read, "completion_tokens": wrote, "total_tokens": read + wrote}
        answer = {"model": call.model, "choices": [choice], "usage": self.chat.reports(usage)}
        call.finish(text)
        return web.json_response(fault.late_error or answer)

    async def _answer(self, model: str, texts: list[str]) -> tuple[Call, str, Fault]:
        """Records the call, and returns it with its reply once the first token is due."""
        named = re.match(r"# Job: (\w+)", texts[0])
        if not named or named[1] not in _JOBS:
            raise Fault(400, message="The stand-in knows only Copydesk's own jobs.").refusal()
        given = _JOBS[named[1]].takes.model_validate_json(texts[1])
        call = self._begin(named[1], model, given, "\n".join(texts))
        text, fault = await self._reply(call)
        if fault.status != 200:
            raise fault.refusal()
        await asyncio.sleep(call.pace.to_read(call.prompt))
        return call, text, fault

    async def _reply(self, call: Call) -> tuple[str, Fault]:
        reply: Reply | None = None
        for script in self._scripts:
            if script.times and script.job == call.job and script.when in call.prompt:
                script.times -= 1
                reply = script.reply
                break
        usual = ANSWERS[call.job](call.given)
        match reply:
            case Fault():
                return usual.model_dump_json(exclude_defaults=True), reply
            case str():
                return reply, Fault()
            case asyncio.Event():
                await reply.wait()
            case Value():
                usual = reply
            case _ if callable(reply):
                usual = reply(call.given, usual)
        return usual.model_dump_json(exclude_defaults=True), Fault()

    async def _stream(
        self, request: web.Request, text: str, ending: dict[str, Any], pace: Pace, fault: Fault
    ) -> web.StreamResponse:
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        clock = asyncio.get_running_loop().time
        began = clock()
        for start in range(0, len(text) or 1, CHUNK_CHARACTERS):
            end = min(start + CHUNK_CHARACTERS, len(text))
            await asyncio.sleep(began + pace.per_character_written * end - clock())
            chunk = _response(text[start:end], ending if end == len(text) else {})
            with suppress(ConnectionResetError):  # The caller has hung up.
                if fault.late_error and end == len(text):
                    await response.write(json.dumps(fault.late_error).encode() + b"\n")
                    break
                await response.write(f"data: {json.dumps(chunk)}\r\n\r\n".encode())
        return response


def _usage(prompt: str, text: str) -> dict[str, int]:
    read, written = len(prompt) // CHARACTERS_PER_TOKEN, len(text) // CHARACTERS_PER_TOKEN
    return {
        "promptTokenCount": read,
        "candidatesTokenCount": written,
        "totalTokenCount": read + written,
    }


def _response(text: str, ending: dict[str, Any]) -> dict[str, Any]:
    content = {"role": "model", "parts": [{"text": text}]}
    return {
        "candidates": [{"content": content, "finishReason": ending.get("finishReason")}],
        "usageMetadata": ending.get("usageMetadata"),
        "modelVersion": "stand-in",
    }
