"""A site's repository on GitHub, Gitea or Forgejo, which gets the piece as a pull request."""

import hashlib
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from json import JSONDecodeError
from typing import NamedTuple

from pydantic import ValidationError, field_validator

from agents.contract import Publish
from agents.editorial.export.prepared import plain_title
from agents.editorial.export.site.files import SiteLayout
from agents.editorial.model.publication import Publication
from agents.editorial.model.value import Value
from bot.publishing.clients.forge import FileChange, Forge, Gitea, GitHub, PullRequest
from bot.publishing.clients.http import client_for
from bot.publishing.destination import Announce, Destination, EditedThere, Refusal, unannounced

_TRAILER = "Copydesk: "
# Escapes and code blocks would not do: a squash merge copies the words into a commit message.
_REFERENCE = re.compile(
    r"@|[#!](?=\d)|(?:\bGH\\?-|/issues/|/pulls?/)(?=\d)|&(?=commat;|num;|#)", re.IGNORECASE
)


class Receipt(Value):
    """The files that we committed. This is kept in the commit's message, so no crash loses it."""

    branch: str
    date: datetime
    """The piece's date on the site, which a correction keeps."""
    blobs: dict[str, str]
    """Git's id for each file, by path."""


class _Branch(NamedTuple):
    """One of the piece's branches. A piece gets another after each merge or close."""

    name: str
    pull: PullRequest | None
    tip: str | None
    receipt: Receipt | None


class Repository(Destination, SiteLayout):
    KINDS = ("github", "gitea")

    repository: str
    branch: str = ""
    """What pull requests are opened against, if not the default branch."""

    @field_validator("repository")
    @classmethod
    def _is_owner_and_name(cls, repository: str) -> str:
        if not re.fullmatch(r"[\w-][\w.-]*/\.?[\w-][\w.-]*", repository):
            raise ValueError("must be owner/name, as in example/site")
        return repository

    async def check(self) -> str:
        async with self._forge() as forge:
            facts = await forge.facts()
            if facts.archived or not facts.permissions.push or not facts.has_pull_requests:
                raise Refusal("not_allowed", self.repository)
            base = self.branch or facts.default_branch
            await self._tip_of_base(forge, base)
            await forge.pull(base, "copydesk")
        return f"{self.repository}, branch {base}: the token's account may push"

    async def publish(self, job: Publish, announce: Announce = unannounced) -> Publication:
        async with self._forge() as forge:
            base = self.branch or (await forge.facts()).default_branch
            base_tip = await self._tip_of_base(forge, base)
            *past, now = [each async for each in _branches(forge, base, job)]
            merged = [each for each in past if each.pull and each.pull.merged_at]
            left = now.receipt or (merged[-1].receipt if merged else None)

            date = job.goes_live_at or (left.date if left else job.edition.approved_at)
            date = date or datetime.now(UTC)
            files = self.files(job.edition, date)
            blobs = {path: _blob(content, base_tip) for path, content in files.items()}
            receipt = Receipt(branch=now.name, date=date, blobs=blobs)

            if past and not now.tip and _was_closed_unheard(past[-1], receipt, job):
                return _publication(job, past[-1].pull, past[-1].receipt)

            # An earlier try may have got as far as the commit.
            if now.receipt != receipt or job.overwrites:
                parent = now.tip or base_tip
                changes = await _changes(forge, files, left, parent)
                await _protect(forge, changes, left, parent, base_tip, job)
                if changes:
                    subject = f"Publish {next(iter(files))} (v{job.edition.number})"
                    message = f"{subject}\n\n{_TRAILER}{receipt.model_dump_json()}"
                    start = now.name if now.tip else base
                    await announce("commit")
                    await forge.commit(now.name, start, parent, message, changes)
                elif not now.tip:
                    if not merged:
                        raise Refusal("taken", next(iter(files)))
                    already = receipt.model_copy(update={"branch": merged[-1].name})
                    return _publication(job, merged[-1].pull, already)

            title = _inert(plain_title(job.edition.text)[:200] or next(iter(files)))
            if now.pull:
                pull = await forge.describe(now.pull, title, _inert(job.summary))
                if pull.state != "open":
                    raise Refusal("other", f"{pull.html_url}: {pull.state}")
            else:
                await announce("pull request")
                pull = await forge.open_pull(base, now.name, title, _inert(job.summary))
            return _publication(job, pull, receipt)

    async def _tip_of_base(self, forge: Forge, base: str) -> str:
        if not (tip := await forge.tip(base)):
            raise Refusal("not_found", f"{self.repository} has no branch {base}")
        return tip

    @asynccontextmanager
    async def _forge(self) -> AsyncIterator[Forge]:
        api = GitHub if self.kind == "github" else Gitea
        async with client_for(self.url) as http:
            try:
                yield api(http, str(self.url), self.repository, self.secret.strip())
            except (JSONDecodeError, ValidationError) as error:
                # Something else answers there, such as a sign-in page.
                raise Refusal("not_found", f"{self.kind} API: {self.url.host}") from error


