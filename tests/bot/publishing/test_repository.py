import asyncio
import re
import tomllib
from datetime import UTC, datetime

import httpx
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from bs4 import BeautifulSoup

from agents.contract import Publish
from agents.editorial.export.site.files import SiteLayout
from agents.editorial.model.details import Details, Image
from agents.editorial.model.edition import Edition
from agents.editorial.model.origin import Origin
from bot.publishing.destination import EditedThere, Refusal
from bot.publishing.kinds.repository import Repository
from tests.gitea import program

pytestmark = pytest.mark.xdist_group("gitea")

BRANCH, POST = "copydesk-k1", "content/posts/tides.md"
CHART = Image(name="chart.png", media_type="image/png", content=b"\x89PNG\r\n\x1a\n\xff")


def version(number, body="", slug="tides", *, images=(), origin=None, **job):
    edition = Edition(
        number=number,
        text=f"# Tides\n\n{body or f'Take {number}.'}\n",
        passages={},
        language="en",
        details=Details(slug=slug, description="When to sail", tags=("sea",), author="Ann"),
        images=images,
        origin=origin,
        approved_by="Ann",
        approved_at=datetime(2024, 5, number, 9, tzinfo=UTC),
    )
    job = {"summary": f"Review of v{number}", "key": "k1", **job}
    return Publish(destination="site", edition=edition, **job)


async def test_later_versions_share_a_pull_request_until_it_ends(gitea):
    site = Repository(**gitea.entry)
    first = await site.publish(version(1, "![A chart](chart.png)", images=(CHART,)))
    assert gitea.paths(BRANCH) == {POST, "static/images/tides/chart.png"}

    second = await site.publish(version(2, slug="ebb", earlier=first))
    [pull] = gitea.pulls()
    assert (pull["html_url"], pull["body"]) == (first.url, "Review of v2")
    assert gitea.paths(BRANCH) == {"content/posts/ebb.md"}

    gitea.merge(1)
    assert await site.publish(version(2, slug="ebb", earlier=first)) == second

    third = await site.publish(version(3, earlier=second))
    assert gitea.paths(f"{BRANCH}-2") == {POST}
    text = gitea.read(POST, f"{BRANCH}-2").decode()
    assert "date: 2024-05-01" in text and "lastmod: 2024-05-03" in text

    gitea.close(2)
    assert await site.publish(version(3, earlier=second)) == third
    fourth = await site.publish(version(4, earlier=third))
    assert [pull["state"] for pull in gitea.pulls()] == ["closed", "closed", "open"]

    gitea.call("DELETE", f"/branches/{BRANCH}-3").raise_for_status()
    await site.publish(version(5, earlier=fourth))
    assert gitea.paths(f"{BRANCH}-4") == {POST}


async def test_a_publication_is_taken_up_after_each_lost_answer(gitea, monkeypatch):
    site, send, lost = Repository(**gitea.entry), httpx.AsyncClient.send, []

    async def losing(client, request, **options):
        response = await send(client, request, **options)
        if request.method != "GET" and (request.url, request.content) not in lost:
            lost.append((request.url, request.content))
            raise httpx.ReadError("cut off")
        return response

    monkeypatch.setattr(httpx.AsyncClient, "send", losing)
    # The first version is given up on, so the second knows nothing of it.
    for job in (version(1), version(1), version(2), version(2)):
        with pytest.raises(Refusal, match="unreachable"):
            await site.publish(job)
    done = await site.publish(version(2))

    assert [pull["html_url"] for pull in gitea.pulls()] == [done.url]
    assert gitea.branches() == [BRANCH, "main"]
    assert len(gitea.commits(BRANCH)) == 3
    assert b"Take 2." in gitea.read(POST, BRANCH)


async def test_an_edit_on_the_branch_or_after_a_merge_is_overwritten_only_if_agreed(gitea):
    site = Repository(**gitea.entry)
    first = await site.publish(version(1))
    gitea.write(POST, "Theirs", BRANCH)
    with pytest.raises(EditedThere) as asked:
        await site.publish(version(2, earlier=first))
    assert asked.value.url.endswith(POST) and gitea.read(POST, BRANCH) == b"Theirs"

    second = await site.publish(version(2, earlier=first, overwrites=True))
    assert b"Take 2." in gitea.read(POST, BRANCH)

    gitea.merge(1)
    gitea.write(POST, "Theirs again")
    with pytest.raises(EditedThere):
        await site.publish(version(3, slug="ebb", earlier=second))
    assert gitea.branches() == ["main"]


async def test_a_post_that_is_not_ours_is_replaced_only_by_the_teams_own_draft_if_agreed(gitea):
    site = Repository(**gitea.entry)
    gitea.write(POST, "An older post")
    with pytest.raises(Refusal, match="taken"):
        await site.publish(version(1, overwrites=True))

    theirs = "+++\ntitle  = 'Tides'\n+++\n\n{{< note >}}  Ours.  \n\n\n* ![a](/old.png)\n\n"
    own = version(1, origin=Origin(name="tides.md", author="U1", crlf=True))
    own = own.model_copy(update={"edition": own.edition.model_copy(update={"text": theirs})})
    with pytest.raises(EditedThere):
        await site.publish(own)
    assert gitea.branches() == ["main"]

    await site.publish(own.model_copy(update={"overwrites": True}))
    assert gitea.read(POST, BRANCH) == theirs.replace("\n", "\r\n").encode()


