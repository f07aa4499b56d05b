"""A WordPress site, reached through its REST API with an application password.

The post's first block has a class that names the piece and the version, and ends in a hash of the
title and text. So a try that was cut off is found again, and is not taken for somebody's edit.

Missing tags are made, each image goes to the media library once, and a deleted post is made anew.
Publishing the post on the site does not count as an edit.
"""

import hashlib
import mimetypes
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from html import unescape
from itertools import filterfalse
from pathlib import PurePosixPath
from typing import Any, TypeVar

import httpx
from bs4 import BeautifulSoup, Comment, Tag
from pydantic import AliasPath, Field, TypeAdapter, ValidationError

from agents.contract import Publish
from agents.editorial.document.images import images_in
from agents.editorial.export.prepared import PreparedEdition
from agents.editorial.export.wordpress import PostBody, Upload, as_field
from agents.editorial.model.details import Image, image_name
from agents.editorial.model.publication import Publication
from agents.editorial.model.value import Value, fingerprint
from agents.messages import say
from bot.publishing.destination import Cause, Destination, EditedThere, Refusal

T = TypeVar("T")

_CAUSES: dict[int, Cause] = {
    401: "bad_secret",
    403: "not_allowed",
    404: "not_found",
    410: "not_found",
    429: "unreachable",
    502: "unreachable",
    503: "unreachable",
    504: "unreachable",
}
_CLASS_ADDED_ON_SAVING = re.compile("copydesk-|wp-block-|has-fixed-layout")


class _User(Value):
    id: int
    name: str
    slug: str
    capabilities: dict[str, Any] = {}

    def may(self, capability: str) -> bool:
        return bool(self.capabilities.get(capability))


class _Media(Value):
    id: int
    source_url: str
    alt_text: str
    post: int | None


class _Post(Value):
    id: int
    link: str
    status: str
    date_gmt: datetime | None
    tags: list[int] = []
    guid: str = Field(validation_alias=AliasPath("guid", "raw"))
    title: str = Field(validation_alias=AliasPath("title", "raw"))
    content: str = Field(validation_alias=AliasPath("content", "raw"))

    @property
    def text_hash(self) -> str:
        return _text_hash(self.title, self.content)

    def stamp(self, key: str) -> re.Match[str] | None:
        stamp = rf"copydesk-{re.escape(key)}-v(?P<version>\d+)-(?P<hash>\w+)"
        return re.search(rf'<\w+ [^<>]*class="[^"]*{stamp}', self.content)


class _Mark(Value):
    """What we last sent. A field is sent again only once it differs, so changes made there stay."""

    guid: str = ""
    text_hash: str = ""
    fields: dict[str, str | int] = {}
    tags: list[int] = []


class WordPress(Destination):
    KINDS = ("wordpress",)

    user: str

    async def check(self) -> str:
        async with self._site() as site:
            me = await site.me()
        rights = {
            "edit_posts": "write drafts",
            "publish_posts": "go live",
            "upload_files": "add images",
            "edit_others_posts": "name another author",
        }
        if not me.may("edit_posts"):
            raise Refusal("not_allowed", f"{self.user} may not write posts.")
        may = ", ".join(words for right, words in rights.items() if me.may(right))
        may_not = ", ".join(words for right, words in rights.items() if not me.may(right))
        return f"{self.user} may {may}" + (may_not and f"; may not {may_not}")

    async def publish(self, job: Publish) -> Publication:
        prepared = PreparedEdition(job.edition)
        details = prepared.edition.details
        async with self._site() as site:
            me = await site.me()
            post, last = await site.find_post(job)
            if post and not job.overwrites and _is_edited(post, job, last):
                raise EditedThere(self._edit_address(post))
            timing = _timing(job, post)
            fields: dict[str, str | int] = {"excerpt": as_field(details.description)}
            fields |= {"slug": details.slug} if details.slug else {}
            fields |= await site.author_field(details.author, me)
            known = {} if post and _was_cut_off(post, job) else last.fields
            changed = {name: it for name, it in fields.items() if it != known.get(name)}
            if "slug" in changed:
                await site.refuse_if_taken(details.slug, post)
            tags = [await site.tag(name) for name in map(as_field, details.tags) if name]
            theirs = [tag for tag in post.tags if tag not in last.tags] if post else []
            media = {it.name: await site.upload(it, job.key) for it in job.edition.images}
            text = _stamped_text(prepared, media, job.key)
            sent = {**text, **changed, **timing, "tags": [*tags, *theirs]}
            is_new = post is None
            post = await site.call(_Post, "POST", f"posts/{post.id}" if post else "posts", sent)
            if is_new and (first := await site.first_post(job.key)) and first.id < post.id:
                # A worker that was frozen and its successor have each found none, and made one.
                await site.call(dict[str, Any], "DELETE", f"posts/{post.id}", force="true")
                return await self.publish(job)
            await site.attach(media, post, prepared)
        mark = _Mark(guid=post.guid, text_hash=post.text_hash, fields=fields, tags=tags)
        return _publication(job, post, mark)

    def _edit_address(self, post: _Post) -> str:
        trash = f"{self._home}wp-admin/edit.php?post_status=trash"
        return trash if post.status == "trash" else post.link

    @property
    def _home(self) -> str:
        return re.sub(r"(/wp-json|/wp-admin)?/*$", "", str(self.url)) + "/"

    @asynccontextmanager
    async def _site(self) -> AsyncIterator["_Site"]:
        # A proxy could read the password in a plain http request.
        auth, may_use_proxy = (self.user, self.secret), self.url.scheme == "https"
        async with httpx.AsyncClient(auth=auth, timeout=60, trust_env=may_use_proxy) as http:
            yield _Site(http, self._home)