async def _branches(forge: Forge, base: str, job: Publish) -> AsyncIterator[_Branch]:
    """The piece's branches in order. The last has an open pull request, or none yet."""
    for number in count(1):
        branch = f"copydesk-{job.key}" + (f"-{number}" if number > 1 else "")
        pull = await forge.pull(base, branch)
        tip = None if pull and pull.state == "closed" else await forge.tip(branch)
        # Gitea may still call a pull request open when its branch has been deleted.
        ended = pull and not tip
        tip = tip or (pull.head.sha if pull else None)
        lines = "\n".join(await forge.messages(tip)).splitlines() if tip else []
        written = [line.removeprefix(_TRAILER) for line in lines if line.startswith(_TRAILER)]
        # The thread's own copy serves where someone has rewritten the branch's history.
        written += [job.earlier.mark] if job.earlier and (pull or tip) else []
        yield _Branch(branch, pull, tip, _first_receipt(written, branch))
        if not ended:
            return


def _first_receipt(written: list[str], branch: str) -> Receipt | None:
    for each in written:
        with suppress(ValidationError):
            if (receipt := Receipt.model_validate_json(each)).branch == branch:
                return receipt
    return None


async def _changes(
    forge: Forge, files: dict[str, bytes], left: Receipt | None, parent: str
) -> list[FileChange]:
    """What differs from the parent commit, with what we left there and no longer need."""
    changes = []
    for path in dict.fromkeys([*files, *(left.blobs if left else ())]):
        found, content = await forge.blob(path, parent), files.get(path)
        if found != (None if content is None else _blob(content, parent)):
            changes.append(FileChange(path, found, content))
    return changes


async def _protect(
    forge: Forge,
    changes: list[FileChange],
    left: Receipt | None,
    parent: str,
    base_tip: str,
    job: Publish,
) -> None:
    """Raises if a change would undo someone else's work."""
    ours = left.blobs if left else {}
    for path, found, _ in changes:
        seen_at = parent
        if not found and path not in ours and parent != base_tip:
            found, seen_at = await forge.blob(path, base_tip), base_tip
        if found == ours.get(path):
            continue
        # Only the team's own draft can be meant to replace a post of theirs.
        if path not in ours and not job.edition.origin:
            raise Refusal("taken", path)
        if not job.overwrites:
            page = forge.file_page(seen_at, path) if found else f"/commit/{seen_at}"
            raise EditedThere((await forge.facts()).html_url + page)


def _was_closed_unheard(last: _Branch, wanted: Receipt, job: Publish) -> bool:
    """Whether a try that was cut off had proposed these very files, and someone has closed that."""
    if not (last.pull and last.receipt) or last.pull.merged_at:
        return False
    is_known = job.earlier and job.earlier.remote_id == str(last.pull.number)
    return not is_known and last.receipt.blobs == wanted.blobs


def _publication(job: Publish, pull: PullRequest | None, receipt: Receipt | None) -> Publication:
    assert pull and receipt
    return Publication(
        destination=job.destination,
        version=job.edition.number,
        url=pull.html_url,
        state="pull_request",
        remote_id=str(pull.number),
        mark=receipt.model_dump_json(),
    )


def _blob(content: bytes, like: str) -> str:
    """Git's id for a file, in a repository whose ids are as long as `like`."""
    hashed = b"blob %d\0%b" % (len(content), content)
    return hashlib.new("sha1" if len(like) == 40 else "sha256", hashed).hexdigest()


def _inert(text: str) -> str:
    """The text with a word joiner in whatever would notify a person or close an issue."""
    return _REFERENCE.sub("\\g<0>\u2060", text)