async def test_the_description_names_nobody_and_closes_nothing(gitea):
    gitea.call("POST", "/issues", json={"title": "Unrelated"}).raise_for_status()
    words = f"@editor fixes #1, closes {gitea.url}/{gitea.repository}/issues/1"

    await Repository(**gitea.entry).publish(version(1, summary=words))

    body = gitea.pulls()[0]["body"]
    assert body.replace("\u2060", "") == words and "@editor" not in body
    assert gitea.get("/issues/1/timeline") in (None, [])


async def test_hugo_builds_the_page_as_it_was_written(gitea, tmp_path):
    code = '{{< ran >}} {{% ran %}} {{ .Title }} <b> & "x"'
    body = f"Say {{{{< ran >}}}} or `{code}`.\n\n```\n{code}\n```\n\n![Tide chart](chart.png)"
    await Repository(**gitea.entry).publish(version(1, body, images=(CHART,)))
    files = {path: gitea.read(path, BRANCH) for path in gitea.paths(BRANCH)} | {
        "hugo.toml": b"",
        "layouts/_default/single.html": b"<h1>{{ .Title }}</h1>{{ .Content }}",
        "layouts/shortcodes/ran.html": b"IT RAN",
    }
    for path, content in files.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(content)

    hugo = await asyncio.create_subprocess_exec(program("hugo"), cwd=tmp_path)

    assert await hugo.wait() == 0
    page = BeautifulSoup((tmp_path / "public/posts/tides/index.html").read_text(), "lxml")
    assert [each.text for each in page("h1")] == ["Tides"]
    assert [each.text.rstrip("\n") for each in page("code")] == [code, code]
    assert "IT RAN" not in page.text
    assert page.img["alt"] == "Tide chart"
    assert (tmp_path / f"public{page.img['src']}").read_bytes() == CHART.content


async def test_each_refusal_has_its_cause_and_a_check_writes_nothing(gitea, monkeypatch):
    async def cause(**changed):
        with pytest.raises(Refusal) as refused:
            await Repository(**gitea.entry | changed).check()
        assert "wrong" not in refused.value.detail
        return refused.value.cause

    assert "branch main" in await Repository(**gitea.entry).check()
    assert gitea.branches() == ["main"] and len(gitea.commits("main")) == 1
    assert await cause(repository="editor/none") == await cause(branch="none") == "not_found"
    assert await cause(secret_env="UNSET_SECRET") == "no_secret"
    for secret in ("wrong", "wrong\nline"):
        monkeypatch.setenv("WRONG_SECRET", secret)
        assert await cause(secret_env="WRONG_SECRET") == "bad_secret"
    gitea.call("PATCH", "", json={"archived": True}).raise_for_status()
    assert await cause() == "not_allowed"
    with pytest.raises(Refusal, match="not_allowed"):
        await Repository(**gitea.entry).publish(version(1))


async def test_a_redirect_is_named_and_not_followed(monkeypatch):
    asked = []

    async def moved(request):
        asked.append(request.path)
        raise web.HTTPMovedPermanently("/elsewhere")

    monkeypatch.setenv("SITE_SECRET", "secret")
    async with RawTestServer(moved) as server:
        entry = {"url": str(server.make_url("")), "secret_env": "SITE_SECRET"}
        with pytest.raises(Refusal) as refused:
            await Repository(kind="github", repository="a/b", **entry).publish(version(1))

    assert asked == ["/repos/a/b"] and "/elsewhere" in refused.value.detail


async def test_a_token_that_goes_over_plain_http_is_not_shown_to_a_proxy(gitea, monkeypatch):
    asked = []

    async def relay(request):
        asked.append(request.path)
        raise web.HTTPBadGateway

    async with RawTestServer(relay) as proxy:
        with monkeypatch.context() as patch:
            patch.setenv("http_proxy", str(proxy.make_url("")))
            patch.setenv("no_proxy", "")
            found = await Repository(**gitea.entry).check()

    assert "branch main" in found and asked == []


@pytest.mark.parametrize("name", ["../../.github/workflows/x", "..", "/a\\..\\b%2f.yml", "あ" * 99])
def test_a_slug_or_an_image_cannot_leave_its_folder(name):
    edition = version(1, slug=name, images=(CHART.model_copy(update={"name": name}),)).edition

    post, image = SiteLayout().files(edition, edition.approved_at)

    assert re.fullmatch(r"content/posts/[\w-]{1,70}\.md", post)
    assert re.fullmatch(r"static/images/[\w-]+/[\w-]+\.[\w-]*", image)


def test_the_site_chooses_its_front_matter():
    layout = SiteLayout(
        generator="zola",
        path="content/{year}/{date}-{slug}.{language}.md",
        fields={"tags": "taxonomies.tags", "slug": None},
        extra={"template": 'a "post" +++', "extra": {"toc": True}},
    )
    edition = version(1).edition

    [(path, text)] = layout.files(edition, edition.approved_at).items()

    assert path == "content/2024/2024-05-01-tides.en.md"
    assert tomllib.loads(text.decode().split("+++")[1]) == {
        "title": "Tides",
        "date": edition.approved_at,
        "description": "When to sail",
        "taxonomies": {"tags": ["sea"]},
        "template": 'a "post" +++',
        "extra": {"toc": True, "author": "Ann"},
    }
