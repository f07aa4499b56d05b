import codecs
import json
import random
import re

import pytest

from agents.sources.files.readers import UnreadableError
from agents.sources.files.reading import read_page

FIRST = "The ferry company has run the crossing since the bridge was closed to heavy lorries. " * 2
SECOND = "Passengers who cross every day may buy a book of tickets from the purser on board. " * 2
STORY = f"<p>{FIRST}</p><p>{SECOND}</p>"
OTHER = "A reader from the far shore insists that 9,900 lorries were turned away in one summer. "


def page(inside="", *, before="", after="", head="<title>Ferry news</title>", lead=""):
    article = f"<article><h1>Ferry news</h1>{lead}{STORY}{inside}</article>"
    return f"<html><head>{head}</head><body>{before}{article}{after}</body></html>"


def read(html):
    return read_page("a.html", html if isinstance(html, bytes) else html.encode())


@pytest.mark.parametrize(
    ("inside", "shown"),
    [
        ("<figure><img><figcaption>Deck of 48 cars</figcaption></figure>", "Deck of 48 cars"),
        ("<p>It sank on <time>4 May 1931</time> in fog.</p>", "It sank on 4 May 1931 in fog."),
        ("<p>It moved 10<sup>6</sup> tonnes.</p>", "10⁶ tonnes"),
        (
            "<table><tr><th>Log<th>Trips<tr><td><a href=a>The master's log</a><td>41</table>",
            "| 41 |",
        ),
        (
            "<table><tr><th>Fare<th>Has<tr><td>Day<td><ul><li>2 trips<li>Tea</ul></table>",
            "trips; Tea",
        ),
        ("<p>It draws <math><mn>3.2</mn></math> metres.</p>", "draws 3.2 metres"),
        ('<p>So <script type="math/tex">v = 14</script> knots.</p>', "v = 14 knots"),
        ("<div class=recommended><p>Season ticket £70</p></div>", "Season ticket £70"),
        ("<dl><dt>Beam<dd>14 m</dl>", "Beam\n\n14 m"),
        ("<form><label>Berths <input value=36></label></form>", "Berths 36"),
        ("<ol start=7><li>Cast off</ol>", "7. Cast off"),
        ("<div class=footnotes><ol><li><a href=/log>The log, page 8</a></ol></div>", "page 8"),
        ("<pre><span class=linenos>1</span><div class=comment># knots</div></pre>", "    # knots"),
        ("<aside class=factbox><p>Built in 1988</p></aside>", "Built in 1988"),
        ("<section id=related-work><h2>Related work</h2><p>Of 1921.</p></section>", "Of 1921."),
        ("<aside><h3>In figures</h3><p>41 crew</p></aside>", "41 crew"),
        ("<section id=sharing><h2>Sharing</h2><p>Up to 5 seats.</p></section>", "5 seats"),
        ("<div class=newsletter-item><p>Fares rose 2%.</p></div>", "rose 2%"),
        (
            "<table><tr><th>A<th>B<tr><td><img alt=Yes><td><i class=sr-only>No</i></table>",
            "Yes | No",
        ),
        ("<table><tr><th>A<th>B<tr><td style='visibility:hidden'>9<td>6</table>", "|  | 6 |"),
        ("<div role=table><p role=row><i role=cell>12</i><i role=cell>340</i></div>", "12 | 340"),
        ("<details><summary>Dogs</summary>Dogs pay £2.</details>", "Dogs pay £2."),
        ("<div role=tabpanel hidden><p>Winter: 6 trips</p></div>", "Winter: 6 trips"),
        ("<button aria-controls=b>Bikes</button><p id=b style='display:none'>£3</p>", "£3"),
        ("<style>.p{display:none}.p.on{display:block}</style><p class=p>Cars £9</p>", "Cars £9"),
        ("<style>@media print{.p{display:none}}</style><p class=p>Vans £12</p>", "Vans £12"),
        ("<style>.menu .p{display:none}</style><p class=p>Vans £12</p>", "Vans £12"),
        ("<p>港には<b>「当番」</b>がある。</p>", "港には「当番」がある。"),
    ],
)
def test_each_kind_of_content_in_an_article_is_read(inside, shown):
    assert shown in read(page(inside)).text


def test_the_lines_between_a_headline_and_its_text_are_read():
    lead = "<h1>Ferry news</h1><p>Fares fell 8%.</p><div class=byline><a href=/d>The desk</a></div>"
    html = f"<div><div>{lead}</div><div class=article-body>{STORY * 2}</div></div>"

    assert read(html).text.startswith("# Ferry news\n\nFares fell 8%.\n\nThe desk\n\nThe ferry")


