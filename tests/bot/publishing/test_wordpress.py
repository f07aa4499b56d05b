import json
import socket
from base64 import b64decode
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from bs4 import BeautifulSoup

from agents.contract import Publish
from agents.editorial.model.details import Details, Image
from agents.editorial.model.edition import Edition
from agents.editorial.model.evidence import Passage, Source
from bot.publishing.destination import EditedThere, Refusal
from bot.publishing.kinds.wordpress import WordPress

REPORT = "https://harbour.example/report"
PASSAGE = Passage(source=Source(address=REPORT, url=REPORT, title="Port report"), text="Up 12%.")
DOT = b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)
CHART = Image(name="chart.png", media_type="image/png", content=DOT)
DETAILS = Details(slug="tides", description="Why.", tags=("Ports", "港"), author="Arthur Author")
TEXT = f"# Tides\n\nTraffic rose.[^{PASSAGE.id}]\n\n![Ships by year](chart.png)\n"
EVERY_BLOCK = f"""{TEXT}
## Steps

3. Look at **the [report]({REPORT})**.[^own]
   - twice
4. Run this:

   ```sh
   tide --port 'a'
   ```

5. Wait.

> Time and tide.
>
> - wait

| Year | Ships |
| --- | ---: |
| 2026 | 12 |

---

### 終わりに

[^own]: A note of ours.
"""
CODE = """\
  echo "it's" -- 1920x1080 ... :) [gallery] [[caption]] &amp; C:\\new\\1 $1 Wordpress

SITE/embed/
</code></pre><!-- /wp:code --><script>alert(1)</script> {{ x }}"""
RUNNABLE = "[caption width=1 caption=x]y[/caption] <script>alert(1)</script> <!-- wp:search /-->"
TRICKY = f"""\
# A {RUNNABLE}

B {RUNNABLE} `[gallery] "a" 2x3`

SITE/embed/

![C " onerror="alert(1) [gallery] <b>](chart.png)

```
{CODE}
```
"""
TOMORROW = (datetime.now(UTC) + timedelta(days=1)).replace(microsecond=0)


def job(text=TEXT, number=1, details=DETAILS, key="k3y", **wishes):
    images = (CHART,) if "chart.png" in text else ()
    edition = Edition(
        number=number,
        text=text,
        passages={PASSAGE.id: PASSAGE},
        language="en",
        details=details,
        images=images,
    )
    return Publish(destination="blog", key=key, edition=edition, summary="", **wishes)


def second(earlier, **wishes):
    return job(TEXT.replace("rose", "fell"), 2, earlier=earlier, **wishes)


@pytest.fixture
def blog(wordpress):
    return WordPress(**wordpress.entry())


async def refusal(attempt):
    with pytest.raises(Refusal) as caught:
        await attempt
    return caught.value


async def test_a_signed_version_becomes_a_draft_of_ordinary_blocks(wordpress, blog):
    wordpress.call("POST", "tags", {"name": "ports"})

    publication = await blog.publish(job(EVERY_BLOCK))

    [post], [image] = wordpress.posts(), wordpress.call("GET", "media")
    assert (publication.state, publication.url) == ("draft", post["link"])
    assert (post["status"], post["slug"]) == ("draft", "tides")
    assert (post["title"]["raw"], post["excerpt"]["raw"]) == ("Tides", "Why.")
    assert wordpress.call("GET", f"users/{post['author']}")["name"] == "Arthur Author"
    assert not publication.missing_author
    tags = wordpress.call("GET", "tags")
    assert {tag["name"] for tag in tags if tag["id"] in post["tags"]} == {"ports", "港"}
    page = BeautifulSoup(post["content"]["rendered"], "html.parser")
    blocks = " ".join(each.name for each in page.find_all(recursive=False))
    assert blocks == "p figure h2 ol pre ol blockquote figure hr h3 p h2 ol"
    assert [each.get("start") for each in page("ol")] == ["3", "5", None]
    assert page.select_one(page.sup.a["href"]).a["href"] == REPORT
    assert (page.img["src"], page.img["alt"]) == (image["source_url"], "Ships by year")
    assert image["alt_text"] == "Ships by year"
    assert wordpress.visit("/?rest_route=/wp/v2/media") == "[]"


