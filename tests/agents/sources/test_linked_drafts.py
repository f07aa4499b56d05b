import pytest

from agents.sources.files.readers import UnreadableError
from agents.sources.web.drafts import read_linked_draft
from agents.sources.web.fetching import Fetcher
from tests.agents.sources.documents import lines, pdf

STORY = "The harbour has twelve pilots, who between them guided 1,200 ships last year."
POST = f"""<html><head><title>Harbour pilots | The Quay</title></head><body>
<nav><a href="/">Home</a> <a href="/about">About</a></nav>
<article><h1>Harbour pilots</h1>
<p>{STORY} They are <em>never</em> <strong>late</strong>, says <a href="../log (1)">the
log</a>.<sup><a href="#fn1">1</a></sup></p>
<figure><img src="data:," data-src="boat.png" alt="A [red] boat"></figure>
<h2>Tides &amp; C++</h2>
<p>Run <code>tide_table</code> for 2 * 3 days, or <a href="javascript:go()">ask</a>.</p>
<pre><code class="language-sh"><span>tide</span> --days 6
  --port  east</code></pre>
<table><tr><th>Port</th><th>Ships</th></tr><tr><td>East</td><td>700</td></tr></table>
<ol start="3"><li>Board</li><li>Steer</li></ol>
<section class="footnotes"><ol><li id="fn1">Kept by hand. <a href="#r1">↩</a></li></ol></section>
<script>track()</script></article><footer>© The Quay</footer></body></html>"""


async def test_a_linked_page_becomes_markdown_with_all_that_its_article_has(site, fetcher):
    site.serve("/blog/pilots/", POST, "text/html")

    name, text = await read_linked_draft(fetcher, site.redirect("/p/1", "/blog/pilots/"))

    assert name == "pilots.md"
    assert text.split("\n\n") == [
        "# Harbour pilots",
        f"{STORY} They are *never* **late**, says "
        f"[the log]({site.address}/blog/log%20%281%29).[^1]",
        rf"![A \[red\] boat]({site.address}/blog/pilots/boat.png)",
        "## Tides & C++",
        "Run `tide_table` for 2 * 3 days, or ask.",
        "```sh\ntide --days 6\n  --port  east\n```",
        "| Port | Ships |\n| --- | --- |\n| East | 700 |",
        "3. Board\n4. Steer",
        "[^1]: Kept by hand.",
    ]


async def test_a_page_with_no_headline_gets_its_title(site, fetcher):
    page = f"<title>Pilots</title><article><p>{STORY * 4}</p></article>"

    _, text = await read_linked_draft(fetcher, site.serve("/", page, "text/html"))

    assert text == f"# Pilots\n\n{STORY * 4}"


@pytest.mark.parametrize(
    ("path", "kind", "name"),
    [
        ("/post.md", "text/plain", "post.md"),
        ("/post.mdx", "text/markdown", "post.mdx"),
        ("/raw", "text/plain; charset=utf-8", "raw.txt"),
    ],
)
async def test_a_linked_file_is_read_as_it_is(site, fetcher, path, kind, name):
    text = "---\ntitle: Café\n---\n\n{{< tide >}} See ![a boat](boat.png)."

    assert await read_linked_draft(fetcher, site.serve(path, text.encode(), kind)) == (name, text)


async def test_a_linked_pdf_is_no_draft(site, fetcher):
    with pytest.raises(UnreadableError, match="unsupported"):
        await read_linked_draft(fetcher, site.serve("/a", pdf(lines("Tides.")), "application/pdf"))


async def test_a_draft_is_not_read_from_a_private_address(site):
    fetcher = Fetcher()
    with pytest.raises(UnreadableError, match="private_address"):
        await read_linked_draft(fetcher, site.serve("/post.md", "Tides."))
    await fetcher.close()