@pytest.mark.parametrize(
    "html",
    [
        page(f"<p hidden>{OTHER}</p>"),
        page("<p>It took <del>9,900</del> 900 cars.</p>"),
        page(
            f"<p class='a old'>{OTHER}</p>", head="<style>/* x */ b, p.old {display: none}</style>"
        ),
        page("<p><i class=was>9,900</i></p><style>p > .was{text-decoration:line-through}</style>"),
        page("<div class=accordion><div><s>9,900</s><p hidden>9,900</p></div></div>"),
        page("<p>See <a href=#old>below</a>.</p><p id=old hidden>9,900</p>"),
        page(after=f"<aside><p>{OTHER * 9}</p></aside>"),
        page(after=f"<div id=sidebar><p>{OTHER * 9}</p></div>"),
        page(after=f"<div id=col2><p>{OTHER}</p></div>"),
        page(after=f"<article><h2><a href=/b>Lorries</a></h2><p>{OTHER}</p></article>"),
        page(f"<section id=comments><h2>Comments</h2><p>{OTHER * 9}</p></section>"),
        page(f"<div class=user-comments><p>{OTHER}</p></div>"),
        page(f"<div><h3>Related stories</h3><p>{OTHER}</p></div>"),
        page("<ul><li><a href=/a>9,900 lorries turned away</a><li><a href=/b>Tides</a></ul>"),
        page(f"<div><h4>About the author</h4><p>{OTHER}</p></div>"),
        page("<p class=newsletter-box>Sign up with 9,900 others.</p>"),
        page("<p>Read more: <a href=/b>9,900 lorries turned away</a></p>"),
        page(f"<h3>Related posts</h3><ul><li><a href=/b>Lorries</a> {OTHER}</ul>"),
        page(before=f"<div class=cookieBanner><p>{OTHER}</p></div>"),
        page(before="<nav><a href=/>9,900 routes</a></nav>", after=f"<footer>{OTHER}</footer>"),
        f"<table><tr><td><a href=/a>9,900 routes</a><td><h1>Ferry news</h1>{STORY * 2}</table>",
    ],
    ids=lambda _: "",
)
def test_what_is_hidden_struck_or_beside_the_article_is_not_read(html):
    text = read(html).text

    assert FIRST.strip() in text
    assert "9,900" not in text
    assert "|" not in text


@pytest.mark.parametrize(
    "html",
    [
        page().replace("<body>", "<body style='display:none'>"),
        page(head="<style>body{visibility:hidden}</style>"),
        page(before="<div id=app hidden>", after="</div>"),
        page(before="<div class=sidebar-layout>", after="</div>"),
        page(before="<noscript>", after="</noscript><script src=a.js></script>"),
        page(before="<div>" * 1000),
        page(before="</body></html>"),
    ],
    ids=lambda _: "",
)
def test_an_article_is_read_whatever_is_wrapped_around_it(html):
    assert SECOND.strip() in read(html).text


def test_a_page_too_long_to_show_trafilatura_is_read_whole():
    days = [
        f"<div><p>On day {n} the ferry <b>sailed</b> as planned.</p></div>" for n in range(1100)
    ]

    assert re.findall(r"\d+", read("".join(days)).text) == list(map(str, range(1100)))


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        (
            "<title>Just a moment...</title><h1>port.example</h1><p>This may take a while.",
            "robot_check",
        ),
        (
            "<h1>Access Denied</h1><p>This server will not give you that address today.",
            "robot_check",
        ),
        (
            "<p>Please verify you are human. We do this to keep the site quick for all.",
            "robot_check",
        ),
        ("<h1>確認</h1><p>ロボットではないことを確認してください。</p>", "robot_check"),
        (
            "<h1>Nearly there</h1><p>Please solve the captcha. It keeps our shop quick.",
            "robot_check",
        ),
        ("<h1>Port</h1><div class=g-recaptcha></div>", "robot_check"),
        (
            "<nav><a href=/>Home</a></nav><div id=root></div><script src=a></script>",
            "needs_scripts",
        ),
        ("<h1>Port data</h1><p>Loading…</p>", "needs_scripts"),
        ("<p>読み込み中...</p><p>JavaScriptを有効にしてください。</p>", "needs_scripts"),
        ("<h1>Sign in</h1><input type=password>", "login_wall"),
        ("<h1>Port</h1><p>Log in to go on.<form><input type=password></form>", "login_wall"),
        ("<title>ログイン | 港</title><form>メールアドレス<input name=a></form>", "login_wall"),
        ("<h1>Fares fall</h1><p>Subscribe to keep reading.", "login_wall"),
        ("<h1>404 Not Found</h1><p>Nothing is kept at that address.", "gone"),
        ("<div>" * 3000 + STORY, "too_large"),
    ],
    ids=lambda it: it[:20],
)
def test_a_page_that_stands_in_for_the_source_is_refused(html, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(html)


@pytest.mark.parametrize(
    ("headline", "notice"),
    [
        ("Slip closed", "The slip is shut on Monday."),
        ("Loading bay moved", "Loading starts at 6."),
        ("Access denied to the east pier", "Anglers may not use it until the rail is mended."),
        (
            "Why sites test us",
            "Many sites ask you to prove you are human. Few people enjoy it, and "
            "a survey of the town found that most give up.",
        ),
    ],
)
def test_a_short_notice_is_read_beside_a_login_box_and_whatever_its_words(headline, notice):
    box = "<form><input type=password></form><script src=a.js></script>"

    assert notice in read(f"<h1>{headline}</h1><p>{notice}</p>{box}").text


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("Fares fall | The Estuary Daily Post", STORY),
        ("Fares fall - Estuary Post", f"<h2>Background</h2>{STORY}"),
        ("Estuary Post: news", f"<article><h1>Fares fall<a href=#a>¶</a></h1>{STORY}</article>"),
        (
            "Estuary Post | Fares fall",
            f"<h1><a href=/>Estuary Post</a></h1><h2>Fares fall</h2>{STORY}",
        ),
        ("Fares fall | Estuary Post", f"<header><h1>Estuary Post</h1></header>{STORY}"),
        ("Estuary Post", f"<h1>Estuary Post</h1><article><h2>Fares fall</h2>{STORY}</article>"),
        ("Fares fall", f"<main>{STORY}<h1>Who pays</h1>{STORY}</main>"),
        ("Untitled", f"<h1>Fares fall</h1>{STORY}"),
    ],
    ids=lambda it: it[:20],
)
def test_the_title_is_the_headline(title, body):
    assert read(f"<title>{title}</title><body>{body}").source.title == "Fares fall"


