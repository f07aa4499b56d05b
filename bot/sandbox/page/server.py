"""Serves the page, and does in the stand-in Slack what a visitor does on it."""

import asyncio
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NoReturn
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.sandbox.page.screen import screen, seen_by
from bot.sandbox.serving import only_from_here
from bot.sandbox.slack import BOT, StandInSlack, User
from bot.sandbox.slack.delivery import Attempt
from bot.sandbox.slack.workspace import Json

_STATIC = Path(__file__).parent / "static"
_LARGEST_POST = 50 * 2**20
_REDRAW_SECONDS = 0.05
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self';"
    " img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none';"
    " frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class PageServer:
    """The page's routes. `facts` tell the visitor which model writes, and from which sources."""

    def __init__(self, slack: StandInSlack, facts: Json) -> None:
        self._workspace, self._people = slack.workspace, slack.people
        people = [slack.workspace.add_person(name) for name in ("Editor", "Colleague")]
        slack.workspace.add_channel("editorial", *people)
        for person in people:
            slack.workspace.direct(person)
        self._setup = facts | {"people": [{"id": each.id, "name": each.name} for each in people]}

    @property
    def app(self) -> web.Application:
        app = web.Application(
            client_max_size=_LARGEST_POST, middlewares=[only_from_here, _explain_mistakes]
        )
        app.on_response_prepare.append(_add_headers)
        app.add_routes(
            [
                web.get("/", self._index),
                web.static("/static", _STATIC),
                web.get("/setup", self._describe),
                web.get("/files/{file}", self._download),
                web.get("/as/{user}/screen", self._watch),
                web.post("/as/{user}/{action}", self._act),
            ]
        )
        return app

    async def _index(self, request: web.Request) -> web.FileResponse:
        return web.FileResponse(_STATIC / "index.html")

    async def _describe(self, request: web.Request) -> web.Response:
        return web.json_response(self._setup)

    async def _download(self, request: web.Request) -> web.Response:
        file = self._workspace.files[request.match_info["file"]]
        saved = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"}
        return web.Response(
            body=file.content, content_type="application/octet-stream", headers=saved
        )

    async def _watch(self, request: web.Request) -> NoReturn:
        user, sent = self._user(request), None
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        while True:
            while (now := screen(self._workspace, user)) == sent:
                await self._workspace.next_change()
            sent = now
            await response.write(f"data: {json.dumps(now)}\n\n".encode())
            await asyncio.sleep(_REDRAW_SECONDS)

    async def _act(self, request: web.Request) -> web.Response:
        user, form, attempt = self._user(request), await request.post(), None
        match request.match_info["action"]:
            case "say":
                attempt = await self._say(user, form)
            case "click":
                channel = self._workspace.channels[str(form["channel"])]
                message = {each.ts: each for each in seen_by(user, channel)}[str(form["ts"])]
                attempt = await self._people.click(user, message, str(form["action"]))
            case "click_on_home":
                attempt = await self._people.click_on_home(user, str(form["value"]))
            case "submit":
                attempt = await self._people.submit(user, *map(_typed, form.values()))
                if errors := (attempt.answer or {}).get("errors"):
                    raise ValueError(" ".join(errors.values()))
            case "cancel":
                self._people.close_modal(user)
            case "home":
                await self._people.open_home(user)
            case _:
                raise web.HTTPNotFound
        if attempt and not attempt.acknowledged:
            raise web.HTTPGatewayTimeout(text="Copydesk did not answer in time. Please try again.")
        return web.Response(status=204)

    async def _say(self, user: User, form: Mapping[str, object]) -> Attempt | None:
        """Posts the message or, if it is a slash command, returns the attempt to deliver it."""
        channel = self._workspace.channels[str(form["channel"])]
        text = _typed(form["text"])
        uploads = (each for each in form.values() if isinstance(each, web.FileField))
        files = {each.filename: each.file.read() for each in uploads}
        if command := re.match(r"(/\w+)(?:\s+|$)", text):
            if command[1] != "/fanout" or form.get("thread"):
                raise ValueError("The one command here is /fanout, and it works outside threads.")
            if files:
                raise ValueError(
                    "A slash command cannot carry files. "
                    "Write “@Copydesk fan out” in place of /fanout, and send it again."
                )
            line = f"{command[1]} {text[command.end() :]}"
            return await self._people.command(user, channel, line)
        where = channel.messages[str(form["thread"])] if form.get("thread") else channel
        for person in (BOT, *channel.members):
            text = re.sub(rf"(?ai)(?<![\w/])@{person.name}\b", person.mention, text)
        await self._people.say(user, where, text, files=files)
        return None

    def _user(self, request: web.Request) -> User:
        return self._workspace.users[request.match_info["user"]]


def _typed(field: object) -> str:
    return str(field).replace("\r\n", "\n")


@web.middleware
async def _explain_mistakes(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except LookupError:
        raise web.HTTPNotFound(text="That is no longer there.") from None
    except ValueError as mistake:
        raise web.HTTPBadRequest(text=str(mistake)) from None


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
