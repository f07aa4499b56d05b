"""GitHub cannot be run, so our requests are held to a client made from its OpenAPI description."""

import json
from base64 import b64encode
from datetime import UTC, datetime

import httpx
import pytest

from agents.contract import Publish
from agents.editorial.model.details import Details
from agents.editorial.model.edition import Edition
from bot.publishing.kinds.repository import Repository

URL, BRANCH = "http://127.0.0.1/api/v3", "copydesk-k1"
BASE, TIP, NEW, TREE = "a" * 40, "b" * 40, "c" * 40, "d" * 40
OLD_POST, POST = "content/posts/old.md", "content/posts/new.md"
PULL = {"number": 7, "html_url": "http://127.0.0.1/pull/7", "state": "open", "head": {"sha": TIP}}
RECEIPT = {"branch": BRANCH, "date": "2024-05-01T00:00:00Z", "blobs": {OLD_POST: "e" * 40}}
FIRST_TIME = {
    "GET ": {"html_url": "http://127.0.0.1", "default_branch": "main"},
    "GET /branches/main": {"commit": {"sha": BASE}},
    "GET /pulls": [],
    f"GET /git/commits/{BASE}": {"tree": {"sha": TREE}},
    **{f"POST /git/{each}": {"sha": NEW} for each in ("blobs", "trees", "commits", "refs")},
    "POST /pulls": PULL,
}
LATER = FIRST_TIME | {
    "GET /pulls": [PULL],
    f"GET /branches/{BRANCH}": {"commit": {"sha": TIP}},
    "GET /commits": [{"commit": {"message": f"Publish\n\nCopydesk: {json.dumps(RECEIPT)}"}}],
    f"GET /contents/{OLD_POST}": {"type": "file", "sha": "e" * 40},
    f"GET /git/commits/{TIP}": {"tree": {"sha": TREE}},
    f"PATCH /git/refs/heads/{BRANCH}": {},
    "PATCH /pulls/7": PULL,
}


def essence(request):
    body = json.loads(request.content or "null")
    return request.method, request.url.path, dict(request.url.params), body


@pytest.mark.parametrize("is_later", [False, True])
async def test_each_request_is_one_that_github_describes(is_later, monkeypatch):
    from githubkit import GitHub  # Slow to import.

    sent, described = [], []

    async def answer(_, request):
        sent.append(essence(request))
        route = f"{request.method} {request.url.path.removeprefix('/api/v3/repos/o/r')}"
        found = (LATER if is_later else FIRST_TIME).get(route)
        return httpx.Response(404) if found is None else httpx.Response(200, json=found)

    monkeypatch.setattr(httpx.AsyncHTTPTransport, "handle_async_request", answer)
    monkeypatch.setenv("SITE_SECRET", "secret")
    site = Repository(kind="github", url=URL, repository="o/r", secret_env="SITE_SECRET")
    date = datetime(2024, 5, 1, tzinfo=UTC)
    shown = {"text": "# Tides\n\nHigh.", "details": Details(slug="new"), "approved_at": date}
    edition = Edition(number=2, passages={}, language="en", **shown)

    done = await site.publish(Publish(destination="s", key="k1", edition=edition, summary="Fine"))

    transport = httpx.MockTransport(lambda it: described.append(essence(it)) or httpx.Response(200))
    github = GitHub(base_url=URL, transport=transport, http_cache=False)
    rest = github.rest
    repo, parent = ("o", "r"), TIP if is_later else BASE
    rest.repos.get(*repo)
    rest.repos.get_branch(*repo, "main")
    rest.pulls.list(*repo, head=f"o:{BRANCH}", state="all")
    rest.repos.get_branch(*repo, BRANCH)
    files = {POST: NEW}
    if is_later:
        rest.repos.list_commits(*repo, sha=TIP, per_page=50)
        files[OLD_POST] = None
    for path in files:
        rest.repos.get_content(*repo, path, ref=parent)
    if is_later:
        rest.repos.get_content(*repo, POST, ref=BASE)
    content = b64encode(site.files(edition, date)[POST]).decode()
    rest.git.create_blob(*repo, content=content, encoding="base64")
    rest.git.get_commit(*repo, parent)
    tree = [{"path": it, "mode": "100644", "type": "blob", "sha": files[it]} for it in files]
    rest.git.create_tree(*repo, base_tree=TREE, tree=tree)
    message = f"Publish {POST} (v2)\n\nCopydesk: {done.mark}"
    rest.git.create_commit(*repo, message=message, tree=NEW, parents=[parent])
    if is_later:
        rest.git.update_ref(*repo, f"heads/{BRANCH}", sha=NEW, force=False)
        rest.pulls.update(*repo, 7, title="Tides", body="Fine")
    else:
        rest.git.create_ref(*repo, ref=f"refs/heads/{BRANCH}", sha=NEW)
        rest.pulls.create(*repo, base="main", head=BRANCH, title="Tides", body="Fine")
    assert sent == described
    assert done.url == PULL["html_url"]