def linked_data(**fields):
    return f"<script type='application/ld+json'>{json.dumps({'@graph': [fields]})}</script>"


@pytest.mark.parametrize(
    "html",
    [
        page(
            head=linked_data(**{"@type": "NewsArticle", "datePublished": "2023-06-14T23:00-05:00"})
        ),
        page(head="<meta name=citation_publication_date content=2023/06/14>"),
        page(lead="<p>By the desk, <time datetime=2023-06-14>Wednesday</time></p>"),
        page(lead="<p>Updated 2 July 2023</p><p>Published June 14, 2023</p>"),
        page(lead="<div>令和5年6月14日</div>"),
        page("<footer>Posted on 14 June 2023</footer>"),
    ],
    ids=lambda _: "",
)
def test_the_date_is_that_of_the_metadata_or_the_dateline(html):
    assert read(html).source.date == "2023-06-14"


@pytest.mark.parametrize(
    "html",
    [
        page(head=linked_data(**{"@type": "Comment", "datePublished": "2023-06-14"})),
        page(lead="<p>The slip opened on <time datetime=2023-06-14>14 June 2023</time>.</p>"),
        page(lead="<p class=event-date>14 June 2023</p>"),
        page(lead="<p class=date>06/07/2023</p>"),
        page("<h2>Next regatta</h2><p><time datetime=2023-06-14>14 June 2023</time></p>"),
        page("<div class=comments><p>Posted on 14 June 2023</p></div>"),
        page(before="<header><p class=date>14 June 2023</p></header>"),
    ],
    ids=lambda _: "",
)
def test_the_date_of_something_else_does_not_date_the_article(html):
    assert read(html).source.date == ""


@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [
        ("<meta charset=iso-8859-1>", "cp1252", "“£30” – €35"),
        ("<meta http-equiv=content-type content='text/html; charset=Shift_JIS'>", "cp932", "①港"),
        ("<!-- <meta charset=utf-8> --><meta charset=koi8-r>", "koi8-r", "Порт"),
        ("<meta charset=utf-16>", "utf-8", "£30"),
        ("<meta charset=shift_jis>", "utf-8-sig", "港"),
        ("<meta charset=utf-8>", "cp1252", "The fare is £30 for a day."),
        ("<meta charset=utf-8>", "cp932", "港の当番は毎朝六時に交代します。"),
        ("", "cp1252", "The fare is £30 for a café owner."),
    ],
)
def test_a_page_is_decoded_as_it_declares_unless_that_is_false(declared, encoding, text):
    assert read(codecs.encode(f"{declared}<p>{text}</p>", encoding)).text == text


def test_jumbled_markup_is_never_called_damaged_and_never_shows_struck_text():
    tags = [
        "div",
        "p",
        "article",
        "h1",
        "table",
        "tr",
        "td",
        "a href=#a",
        "main",
        "li",
        "form",
        "time",
    ]
    pieces = [f"<{tag}>" for tag in tags] + [f"</{tag.split()[0]}>" for tag in tags]
    pieces += [FIRST, "3 May 2020", "<s>9,900</s>", "<style>a{}}{</style>", "&#1;", "<o:p>", "<br>"]
    chance = random.Random(13)

    for _ in range(40):
        try:
            assert "9,900" not in read("".join(chance.choices(pieces, k=30))).text
        except UnreadableError as error:
            assert error.cause == "empty"