class _Site:
    """The calls that a publication takes. Each raises `Refusal` if it fails."""

    def __init__(self, http: httpx.AsyncClient, home: str) -> None:
        self._http, self._home = http, home

    async def me(self) -> _User:
        return await self.call(_User, "GET", "users/me")

    async def find_post(self, job: Publish) -> tuple[_Post | None, _Mark]:
        """The piece's post, unless it has none or that was deleted, and what we last sent to it."""
        if job.earlier:
            try:
                last = _Mark.model_validate_json(job.earlier.mark)
                post = await self.call(_Post, "GET", f"posts/{int(job.earlier.remote_id)}")
                # If the destination is another site by now, that number is a stranger's post.
                if post.guid == last.guid:
                    return post, last
            except ValidationError:
                pass  # The destination was of another kind.
            except Refusal as refusal:
                if refusal.cause != "not_found":
                    raise
        return await self.first_post(job.key), _Mark()

    async def first_post(self, key: str) -> _Post | None:
        query = {"search": f"copydesk-{key}-", "status": "any,trash", "orderby": "id"}
        found = await self.call(list[_Post], "GET", "posts", order="asc", **query)
        return next((post for post in found if post.stamp(key)), None)

    async def refuse_if_taken(self, slug: str, ours: _Post | None) -> None:
        query = {"slug": slug, "status": "any", "context": "embed", "_fields": "id,link"}
        for other in await self.call(list[dict[str, Any]], "GET", "posts", **query):
            if not ours or other["id"] != ours.id:
                raise Refusal("taken", other["link"])

    async def author_field(self, name: str, me: _User) -> dict[str, str | int]:
        """The one user of that name, or else this account. Empty if it may not choose."""
        if not me.may("edit_others_posts") or not name:
            return {}
        query = {"search": name, "who": "authors", "context": "embed", "per_page": "100"}
        users = await self.call(list[_User], "GET", "users", **query)
        named = [it for it in users if name.casefold() in (unescape(it.name).casefold(), it.slug)]
        return {"author": named[0].id if len(named) == 1 else me.id}

    async def tag(self, name: str) -> int:
        response = await self._send("POST", "tags", {"name": name}, {})
        if response.status_code == 400 and b"term_exists" in response.content:
            return int(response.json()["data"]["term_id"])
        return int(_read(dict[str, Any], response)["id"])

    async def upload(self, image: Image, key: str) -> _Media:
        """The image in the media library. Its slug stands for the piece and the picture."""
        hash_ = fingerprint(key, hashlib.sha256(image.content).hexdigest(), length=16)
        if found := await self.call(list[_Media], "GET", "media", slug=f"image-{hash_}"):
            return found[0]
        stem = re.sub("[^a-z0-9]+", "-", PurePosixPath(image.name).stem.lower())
        name = f"{stem}-{hash_}{mimetypes.guess_extension(image.media_type) or ''}".lstrip("-")
        file = image.model_copy(update={"name": name})
        return await self.call(_Media, "POST", "media", file, slug=f"image-{hash_}")

    async def attach(self, media: dict[str, _Media], post: _Post, text: PreparedEdition) -> None:
        """Gives images their alt text and post. Those of a draft are then not listed in public."""
        for span in images_in(text.body):
            image, alt = media.get(image_name(span.target)), as_field(span.alt)
            if image and (image.alt_text, image.post) != (alt, post.id):
                fields = {"alt_text": alt, "post": post.id}
                await self.call(_Media, "POST", f"media/{image.id}", fields)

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
        try:
            return await self._http.request(method, self._home, params=params, **content)
        except httpx.HTTPError as error:
            raise Refusal("unreachable", str(error) or type(error).__name__) from error


