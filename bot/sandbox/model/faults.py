"""How providers fail, and the requests that they refuse."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from aiohttp import web

_RPC = "type.googleapis.com/google.rpc."
_REFUSED_KEYWORDS = {"default", "maxItems", "minimum", "maximum", "minLength", "maxLength"}
"""Azure refuses the first in a strict schema, and Claude the others."""


@dataclass(frozen=True)
class Fault:
    """An HTTP error, or an answer that ends for a reason other than STOP."""

    status: int = 200
    finish_reason: str | None = "STOP"
    retry_delay: float | None = None
    message: str = "The stand-in was told to fail."
    quota: str = ""
    """Gemini's `quotaId`."""
    code: str = ""
    """OpenAI's name for the error."""
    late_status: int = 0
    """The status of an error that comes in the body of a 200, or at the end of its stream."""

    @property
    def late_error(self) -> dict[str, Any]:
        error = {"code": self.late_status, "message": self.message}
        return {"error": error} if self.late_status else {}

    def refusal(self) -> web.HTTPError:
        details: list[dict[str, Any]] = []
        headers = {}
        if self.quota:
            details.append(
                {"@type": f"{_RPC}QuotaFailure", "violations": [{"quotaId": self.quota}]}
            )
        if self.retry_delay is not None:
            details.append({"@type": f"{_RPC}RetryInfo", "retryDelay": f"{self.retry_delay}s"})
            headers["Retry-After"] = f"{self.retry_delay:g}"
        error = {"code": self.code or self.status, "message": self.message, "details": details}
        refusal = web.HTTPBadRequest(
            text=json.dumps({"error": error}), content_type="application/json", headers=headers
        )
        refusal.set_status(self.status)
        return refusal


@dataclass(frozen=True)
class ChatServer:
    """A server with OpenAI's API. It always refuses what Groq, Claude or Azure would."""

    context: int = 10**6
    cuts: bool = False
    """Whether a prompt beyond the context is cut, as by Ollama, or refused, as by vLLM."""
    reasons: bool = False
    """OpenAI's and Azure's reasoning models take only `max_completion_tokens`."""
    reports: Callable[[dict[str, int]], object] = lambda usage: usage

    def tokens_read(self, body: dict[str, Any], sent: int) -> int:
        """How much of a prompt reaches the model. Raises if the request is refused."""
        if body.get("tool_choice", "none") is None:
            raise _bad("tool_choice must be none, auto or required.")
        _check_strict(body["response_format"]["json_schema"]["schema"])
        if self.reasons and "max_tokens" in body:
            raise _bad("'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
        if self.cuts:
            return sent if sent <= self.context else self.context // 2 + 2
        if sent + body.get("max_tokens", 1) > self.context:
            raise _bad(f"This model's maximum context length is {self.context} tokens.")
        return sent


def check_thinking(model: str, config: dict[str, Any]) -> None:
    """Gemini 2 takes no thinking level, and 3.8 Flash all but the lowest."""
    thinking = config.get("thinkingConfig", {})
    level = thinking.get("thinkingLevel") or thinking.get("thinking_level")
    if level and (model.startswith("gemini-2") or level.upper() == "MINIMAL"):
        raise _bad("Thinking level is not supported for this model.")


def _check_strict(schema: dict[str, Any]) -> None:
    fields = schema.get("properties", {})
    if refused := _REFUSED_KEYWORDS & schema.keys():
        raise _bad(f"Invalid schema: {min(refused)} is not permitted.")
    if "$ref" in schema and len(schema) > 1:
        raise _bad("Invalid schema: $ref must stand alone.")
    closed = schema.get("additionalProperties") is False
    if schema.get("type") == "object" and not (closed and {*schema["required"]} == {*fields}):
        raise _bad("Invalid schema: an object must require every field, and allow no other.")
    inner = [*fields.values(), *schema.get("$defs", {}).values(), *schema.get("anyOf", ())]
    for each in filter(None, [*inner, schema.get("items")]):
        _check_strict(each)


def _bad(message: str) -> web.HTTPError:
    return Fault(400, message=message).refusal()