@pytest.mark.parametrize("user", ["administrator", "author"])
async def test_text_stays_text_and_code_is_exact(wordpress, user):
    blog = WordPress(**wordpress.entry(user))
    details = Details(slug="text", description=f"D {RUNNABLE}", tags=("<b>[gallery]",))
    text = TRICKY.replace("SITE", wordpress.url)

    first = await blog.publish(job(text, details=details, goes_live=True))

    page = BeautifulSoup(wordpress.visit(first.url), "html.parser").main
    assert not page.select("script, [role=search], iframe, b, .wp-caption, [onerror]")
    assert page.pre.text == CODE.replace("SITE", wordpress.url)
    assert page.p.code.text == '[gallery] "a" 2x3'
    assert "[/caption] <script>alert(1)</script>" in page.h1.text
    assert "[/caption] <script>alert(1)</script>" in page.p.text
    assert page.img["alt"].replace("\u2060", "") == 'C " onerror="alert(1) [gallery] ＜b＞'
    assert page.select_one("[rel=tag]").text == "<b>[gallery]"
    [post] = wordpress.posts()
    excerpt = BeautifulSoup(post["excerpt"]["rendered"], "html.parser")
    assert "[/caption] <script>alert(1)</script>" in excerpt.text
    assert (await blog.publish(job(text, details=details))).remote_id == first.remote_id


@pytest.mark.parametrize(
    ("user", "author", "missing"),
    [("editor", "Nobody", "Nobody"), ("author", "editor", "editor"), ("author", "author", "")],
)
async def test_an_author_who_cannot_be_given_the_post_is_named(wordpress, user, author, missing):
    blog = WordPress(**wordpress.entry(user))

    publication = await blog.publish(job("# T\n\nText.", details=Details(author=author)))

    assert publication.missing_author == missing


async def test_an_excerpt_that_wordpress_makes_runs_no_shortcode(wordpress, blog):
    draft = await blog.publish(job(f"# T\n\n{RUNNABLE}", details=Details()))
    as_the_editor_saves = wordpress.posts()[0]["content"]["raw"].replace("&#091;", "[")
    fields = {"content": as_the_editor_saves, "status": "publish"}
    wordpress.call("POST", f"posts/{draft.remote_id}", fields)

    front_page = BeautifulSoup(wordpress.visit("/"), "html.parser")
    assert "[caption width=1" in front_page.select_one(".wp-block-post-excerpt").text


async def test_a_post_is_scheduled_goes_live_and_stays_live(wordpress, blog):
    scheduled = await blog.publish(job(goes_live_at=TOMORROW))
    assert (scheduled.state, scheduled.goes_live_at) == ("scheduled", TOMORROW)
    live = await blog.publish(job(earlier=scheduled, goes_live=True))
    assert (live.state, live.url) == ("live", f"{wordpress.url}/tides/")

    too_early = await refusal(blog.publish(second(live, goes_live_at=TOMORROW)))
    assert "live already" in too_early.detail
    updated = await blog.publish(second(live))

    assert (updated.state, updated.remote_id) == ("live", scheduled.remote_id)
    assert "Traffic fell" in wordpress.visit(live.url)
    assert len(wordpress.posts()) == len(wordpress.call("GET", "media")) == 1


async def test_a_lost_response_at_any_step_leaves_one_of_everything(wordpress, blog, monkeypatch):
    send, lost = httpx.AsyncClient.send, set()

    async def losing_each_write_once(client, request, **options):
        response = await send(client, request, **options)
        write = (str(request.url), b"" if "slug" in request.url.params else request.content)
        if request.method == "POST" and write not in lost:
            lost.add(write)
            raise httpx.ReadError("lost")
        return response

    async def persisting(job):
        while True:
            try:
                return await blog.publish(job)
            except Refusal as refusal:
                assert refusal.detail == "lost"

    monkeypatch.setattr(httpx.AsyncClient, "send", losing_each_write_once)
    await persisting(second(await persisting(job())))

    [post] = wordpress.posts()
    assert len(lost) == 8
    assert "Traffic fell" in post["content"]["raw"]
    assert len(post["tags"]) == len(wordpress.call("GET", "tags")) == 2
    assert [it["alt_text"] for it in wordpress.call("GET", "media")] == ["Ships by year"]


async def test_a_worker_that_wakes_after_its_successor_leaves_no_second_post(wordpress, blog):
    send, successor = httpx.AsyncClient.send, []

    async def freezing_before_the_post(client, request, **options):
        if request.method == "POST" and request.url.params["rest_route"] == "/wp/v2/posts":
            monkeypatch.undo()
            successor.append(await blog.publish(job()))
        return await send(client, request, **options)

    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(httpx.AsyncClient, "send", freezing_before_the_post)
        woken = await blog.publish(job())

    [post] = wordpress.posts()
    assert str(post["id"]) == woken.remote_id == successor[0].remote_id


