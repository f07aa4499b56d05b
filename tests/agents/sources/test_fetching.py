import asyncio
import gzip
from contextlib import asynccontextmanager
from ipaddress import ip_network

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from agents.sources.files.readers import UnreadableError
from agents.sources.web.fetching import LARGEST_PAGE, Fetcher
from agents.sources.web.networks import may_reach
from bot.sandbox.serving import serving
from tests.agents.sources.documents import lines, pdf
from tests.agents.sources.website import LOOPBACK, Site, running_site

STORY = "The harbour has twelve pilots, who between them guided 1,200 ships last year. " * 4
ARTICLE = f"""<html><head><title>Harbour pilots</title>
<meta property="article:published_time" content="2024-03-05T10:00:00Z"></head>
<body><nav><a href="/">Home</a></nav><article><p>{STORY}</p></article></body></html>"""


@asynccontextmanager
async def closing(fetcher):
    try:
        yield fetcher
    finally:
        await fetcher.close()


async def cause(fetcher, url):
    with pytest.raises(UnreadableError) as raised:
        await fetcher.fetch(url)
    return raised.value.cause


async def test_a_page_gives_its_main_text_title_site_and_date(site, fetcher):
    url = site.serve("/pilots", ARTICLE, "text/html")

    page = await fetcher.fetch(site.redirect("/short", "/pilots#top"))

    assert page.text == STORY.strip()
    assert (page.source.url, page.source.title) == (url, "Harbour pilots")
    assert (page.source.site, page.source.date) == ("127.0.0.1", "2024-03-05")


async def test_a_page_is_known_to_be_private_by_where_its_name_leads(site, fetcher):
    url = site.serve("/pilots", ARTICLE, "text/html").replace("127.0.0.1", "localhost")

    assert (await fetcher.fetch(url)).source.intranet


@pytest.mark.parametrize(
    ("path", "kind", "content", "text"),
    [
        ("/get", "application/pdf", pdf(lines("Tides.")), "Tides."),
        ("/a.pdf", "application/octet-stream", pdf(lines("Tides.")), "Tides."),
        ("/a.csv", "text/plain", b"Port,Ships\nAber,4", "Port: Aber; Ships: 4."),
        ("/a", "text/html; charset=shift_jis", "<p>港の当番。</p>".encode("sjis"), "港の当番。"),
        ("/a", "text/html; charset=iso-8859-1", b"<meta charset=sjis><p>\x93\xa330\x94", "“£30”"),
        ("/a", "text/plain; charset=koi8-r", "Порт".encode("koi8-r"), "Порт"),
        ("/a", "text/x-rst", b"The *tide*.", "The tide."),
        ("/get", "application/pdf; charset=utf-16", pdf(lines("Tides.")), "Tides."),
    ],
    ids=["type", "name", "table", "charset", "header over meta", "text", "rst", "binary"],
)
async def test_the_content_type_or_else_the_name_picks_the_reader(
    site, fetcher, path, kind, content, text
):
    assert (await fetcher.fetch(site.serve(path, content, kind))).text == text


async def test_a_linked_document_keeps_its_page_numbers(site, fetcher):
    content = pdf(lines("Tides."), lines("Winds."))

    page = await fetcher.fetch(site.serve("/a.pdf", content, "application/pdf"))

    assert page.passage(page.text.index("Winds."), "Winds.").pages == "2"


@pytest.mark.parametrize(
    ("response", "expected"),
    [
        ({"status": 401}, "login_wall"),
        ({"status": 410}, "gone"),
        ({"status": 503}, "unreachable"),
        ({"status": 403, "kind": "text/html", "body": "<h1>403 Forbidden</h1>"}, "login_wall"),
        ({"status": 503, "kind": "text/html", "body": "<h1>Just a moment...</h1>"}, "robot_check"),
        ({"kind": "image/png"}, "unsupported"),
        ({"status": 302, "Location": "/a"}, "unreachable"),
        ({"status": 302, "Location": "file:///nowhere.txt"}, "not_web"),
        (
            {"body": gzip.compress(b"a" * (LARGEST_PAGE + 1)), "Content-Encoding": "gzip"},
            "too_large",
        ),
    ],
)
async def test_a_page_that_cannot_be_read_gives_its_cause(site, fetcher, response, expected):
    assert await cause(fetcher, site.serve("/a", **response)) == expected


async def test_a_link_never_reads_the_disk(fetcher, tmp_path):
    (file := tmp_path / "a.txt").write_text("Tides.")

    assert {await cause(fetcher, link) for link in (file.as_uri(), str(file))} == {"not_web"}


async def test_a_server_that_never_answers_times_out():
    async def hang(_):
        await asyncio.Event().wait()

    app = web.Application()
    app.router.add_get("/{path:.*}", hang)
    async with serving(app) as url, closing(Fetcher(LOOPBACK, seconds=0.1)) as fetcher:
        assert await cause(fetcher, url) == "timeout"


async def test_robots_txt_is_read_once_and_binds_redirects_too(site, fetcher):
    site.serve("/robots.txt", "User-agent: copydesk\nDisallow: /closed")
    closed = site.serve("/closed", "Tides.")

    assert (await fetcher.fetch(site.serve("/open", "Tides."))).text == "Tides."
    async with running_site() as other:
        assert await cause(fetcher, other.redirect("/a", closed)) == "robots"
    assert site.paths == ["/robots.txt", "/open"]


async def test_no_cookie_is_kept_and_no_proxy_is_used(site, fetcher, monkeypatch):
    async with running_site() as proxy:
        monkeypatch.setenv("http_proxy", proxy.address)
        monkeypatch.setenv("no_proxy", "")
        url = site.serve("/a", "Tides.", **{"Set-Cookie": "a=b"}).replace("127.0.0.1", "localhost")
        await fetcher.fetch(url)
        await fetcher.fetch(url)

    assert not proxy.requests
    assert not site.requests[-1].cookies


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
async def test_by_default_a_private_server_is_never_contacted(site, host):
    url = site.serve("/a", "Tides.").replace("127.0.0.1", host)

    async with closing(Fetcher()) as fetcher:
        assert await cause(fetcher, url) == "private_address"
    assert not site.requests


async def test_a_redirect_cannot_leave_the_allowed_networks(site, fetcher):
    inner = Site()
    async with TestServer(inner.app, host="127.0.0.2") as server:
        url = site.redirect("/a", str(server.make_url("/")))

        assert await cause(fetcher, url) == "private_address"
    assert not inner.requests


def test_only_public_addresses_pass_the_check():
    private = (
        "0.0.0.0 10.0.0.1 100.64.0.1 127.0.0.1 169.254.0.1 172.16.0.1 192.168.0.1 224.0.0.1 :: ::1 "
        "fd00::1 fe80::1 fec0::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1:: 0x7f.1"
    )

    assert list(filter(may_reach, private.split())) == []
    assert all(map(may_reach, ["93.184.216.34", "2606:2800::1", "64:ff9b::5db8:d822"]))
    assert may_reach("10.1.2.3", [ip_network("10.1.0.0/16")])
