"""The few calls that a pull request takes, in GitHub's API and in Gitea's."""

from abc import ABC, abstractmethod
from base64 import b64encode
from typing import Any, Literal, NamedTuple
from urllib.parse import quote

import httpx

from agents.editorial.model.value import Value
from bot.publishing.clients.http import cause_of, send
from bot.publishing.destination import Cause, Refusal


class Permissions(Value):
    push: bool = True


class RepositoryFacts(Value):
    html_url: str
    default_branch: str
    archived: bool = False
    has_pull_requests: bool = True
    permissions: Permissions = Permissions()


class Head(Value):
    sha: str


class PullRequest(Value):
    number: int
    html_url: str
    state: Literal["open", "closed"]
    merged_at: str | None = None
    head: Head


class FileChange(NamedTuple):
    path: str
    old_blob: str | None
    content: bytes | None
    """None deletes the file."""


class Forge(ABC):
    """One repository on a server. Each call raises `Refusal` if it fails."""

    def __init__(self, http: httpx.AsyncClient, api: str, repository: str, secret: str) -> None:
        self._http, self._repository, self._secret = http, repository, secret
        self._address = f"{self._root(api.rstrip('/'))}/repos/{repository}"

    async def facts(self) -> RepositoryFacts:
        return RepositoryFacts.model_validate(await self._call("GET", ""))

    async def tip(self, branch: str) -> str | None:
        """The branch's last commit, if there is such a branch."""
        found = await self._find(f"/branches/{quote(branch)}")
        return str(found["commit"].get("sha") or found["commit"]["id"]) if found else None

    async def blob(self, path: str, commit: str) -> str | None:
        """Git's id for what is at that path, if anything is."""
        found = await self._find(f"/contents/{quote(path)}", ref=commit)
        if isinstance(found, list) or (found and found["type"] == "dir"):
            raise Refusal("taken", f"{path}/")
        return str(found["sha"]) if found else None

    async def messages(self, commit: str) -> list[str]:
        """The messages of the latest commits up to this one, newest first."""
        found = await self._find("/commits", sha=commit, **self._short_history())
        return [each["commit"]["message"] for each in found or ()]

    async def open_pull(self, base: str, branch: str, title: str, body: str) -> PullRequest:
        sent = {"base": base, "head": branch, "title": title, "body": body}
        return PullRequest.model_validate(await self._call("POST", "/pulls", sent))

    async def describe(self, pull: PullRequest, title: str, body: str) -> PullRequest:
        sent = {"title": title, "body": body}
        return PullRequest.model_validate(await self._call("PATCH", f"/pulls/{pull.number}", sent))

    @abstractmethod
    async def pull(self, base: str, branch: str) -> PullRequest | None:
        """The branch's pull request in any state, even if the branch is gone."""

    @abstractmethod
    async def commit(
        self, branch: str, start: str, parent: str, message: str, changes: list[FileChange]
    ) -> None:
        """Makes all the changes or none. `start` is the branch itself, or what it is cut from."""

    @abstractmethod
    def file_page(self, commit: str, path: str) -> str:
        """Where people see a file, below the repository's own page."""

    @abstractmethod
    def _root(self, url: str) -> str: ...

    @abstractmethod
    def _short_history(self) -> dict[str, str]: ...

    async def _find(self, path: str, /, **query: str) -> Any:
        """What is at the path, or None if nothing is."""
        response = await self._send("GET", path, None, query)
        return None if response.status_code == 404 else self._read(response)

    async def _call(
        self, method: str, path: str, sent: object = None, query: dict[str, str] | None = None
    ) -> Any:
        return self._read(await self._send(method, path, sent, query))

    async def _send(
        self, method: str, path: str, sent: object, query: dict[str, str] | None
    ) -> httpx.Response:
        # GitHub describes a file of over 1 MB only in this form. Gitea ignores the header.
        form = "vnd.github.object+json" if path.startswith("/contents/") else "json"
        headers = {"Authorization": f"Bearer {self._secret}", "Accept": f"application/{form}"}
        address = self._address + path
        return await send(self._http, method, address, json=sent, params=query, headers=headers)

    def _read(self, response: httpx.Response) -> Any:
        if not response.is_success:
            raise Refusal(_cause(response), _account(response).replace(self._secret, "…")[:300])
        return response.json()


class GitHub(Forge):
    async def pull(self, base: str, branch: str) -> PullRequest | None:
        owner = self._repository.partition("/")[0]
        query = {"head": f"{owner}:{branch}", "state": "all"}
        found = await self._call("GET", "/pulls", query=query)
        return PullRequest.model_validate(found[0]) if found else None

    async def commit(
        self, branch: str, start: str, parent: str, message: str, changes: list[FileChange]
    ) -> None:
        entries = [
            {"path": path, "mode": "100644", "type": "blob", "sha": await self._stored(content)}
            for path, _, content in changes
        ]
        before = (await self._call("GET", f"/git/commits/{parent}"))["tree"]["sha"]
        tree = await self._call("POST", "/git/trees", {"base_tree": before, "tree": entries})
        sent = {"message": message, "tree": tree["sha"], "parents": [parent]}
        sha = (await self._call("POST", "/git/commits", sent))["sha"]
        if start == branch:
            await self._call("PATCH", f"/git/refs/heads/{branch}", {"sha": sha, "force": False})
        else:
            await self._call("POST", "/git/refs", {"ref": f"refs/heads/{branch}", "sha": sha})

    def file_page(self, commit: str, path: str) -> str:
        return f"/blob/{commit}/{quote(path)}"

    async def _stored(self, content: bytes | None) -> str | None:
        if content is None:
            return None
        sent = {"content": b64encode(content).decode(), "encoding": "base64"}
        return str((await self._call("POST", "/git/blobs", sent))["sha"])

    def _root(self, url: str) -> str:
        return url

    def _short_history(self) -> dict[str, str]:
        return {"per_page": "50"}


class Gitea(Forge):
    async def pull(self, base: str, branch: str) -> PullRequest | None:
        found = await self._find(f"/pulls/{quote(base, safe='')}/{branch}")
        return PullRequest.model_validate(found) if found else None

    async def commit(
        self, branch: str, start: str, parent: str, message: str, changes: list[FileChange]
    ) -> None:
        files = [
            {
                "operation": "delete" if content is None else "update" if old else "create",
                "path": path,
                "sha": old or "",
                "content": b64encode(content or b"").decode(),
            }
            for path, old, content in changes
        ]
        sent = {"branch": start, "new_branch": branch, "message": message, "files": files}
        await self._call("POST", "/contents", sent)

    def file_page(self, commit: str, path: str) -> str:
        return f"/src/commit/{commit}/{quote(path)}"

    def _root(self, url: str) -> str:
        return url.removesuffix("/api/v1") + "/api/v1"

    def _short_history(self) -> dict[str, str]:
        return {"limit": "50", "stat": "false", "verification": "false", "files": "false"}


def _cause(response: httpx.Response) -> Cause:
    # GitHub also answers 403 when it only wants us to wait.
    waits = "retry-after" in response.headers
    if response.is_server_error or waits or response.headers.get("x-ratelimit-remaining") == "0":
        return "unreachable"
    return cause_of(response)


def _account(response: httpx.Response) -> str:
    """The server's own words for a failure."""
    try:
        said = response.json()
        listed = said.get("errors") or ()
        errors = [each.get("message") if isinstance(each, dict) else each for each in listed]
        words = " ".join(filter(None, [said["message"], *errors]))
    except (ValueError, LookupError, TypeError, AttributeError):
        words = response.reason_phrase
    return f"{response.status_code} {words}"