async def test_a_dead_workers_request_that_arrives_late_puts_no_copy_live(wordpress, blog):
    send, delayed = httpx.AsyncClient.send, []

    async def dying_with_the_post(client, request, **options):
        if request.method == "POST" and request.url.params["rest_route"] == "/wp/v2/posts":
            delayed.append(json.loads(request.content))
            raise httpx.ReadError("dead")
        return await send(client, request, **options)

    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(httpx.AsyncClient, "send", dying_with_the_post)
        await refusal(blog.publish(job("# T\n\nText.", goes_live=True)))
    live = await blog.publish(job("# T\n\nText.", goes_live=True))
    wordpress.call("POST", "posts", *delayed)

    public = [str(post["id"]) for post in wordpress.posts() if post["status"] != "draft"]
    assert public == [live.remote_id]


async def test_a_post_that_we_never_heard_of_is_found_under_another_slug(wordpress, blog):
    await blog.publish(job())
    await blog.publish(second(None, details=Details(slug="ebb")))

    assert [post["slug"] for post in wordpress.posts()] == ["ebb"]


async def test_a_slug_that_another_post_holds_is_refused(wordpress, blog):
    theirs = wordpress.call("POST", "posts", {"slug": "tides", "title": "T", "status": "publish"})

    refused = await refusal(blog.publish(job()))

    assert (refused.cause, refused.detail) == ("taken", theirs["link"])
    assert [post["title"]["raw"] for post in wordpress.posts()] == ["T"]


@pytest.mark.parametrize("field", ["title", "content"])
async def test_an_edit_there_is_overwritten_only_by_agreement(wordpress, blog, field):
    first = await blog.publish(job())
    edit = wordpress.posts()[0][field]["raw"].replace("Tides", "Theirs").replace("rose", "Theirs")
    wordpress.call("POST", f"posts/{first.remote_id}", {field: edit})

    with pytest.raises(EditedThere):
        await blog.publish(second(first))
    assert wordpress.posts()[0][field]["raw"] == edit

    await blog.publish(second(first, overwrites=True))
    assert "Theirs" not in wordpress.posts()[0][field]["raw"]


async def test_publishing_the_draft_there_is_no_edit_and_its_settings_stay(wordpress, blog):
    first = await blog.publish(job())
    tag = wordpress.call("POST", "tags", {"name": "Theirs"})["id"]
    tags = [*wordpress.posts()[0]["tags"], tag]
    theirs = {"status": "publish", "slug": "theirs", "excerpt": "Theirs.", "tags": tags}
    wordpress.call("POST", f"posts/{first.remote_id}", theirs)

    updated = await blog.publish(second(first, details=DETAILS.model_copy(update={"tags": ()})))

    [post] = wordpress.posts()
    assert updated.state == "live"
    assert (post["slug"], post["excerpt"]["raw"], post["tags"]) == ("theirs", "Theirs.", [tag])


async def test_a_trashed_post_returns_only_by_agreement_and_a_deleted_one_is_new(wordpress, blog):
    first = await blog.publish(job(goes_live=True))
    wordpress.call("DELETE", f"posts/{first.remote_id}")
    with pytest.raises(EditedThere):
        await blog.publish(second(first))

    back = await blog.publish(second(first, overwrites=True))
    assert (back.state, back.remote_id) == ("draft", first.remote_id)
    assert wordpress.posts()[0]["slug"] == "tides"

    wordpress.call("DELETE", f"posts/{first.remote_id}", force=True)
    new = await blog.publish(second(back))
    assert [str(post["id"]) for post in wordpress.posts()] == [new.remote_id]


async def test_check_says_what_the_account_may_do_and_writes_nothing(wordpress):
    found = await WordPress(**wordpress.entry("contributor")).check()

    assert found.startswith("contributor may write drafts; may not go live, add images")
    assert wordpress.posts() == []


async def test_each_refusal_names_its_cause(wordpress, blog, monkeypatch):
    def at(url):
        return WordPress(**wordpress.entry() | {"url": url})

    contributor = WordPress(**wordpress.entry("contributor"))
    going_live = contributor.publish(job("# T\n\nText.", goes_live=True))
    assert (await refusal(going_live)).cause == "not_allowed"
    assert wordpress.posts() == []
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nobody = at(f"http://127.0.0.1:{closed.getsockname()[1]}")
        assert (await refusal(nobody.check())).cause == "unreachable"
    assert (await refusal(at(f"{wordpress.url}/readme.html").check())).cause == "not_found"
    moved = await refusal(at(f"{wordpress.url}/wp-admin/edit.php").check())
    assert (moved.cause, moved.detail) == ("not_found", f"HTTP 302 → {wordpress.url}/wp-login.php")
    monkeypatch.setenv(blog.secret_env, "wrong")
    assert (await refusal(blog.check())).cause == "bad_secret"
    monkeypatch.delenv(blog.secret_env)
    assert (await refusal(blog.check())).cause == "no_secret"
