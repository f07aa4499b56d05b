import io
import re
import zipfile

import docx
import pytest
import yaml
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from agents.editorial.export import export, file_name
from agents.editorial.model.evidence import Passage, Source
from tests.agents.editorial.export.pieces import APPROVED, piece

HOSTILE = """\
# A: b <script>x</script> {{ site.key }}

<img src=x onerror=alert(1)> ![pixel](https://evil.example/p.png) [go](javascript:alert(1))
[elsewhere](https://evil.example/) {% include secret %} {{< figure >}} \x0b &#1; [^odd]
{: onclick="x"}

```
{{ code }} </code><script>x</script>
```
"""
ODD_SOURCE = Source(address="a.md", title="<b>{{ x }}</b>\x01 [a](https://evil.example)")


def hostile():
    passages = {"odd": Passage(source=ODD_SOURCE, text="x")}
    return piece(HOSTILE, passages=passages, approved_by="A\n---\nlayout: {{ evil }}")


def site_file(piece):
    _, fields, body = export(piece, "md").decode().split("---\n", 2)
    return yaml.safe_load(fields), body


def word_file(piece):
    return docx.Document(io.BytesIO(export(piece, "docx")))


def test_markdown_says_who_approved_which_text():
    fields, _ = site_file(piece(**APPROVED))

    assert fields | {"date": str(fields["date"])} == {
        "title": "The harbour",
        "date": "2026-04-01",
        "version": 3,
        "hash": f"sha256:{piece().digest}",
        "approved_by": "Editor",
        "approved_at": "2026-04-01T09:30:00+00:00",
        "draft": False,
    }
    assert site_file(piece())[0]["draft"] is True


def test_footnotes_are_numbered_by_source():
    _, body = site_file(piece())

    assert "# The harbour\n\nHigh water is at six.[^1] Low water is at noon. [^1][^2]\n" in body
    assert body.endswith(
        "[^1]: [Tide tables](https://example.org/tides) (`example.org`, 2026-03-31)\n"
        "[^2]: Harbour notes (notes.pdf)\n"
    )


def test_every_citation_on_the_page_leads_to_its_source():
    page = BeautifulSoup(export(piece(), "html"), "lxml")

    assert {mark["href"] for mark in page.select("sup a")} == {"#source_1", "#source_2"}
    assert page.select_one("#source_1 a")["href"] == "https://example.org/tides"
    assert "default-src 'none'" in page.select_one("meta[http-equiv]")["content"]
    assert [item.text for item in page.select("ul ol li")] == ["Bow", "Stern"]


def test_a_japanese_article_is_set_as_japanese():
    page = BeautifulSoup(export(piece("# 港\n\n満潮は、\nあさです。"), "html"), "lxml")

    assert (page.html["lang"], page.p.text) == ("ja", "満潮は、あさです。")


def test_word_has_real_structure_and_links():
    file = word_file(piece())
    styles = {each.text: each.style.name for each in file.paragraphs}
    links = [link for each in file.paragraphs for link in each.hyperlinks]

    assert styles["Before you sail"] == "Heading 2"
    assert styles["The sea is patient."] == "Quote"
    assert file.element.xpath("//w:p[.//w:t='Bow']//w:ilvl/@w:val") == ["1"]
    assert file.tables[0].cell(2, 1).text == "12:00"
    assert {link.address for link in links} - {""} == {
        "https://example.org/forecast",
        "https://example.org/tides",
    }
    bookmarks = set(file.element.xpath("//w:bookmarkStart/@w:name"))
    assert {link.fragment for link in links} - {""} == bookmarks == {"source_1", "source_2"}


def test_draft_text_stays_text_on_a_site_and_on_the_page():
    text = export(hostile(), "md").decode()
    fields, body = text.removeprefix("---\n").split("\n---\n", 1)
    site = MarkdownIt().use(footnote_plugin).render(body)

    assert not re.search(r"\{[{%]|(?<!\\)\{:", re.sub(r"(?s)\{% raw %.*endraw %\}", "", text))
    assert "layout" not in yaml.safe_load(fields) and "<script" not in fields
    for html in (site, export(hostile(), "html")):
        page = BeautifulSoup(html, "lxml")
        assert not page.select("script, img, b, a:not([href^='#'])")
        assert "<img src=x onerror=alert(1)>" in page.text


def test_draft_text_stays_text_in_word():
    file = word_file(hostile())

    assert not [link for link in file.part.rels.values() if link.is_external]
    assert "<script>x</script>" in file.paragraphs[0].text


def test_a_piece_from_memory_says_so_in_every_format():
    unsourced = piece("# Tides\n\nThey turn.", from_memory=True)

    assert b"No sources." in export(unsourced, "md")
    assert b"No sources." in export(unsourced, "html")
    assert word_file(unsourced).paragraphs[-1].text.startswith("No sources.")


def test_an_editors_own_footnote_is_not_taken_for_a_source():
    _, body = site_file(piece("Six.[^high] Or so.[^1]\n\n[^1]: I asked.\n"))

    assert "Six.[^1] Or so.[^note-1]\n\n[^note-1]: I asked.\n" in body


@pytest.mark.parametrize("label", ["aside", "注", "n.1"])
def test_an_editors_footnote_is_a_footnote_in_every_format(label):
    noted = piece(f"Six.[^{label}]\n\n[^{label}]: I asked.\n\n    *Twice*.\n")

    site = MarkdownIt().use(footnote_plugin).render(site_file(noted)[1])
    page = BeautifulSoup(export(noted, "html"), "lxml")
    word = word_file(noted).element

    assert BeautifulSoup(site, "lxml").select_one(".footnote-item em").text == "Twice"
    note = page.find(id=page.select_one("p sup a")["href"][1:])
    assert [each.text for each in note.select("p")] == ["I asked.", "Twice."]
    assert set(word.xpath("//@w:anchor")) == set(word.xpath("//w:bookmarkStart/@w:name")) != set()


def test_a_drafts_own_front_matter_is_not_exported_as_text():
    fields, body = site_file(piece('+++\ntitle = "Old"\n+++\n# New\n'))

    assert (fields["title"], body) == ("New", "\n# New\n")


def test_a_word_file_does_not_depend_on_the_clock():
    content = export(piece(), "docx")

    assert content == export(piece(), "docx")
    assert {part.date_time[0] for part in zipfile.ZipFile(io.BytesIO(content)).filelist} == {1980}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("# The *harbour*, ../now[^high]", "the-harbour-now-v3.md"),
        ("# 港の話", "港の話-v3.md"),
        ("No title", "article-v3.md"),
    ],
)
def test_a_file_is_named_for_its_title_and_version(text, name):
    assert file_name(piece(text), "md") == name
