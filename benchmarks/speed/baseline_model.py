"""The stand-in model's answers to the baseline, at the lengths of a published run of its flow."""

import asyncio
import json

from aiohttp import web

from benchmarks.speed.baseline import PROMPTS
from bot.sandbox.model import StandInModel

LENGTHS = {"topics": 1700, "report": 5700, "writer": 3000, "reviewer": 2400, "router": 250}
"""The router writes only when it answers a question."""


def prose(role: str) -> str:
    sentence = f"These words stand in for the {role}. "
    return (sentence * LENGTHS[role])[: LENGTHS[role] - 1] + "."


class BaselineModel(StandInModel):
    async def _generate(self, request: web.Request) -> web.Response:
        body = await request.json()
        # Tool declarations are left out of the prompt, as Copydesk's answer schemas are.
        texts = [
            part.get("text") or json.dumps(part)
            for content in (body["systemInstruction"], *body["contents"])
            for part in content["parts"]
        ]
        role = next(role for role, prompt in PROMPTS.items() if prompt in texts[0])
        call = self._begin(role, request.match_info["model"], None, "\n".join(texts))
        part = _route(texts[-1]) if role == "router" else {"text": prose(role)}
        written = part.get("text") or json.dumps(part["functionCall"])
        await asyncio.sleep(call.pace.to_read(call.prompt) + call.pace.to_write(written))
        call.finish(written)
        answer = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
        return web.json_response({"candidates": [answer], "usageMetadata": call.usage})


def _route(message: str) -> dict:
    if message.startswith("<@"):
        sequence = "research"
    elif message.endswith("?"):
        return {"text": prose("router")}
    else:
        sequence = "drafting"
    return {"functionCall": {"name": "transfer_to_agent", "args": {"agent_name": sequence}}}
