"""How a file cites, whom it names, and what an edited one keeps."""

import io

import docx
import pytest
from bs4 import BeautifulSoup

from agents.editorial.export import export
from agents.editorial.model.evidence import Passage, Source
from agents.editorial.model.origin import Origin
from tests.agents.editorial.export.pieces import PASSAGES, piece
from tests.agents.sources.test_uploads import saved, upload

OWN = Origin(name="post.md", author="Ines")
LINK = "([Tide tables](https://example.org/tides))"
TEXT = """\
# Tides

Forty boats moor here.[^boats] High water is at six.[^high] Low water is at noon.[^low] Go early.

| Tide | Time |
| --- | --- |
| High[^high] | Six[^boats] |

The quay is long [^boats]. It floods in spring.[^high]
"""


def body(text=TEXT, **fields):
    return export(piece(text, **fields), "md").decode()


def page(url, **fields):
    return Passage(source=Source(address=url, url=url, title="Secret plan", **fields), text="x")


@pytest.mark.parametrize("origin", [None, OWN])
def test_a_run_from_one_source_is_cited_once_in_each_style(origin):
    mark = "[^source-2]" if origin else "[^2]"

    assert f"at six. Low water is at noon.{mark} Go" in body(origin=origin)
    linked, bare = body(citations="links", origin=origin), body(citations="none", origin=origin)
    assert f"here. High water is at six. Low water is at noon {LINK}. Go early." in linked
    assert bare.endswith("The quay is long. It floods in spring.\n")
    assert "[^" not in linked + bare and "notes" not in linked + bare


def test_an_uncited_sentence_ends_a_run():
    assert "Six.[^1] I like it. Noon.[^1]" in body("Six.[^high] I like it. Noon.[^low]")


def test_links_are_set_as_japanese_sets_them():
    assert f"満潮は六時です（{LINK[1:-1]}）。" in body("満潮は六時です。[^high]", citations="links")


def test_the_page_and_word_have_links_and_no_list():
    linked = piece(TEXT, citations="links")
    html = BeautifulSoup(export(linked, "html"), "lxml")
    word = docx.Document(io.BytesIO(export(linked, "docx")))

    assert {(a.text, a["href"]) for a in html("a")} == {("Tide tables", PASSAGES["low"].source.url)}
    assert word.paragraphs[-1].text == "The quay is long. It floods in spring (Tide tables)."


@pytest.mark.parametrize(
    "private",
    [
        page("http://wiki/plan"),
        page("https://git.corp.internal/plan"),
        page("http://10.1.2.3/plan"),
        page("http://[fd00::1]/plan"),
        page("https://wiki.example.com/plan", intranet=True),
        page("https://ines:pw@example.com/plan"),
        page("https://example.com/plan?access_token=abc"),
        page("https://acme.slack.com/archives/C1/plan"),
    ],
    ids=lambda it: it.source.url,
)
@pytest.mark.parametrize("origin", [None, OWN])
def test_public_copy_names_nothing_private(private, origin):
    url = private.source.url
    text = (
        f"# Tides\n\nSix.[^boats][^x][^high] See [the rota]({url}), [this][r] or {url}.\n\n"
        f"Open http://localhost:8080 and `http://wiki/code`.\n\n[r]: {url}\n"
    )
    fields = {"passages": PASSAGES | {"x": private}, "links": (url,), "origin": origin}

    for style in ("footnotes", "links"):
        for kind in ("md", "html"):
            copy = export(
                piece(text, citations=style, for_the_public=True, **fields), kind
            ).decode()
            assert "plan" not in copy and "notes.pdf" not in copy and "Harbour notes" not in copy
            assert "See the rota, this or …." in copy and "example.org/tides" in copy
            assert "http://localhost:8080" in copy and "http://wiki/code" in copy


@pytest.mark.parametrize(
    ("style", "public"),
    [("footnotes", False), ("footnotes", True), ("links", True), ("none", False)],
)
@pytest.mark.parametrize(("kind", "origin"), [("md", None), ("docx", None), ("md", OWN)])
async def test_an_edited_file_keeps_the_citations_that_it_did_not_show(style, public, kind, origin):
    stored = piece(TEXT, origin=origin)
    content = export(piece(TEXT, origin=origin, citations=style, for_the_public=public), kind)
    assert await upload(f"a.{kind}", content, stored) == TEXT

    wanted = TEXT
    for old, new in {
        "Forty": "Some forty",
        "is at six": "comes at six",
        "Six": "Six am",
        "spring": "March",
    }.items():
        wanted = wanted.replace(old, new)
        if kind == "md":
            content = content.replace(old.encode(), new.encode())
        else:
            word = docx.Document(io.BytesIO(content))
            for each in word.element.xpath("//w:t"):
                each.text = each.text.replace(old, new)
            content = saved(word)

    assert await upload(f"a.{kind}", content, stored) == wanted


@pytest.mark.parametrize(
    "link",
    [
        "[the plan](file:///Users/ines/secret.docx)",
        "![the plan](/Users/ines/secret.png)",
        r"[the plan](C:\Users\ines\secret.docx)",
        '[the plan](https://example.org "http://wiki.corp/secret")',
    ],
)
def test_public_copy_of_an_own_draft_names_no_file_on_a_disk(link):
    shown = body(f"See {link} and [fees](/home/fees).\n", origin=OWN, for_the_public=True)

    assert "secret" not in shown
    assert "the plan" in shown and "[fees](/home/fees)" in shown