def _read(kind: type[T], response: httpx.Response) -> T:
    status = response.status_code
    if response.is_redirect:
        # It is not followed, since the password and the text are for this address alone.
        moved = response.headers.get("location", "").partition("?")[0]
        raise Refusal("not_found", f"HTTP {status} → {moved}")
    if not response.is_success:
        cause = _CAUSES.get(status, "other")
        try:
            message = str(response.json()["message"])
        except (ValueError, LookupError, TypeError):
            message = f"HTTP {status}"
        raise Refusal(cause, unescape(re.sub("<[^>]*>", "", message)))
    try:
        return TypeAdapter(kind).validate_json(response.content.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError:
        answer = f"HTTP {status}, {response.headers.get('content-type')}"
        raise Refusal("not_found", answer) from None


def _is_edited(post: _Post, job: Publish, last: _Mark) -> bool:
    if post.status == "trash":
        return True
    stamp, text_hash = post.stamp(job.key), post.text_hash
    if stamp and stamp["hash"] == text_hash:
        # It is a text of ours, but someone may have gone back to it on purpose.
        return job.earlier is not None and int(stamp["version"]) < job.earlier.version
    return text_hash != last.text_hash


def _was_cut_off(post: _Post, job: Publish) -> bool:
    """Whether the post holds a version whose arrival we never heard of."""
    stamp = post.stamp(job.key)
    return bool(stamp and job.earlier and int(stamp["version"]) > job.earlier.version)


def _timing(job: Publish, post: _Post | None) -> dict[str, str | None]:
    """The post's status and date, as far as they are to change."""
    status, when = post.status if post else "trash", job.goes_live_at
    if status == "publish":
        if when and when.astimezone(UTC) > datetime.now(UTC):
            raise Refusal("other", say(job.edition.language, "wordpress.live_already"))
        return {}
    if when:
        return {"status": "future", "date_gmt": when.astimezone(UTC).isoformat(timespec="seconds")}
    if job.goes_live:
        # With a date in the future, WordPress would leave it scheduled.
        return {"status": "publish"} | ({"date_gmt": None} if post else {})
    return {"status": "draft"} if status == "trash" else {}


def _stamped_text(prepared: PreparedEdition, media: dict[str, _Media], key: str) -> dict[str, str]:
    body = PostBody(prepared, {name: Upload(it.id, it.source_url) for name, it in media.items()})
    title = as_field(prepared.title)
    stamp = f"copydesk-{key}-v{prepared.edition.number}-{_text_hash(title, body.html())}"
    return {"title": title, "content": body.html(stamp)}


def _text_hash(title: str, content: str) -> str:
    """Stands for what a post says. The editor respells its markup on every save, edited or not."""
    parts = [unescape(title)]
    for node in BeautifulSoup(content, "html.parser").descendants:
        if isinstance(node, Tag):
            classes = filterfalse(_CLASS_ADDED_ON_SAVING.match, node.get_attribute_list("class"))
            parts += [node.name, *sorted(classes)]
            parts += (str(node.get(name, "")) for name in ("href", "src", "alt", "start", "style"))
        elif isinstance(node, Comment):
            parts += node.split()[:1]
        elif text := str(node).strip("\n"):
            parts.append(text)
    return fingerprint(*parts, length=12)


def _publication(job: Publish, post: _Post, mark: _Mark) -> Publication:
    when = post.date_gmt.replace(tzinfo=UTC) if post.date_gmt and post.status == "future" else None
    return Publication(
        destination=job.destination,
        version=job.edition.number,
        url=post.link,
        state="live" if post.status == "publish" else "scheduled" if when else "draft",
        goes_live_at=when,
        remote_id=str(post.id),
        mark=mark.model_dump_json(),
    )
