"""A WordPress site, reached through its REST API with an application password.

The post's first block has a class that names the piece and the version, and ends in a hash of the
title and text. So a try that was cut off is found again, and is not taken for somebody's edit.

Missing tags are made, each image goes to the media library once, and a deleted post is made anew.
Publishing the post on the site does not count as an edit.
"""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from html import unescape
from itertools import filterfalse
from typing import Any

from bs4 import BeautifulSoup, Comment, Tag
from pydantic import ValidationError

from agents.contract import Publish
from agents.editorial.export.prepared import PreparedEdition
from agents.editorial.export.wordpress import PostBody, Upload, as_field
from agents.editorial.model.publication import Publication
from agents.editorial.model.value import Value, fingerprint
from agents.messages import say
from bot.publishing.clients.http import client_for
from bot.publishing.clients.wordpress import Media, Post, Site
from bot.publishing.destination import Announce, Destination, EditedThere, Refusal, unannounced

_CLASS_ADDED_ON_SAVING = re.compile("copydesk-|wp-block-|has-fixed-layout")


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

    async def publish(self, job: Publish, announce: Announce = unannounced) -> Publication:
        prepared = PreparedEdition(job.edition)
        details = prepared.edition.details
        async with self._site() as site:
            me = await site.me()
            post, last = await _find_post(site, job)
            if post and not job.overwrites and _is_edited(post, job, last):
                raise EditedThere(self._edit_address(post))
            timing = _timing(job, post)
            fields: dict[str, str | int] = {"excerpt": as_field(details.description)}
            fields |= {"slug": details.slug} if details.slug else {}
            author = await site.author_named(details.author, me) if details.author else None
            if details.author and me.may("edit_others_posts"):
                fields["author"] = (author or me).id
            known = {} if post and _was_cut_off(post, job) else last.fields
            changed = {name: it for name, it in fields.items() if it != known.get(name)}
            if "slug" in changed:
                await site.refuse_if_taken(details.slug, post, job.key)
            tags = [await site.tag(name) for name in map(as_field, details.tags) if name]
            theirs = [tag for tag in post.tags if tag not in last.tags] if post else []
            media = {it.name: await site.upload(it, job.key, announce) for it in job.edition.images}
            text = _stamped_text(prepared, media, job.key)
            sent = {**text, **changed, "tags": [*tags, *theirs]}
            is_new = post is None
            if not post:
                await announce("post")
                # A draft first, so that a request which arrives late shows the public no copy.
                # An account that may not go live asks at once, and its refusal leaves no draft.
                status = {"status": "draft"} if me.may("publish_posts") else timing
                post = await site.call(Post, "POST", "posts", sent | status)
                if (first := await site.first_post(job.key)) and first.id < post.id:
                    # A worker that was frozen and its successor have each found none, and made one.
                    await site.call(dict[str, Any], "DELETE", f"posts/{post.id}", force="true")
                    return await self.publish(job, announce)
            if not is_new or timing["status"] != post.status:
                post = await site.call(Post, "POST", f"posts/{post.id}", sent | timing)
            await site.attach(media, post, prepared)
        text_hash = _text_hash(post.title, post.content)
        mark = _Mark(guid=post.guid, text_hash=text_hash, fields=fields, tags=tags)
        missing_author = details.author if not author and post.author == me.id else ""
        return _publication(job, post, mark, missing_author)

    def _edit_address(self, post: Post) -> str:
        trash = f"{self._home}wp-admin/edit.php?post_status=trash"
        return trash if post.status == "trash" else post.link

    @property
    def _home(self) -> str:
        return re.sub(r"(/wp-json|/wp-admin)?/*$", "", str(self.url)) + "/"

    @asynccontextmanager
    async def _site(self) -> AsyncIterator[Site]:
        async with client_for(self.url, (self.user, self.secret)) as http:
            yield Site(http, self._home)


async def _find_post(site: Site, job: Publish) -> tuple[Post | None, _Mark]:
    """The piece's post, unless it has none or that was deleted, and what we last sent to it."""
    if job.earlier:
        try:
            last = _Mark.model_validate_json(job.earlier.mark)
            post = await site.call(Post, "GET", f"posts/{int(job.earlier.remote_id)}")
            # If the destination is another site by now, that number is a stranger's post.
            if post.guid == last.guid:
                return post, last
        except ValidationError:
            pass  # The destination was of another kind.
        except Refusal as refusal:
            if refusal.cause != "not_found":
                raise
    return await site.first_post(job.key), _Mark()


def _is_edited(post: Post, job: Publish, last: _Mark) -> bool:
    if post.status == "trash":
        return True
    stamp, text_hash = post.stamp(job.key), _text_hash(post.title, post.content)
    if stamp and stamp["hash"] == text_hash:
        # It is a text of ours, but someone may have gone back to it on purpose.
        return job.earlier is not None and int(stamp["version"]) < job.earlier.version
    return text_hash != last.text_hash


def _was_cut_off(post: Post, job: Publish) -> bool:
    """Whether the post holds a version whose arrival we never heard of."""
    stamp = post.stamp(job.key)
    return bool(stamp and job.earlier and int(stamp["version"]) > job.earlier.version)


def _timing(job: Publish, post: Post | None) -> dict[str, str | None]:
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


def _stamped_text(prepared: PreparedEdition, media: dict[str, Media], key: str) -> dict[str, str]:
    body = PostBody(prepared, {name: Upload(it.id, it.source_url) for name, it in media.items()})
    title = as_field(prepared.title)
    stamp = f"copydesk-{key}-v{prepared.edition.number}-{_text_hash(title, body.html())}"
    return {"title": title, "content": body.html(stamp)}


def _text_hash(title: str, content: str) -> str:
    """A hash of what a post says. The editor respells its markup on every save."""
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


def _publication(job: Publish, post: Post, mark: _Mark, missing_author: str) -> Publication:
    when = post.date_gmt.replace(tzinfo=UTC) if post.date_gmt and post.status == "future" else None
    return Publication(
        destination=job.destination,
        version=job.edition.number,
        url=post.link,
        state="live" if post.status == "publish" else "scheduled" if when else "draft",
        goes_live_at=when,
        remote_id=str(post.id),
        mark=mark.model_dump_json(),
        missing_author=missing_author,
    )
