"""The HTTP side of the Web API: arguments, tokens, injected faults and file transfer."""

import json
import time
from dataclasses import dataclass, field

from aiohttp import web

from bot.sandbox.slack.faults import LOST_RESPONSE, RATE_LIMITED, Faults
from bot.sandbox.slack.limits import Refusal
from bot.sandbox.slack.methods import Methods
from bot.sandbox.slack.workspace import Json, Workspace

BOT_TOKEN = "xoxb-stand-in"
APP_TOKEN = "xapp-stand-in"

_JSON_ARGUMENTS = {"blocks", "files", "metadata", "view"}
_FLAGS = {
    "exclude_archived",
    "include_all_metadata",
    "include_locale",
    "inclusive",
    "unfurl_links",
    "unfurl_media",
}


@dataclass(frozen=True)
class ApiCall:
    method: str
    args: Json
    answer: Json
    at: float
    """When the call was answered, on the monotonic clock."""

    @property
    def error(self) -> str | None:
        return self.answer.get("error")


@dataclass(frozen=True)
class WebApi:
    workspace: Workspace
    methods: Methods
    faults: Faults
    calls: list[ApiCall] = field(default_factory=list)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.route("*", "/api/{method}", self._call),
            web.post("/upload/{file}", self._upload),
            web.get("/files/{file}", self._download),
            web.post("/respond/{key}", self._respond),
        ]

    async def _call(self, request: web.Request) -> web.Response:
        method, args = request.match_info["method"], await _arguments(request)
        await self.faults.wait_if_held(method, args)
        if self.faults.down:
            self._record(method, args, Refusal("service_unavailable").answer)
            raise web.HTTPServiceUnavailable
        fault = self.faults.take(method)
        headers = {"x-oauth-scopes": ",".join(sorted(self.methods.scopes))}
        try:
            self._check_token(request, APP_TOKEN if method.startswith("apps.") else BOT_TOKEN)
            if fault and fault != LOST_RESPONSE:
                wait = self.faults.retry_after
                raise Refusal(fault)
            if wait := self.faults.seconds_to_wait(method, args.get("channel", "")):
                raise Refusal(RATE_LIMITED)
            answer = self.methods.call(method, args)
        except Refusal as refusal:
            answer = refusal.answer
        self._record(method, args, answer)
        if fault == LOST_RESPONSE and request.transport:
            request.transport.abort()
        if answer.get("error") == RATE_LIMITED:
            return web.json_response(answer, status=429, headers={"Retry-After": str(wait)})
        return web.json_response(answer, headers=headers)

    async def _upload(self, request: web.Request) -> web.Response:
        if self.faults.down:
            raise web.HTTPServiceUnavailable
        file = self.workspace.files.get(request.match_info["file"])
        if not file or file.content is not None:
            raise web.HTTPNotFound
        file.content = await request.read()
        return web.Response(text=f"OK - {len(file.content)}")

    async def _download(self, request: web.Request) -> web.Response:
        if self.faults.down:
            raise web.HTTPServiceUnavailable
        allowed = "files:read" in self.methods.scopes and not self.faults.token_revoked
        if not allowed or _token(request) != BOT_TOKEN:
            return web.Response(text="<html><h1>Sign in</h1></html>", content_type="text/html")
        if file := self.workspace.files.get(request.match_info["file"]):
            kind = "text/html" if file.is_canvas else None
            return web.Response(body=file.content, content_type=kind)
        raise web.HTTPNotFound

    async def _respond(self, request: web.Request) -> web.Response:
        if self.faults.down:
            raise web.HTTPServiceUnavailable
        args = await _arguments(request)
        try:
            answer = self.methods.respond(request.match_info["key"], args)
        except Refusal as refusal:
            answer = refusal.answer
        self._record("response_url", args, answer)
        return web.json_response(answer, status=200 if answer["ok"] else 404)

    def _check_token(self, request: web.Request, expected: str) -> None:
        token = _token(request)
        if not token:
            raise Refusal("not_authed")
        if token != expected:
            known = token in (BOT_TOKEN, APP_TOKEN)
            raise Refusal("not_allowed_token_type" if known else "invalid_auth")
        if token == BOT_TOKEN and self.faults.token_revoked:
            raise Refusal("token_revoked")

    def _record(self, method: str, args: Json, answer: Json) -> None:
        self.calls.append(ApiCall(method, args, answer, time.monotonic()))
        self.workspace.changed()


def _token(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


async def _arguments(request: web.Request) -> Json:
    is_json = request.content_type == "application/json" and request.can_read_body
    args: Json = {**request.query, **(await request.json() if is_json else await request.post())}
    for name, value in args.items():
        if name in _FLAGS:
            args[name] = str(value).lower() in ("1", "true")
        elif name in _JSON_ARGUMENTS and isinstance(value, str):
            try:
                args[name] = json.loads(value)
            except ValueError:
                raise web.HTTPBadRequest(text=f"{name} is not JSON") from None
    return args
