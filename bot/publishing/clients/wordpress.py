"""The few calls that a publication takes in WordPress's REST API."""

import hashlib
import mimetypes
import re
from datetime import datetime
from html import unescape
from pathlib import PurePosixPath
from typing import Any, TypeVar

import httpx
from pydantic import AliasPath, Field, TypeAdapter, ValidationError

from agents.editorial.document.images import images_in
from agents.editorial.export.prepared import PreparedEdition
from agents.editorial.export.wordpress import as_field
from agents.editorial.model.details import Image, image_name
from agents.editorial.model.value import Value, fingerprint
from bot.publishing.clients.http import cause_of, send
from bot.publishing.destination import Announce, Refusal

T = TypeVar("T")


class User(Value):
    id: int
    name: str
    slug: str
    capabilities: dict[str, Any] = {}

    def may(self, capability: str) -> bool:
        return bool(self.capabilities.get(capability))


class Media(Value):
    id: int
    source_url: str
    alt_text: str
    post: int | None


class Post(Value):
    id: int
    link: str
    status: str
    date_gmt: datetime | None
    author: int = 0
    tags: list[int] = []
    guid: str = Field(validation_alias=AliasPath("guid", "raw"))
    title: str = Field(validation_alias=AliasPath("title", "raw"))
    content: str = Field(validation_alias=AliasPath("content", "raw"))

    def stamp(self, key: str) -> re.Match[str] | None:
        """The version and hash in the class that marks the post as this piece's."""
        stamp = rf"copydesk-{re.escape(key)}-v(?P<version>\d+)-(?P<hash>\w+)"
        return re.search(rf'<\w+ [^<>]*class="[^"]*{stamp}', self.content)


class Site:
    """One WordPress site. Each call raises `Refusal` if it fails."""

    def __init__(self, http: httpx.AsyncClient, home: str) -> None:
        self._http, self._home = http, home

    async def me(self) -> User:
        return await self.call(User, "GET", "users/me")

    async def first_post(self, key: str) -> Post | None:
        query = {"search": f"copydesk-{key}-", "status": "any,trash", "orderby": "id"}
        found = await self.call(list[Post], "GET", "posts", order="asc", **query)
        return next((post for post in found if post.stamp(key)), None)

    async def refuse_if_taken(self, slug: str, ours: Post | None, key: str) -> None:
        query = {"slug": slug, "status": "any", "context": "embed", "_fields": "id,link"}
        for other in await self.call(list[dict[str, Any]], "GET", "posts", **query):
            # An earlier try's post may have been stored since it was looked for.
            ours = ours or await self.first_post(key)
            if not ours or other["id"] != ours.id:
                raise Refusal("taken", other["link"])

    async def author_named(self, name: str, me: User) -> User | None:
        """The one user of that name, among those to whom this account may give a post."""
        users = [me]
        if me.may("edit_others_posts"):
            query = {"search": name, "who": "authors", "context": "embed", "per_page": "100"}
            users = await self.call(list[User], "GET", "users", **query)
        named = [it for it in users if name.casefold() in (unescape(it.name).casefold(), it.slug)]
        return named[0] if len(named) == 1 else None

    async def tag(self, name: str) -> int:
        response = await self._send("POST", "tags", {"name": name}, {})
        if response.status_code == 400 and b"term_exists" in response.content:
            return int(response.json()["data"]["term_id"])
        return int(_read(dict[str, Any], response)["id"])

    async def upload(self, image: Image, key: str, announce: Announce) -> Media:
        """The image in the media library. Its slug stands for the piece and the picture."""
        hash_ = fingerprint(key, hashlib.sha256(image.content).hexdigest(), length=16)
        if found := await self.call(list[Media], "GET", "media", slug=f"image-{hash_}"):
            return found[0]
        stem = re.sub("[^a-z0-9]+", "-", PurePosixPath(image.name).stem.lower())
        name = f"{stem}-{hash_}{mimetypes.guess_extension(image.media_type) or ''}".lstrip("-")
        file = image.model_copy(update={"name": name})
        await announce(f"image {hash_}")
        return await self.call(Media, "POST", "media", file, slug=f"image-{hash_}")

    async def attach(self, media: dict[str, Media], post: Post, text: PreparedEdition) -> None:
        """Gives images their alt text and post. Those of a draft are then not listed in public."""
        for span in images_in(text.body):
            image, alt = media.get(image_name(span.target)), as_field(span.alt)
            if image and (image.alt_text, image.post) != (alt, post.id):
                fields = {"alt_text": alt, "post": post.id}
                await self.call(Media, "POST", f"media/{image.id}", fields)

    async def call(
        self, kind: type[T], method: str, route: str, body: object = None, **query: str
    ) -> T:
        return _read(kind, await self._send(method, route, body, query))

    async def _send(
        self, method: str, route: str, body: object, query: dict[str, str]
    ) -> httpx.Response:
        # Unlike /wp-json/, this works whatever the site's permalinks are.
        params = {"rest_route": f"/wp/v2/{route}", "context": "edit", **query}
        content: dict[str, Any] = {"json": body}
        if isinstance(body, Image):
            content = {"files": {"file": (body.name, body.content, body.media_type)}}
        return await send(self._http, method, self._home, params=params, **content)


def _read(kind: type[T], response: httpx.Response) -> T:
    status = response.status_code
    if not response.is_success:
        try:
            message = str(response.json()["message"])
        except (ValueError, LookupError, TypeError):
            message = f"HTTP {status}"
        raise Refusal(cause_of(response), unescape(re.sub("<[^>]*>", "", message)))
    try:
        return TypeAdapter(kind).validate_json(response.content.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError:
        answer = f"HTTP {status}, {response.headers.get('content-type')}"
        raise Refusal("not_found", answer) from None
