"""The team's own draft on its way out, and back in."""

import pytest

from agents.editorial.export import export, file_name
from agents.editorial.model.brief import Brief
from agents.editorial.model.origin import Origin
from agents.editorial.model.research import Research
from agents.render.drafts import cited_text, difference
from tests.agents.editorial.export.pieces import PASSAGES, TIDES, piece
from tests.agents.sources.test_uploads import retyped, upload

POST = """\
---
title: 'Pilots: a `year`'
version: 1
---

import Chart from './chart'

The pilots[^1] keep [a log](https://quay.example/log) and
[a rota][rota], as [we said](/2025/pilots).[^source-1]  \t
They start at dawn.

{{< figure src="https://quay.example/a.png" >}}
<Chart data={ships} onload="go()" /><script>go()</script>

![A red boat](boat.png "At dawn") [Run](javascript:go())

#### Tides

```
print("{{ tide }}[^1]")
```

[rota]: https://quay.example/rota
[^1]: Twelve of them.
[^source-1]: Our own source.
"""
CITING = POST.replace(
    "#### Tides\n",
    "#### Tides\n\nHigh water is at six.[^high] Low water is at noon.[^low, boats]\n",
)


def own(text=CITING, name="post.mdx", **origin):
    return piece(text, links=(), origin=Origin(name=name, author="Ann", **origin))


@pytest.mark.parametrize("text", [POST, POST.replace("\n", "\r\n")])
def test_the_markdown_file_is_their_text_to_the_byte(text):
    assert export(own(text), "md") == text.encode()


def test_the_file_gets_back_the_line_ends_that_reading_took():
    assert export(own(POST.strip(), crlf=True), "md") == POST.replace("\n", "\r\n").encode()


def test_passage_markers_become_footnotes_beside_theirs():
    assert export(own(), "md").decode() == (
        CITING.replace("[^high]", "[^source2-1]").replace(
            "[^low, boats]", "[^source2-1][^source2-2]"
        )
        + "\n[^source2-1]: [Tide tables](https://example.org/tides) (`example.org`, 2026-03-31)"
        + "\n[^source2-2]: Harbour notes (notes.pdf)\n"
    )


def test_a_source_s_title_brings_no_template_into_their_file():
    source = TIDES.model_copy(update={"title": "{{ secret }} <Run />"})
    passages = {"high": PASSAGES["high"].model_copy(update={"source": source})}

    file = export(own("Six.[^high]").model_copy(update={"passages": passages}), "md").decode()

    assert "{{" not in file
    assert r"\<Run" in file


@pytest.mark.parametrize(
    ("name", "kind", "ending"),
    [("a.mdx", "md", "mdx"), ("a.docx", "md", "md"), ("a.mdx", "html", "html")],
)
def test_the_file_has_the_front_matter_s_title_and_their_ending(name, kind, ending):
    assert file_name(own(name=name), kind) == f"pilots-a-year-v3.{ending}"


def test_the_page_has_their_title_links_and_alt_text_and_runs_nothing():
    page = export(own(), "html").decode()

    assert "<title>Pilots: a year</title>" in page
    assert "<h1>Pilots: a <code>year</code></h1>" in page
    assert '<a href="https://quay.example/log">a log</a>' in page
    assert '<a href="https://quay.example/rota">a rota</a>' in page
    assert "A red boat" in page
    assert not any(it in page for it in ("<script", "<Chart", "<img", 'href="javascript'))


@pytest.mark.parametrize("kind", ["md", "docx"])
async def test_an_untouched_file_changes_nothing(kind):
    assert await upload(f"a.{kind}", export(own(), kind), own()) == CITING


@pytest.mark.parametrize(
    ("old", "new"),
    [("version: 1", "version: 1\ntags: [sea]"), ("at noon", "at one"), ("ships", "boats")],
)
async def test_an_edit_in_markdown_is_kept_and_the_markers_come_back(old, new):
    first = own("Not this one.").model_copy(update={"number": 1})

    text = await upload("a.mdx", retyped("md", old, new, own()), first, own())

    assert text == CITING.replace(old, new)


async def test_an_edit_in_word_leaves_the_rest_alone():
    text = await upload("a.docx", retyped("docx", "at noon", "at one", own()), own())

    assert text == CITING.replace("at noon", "at one")


async def test_a_paragraph_edited_in_word_keeps_its_links():
    text = await upload("a.docx", retyped("docx", "They start", "All start", own()), own())

    assert "[a log](https://quay.example/log)" in text
    assert "[we said](/2025/pilots).[^source-1]" in text


@pytest.mark.parametrize("gap", [" ", "\n  "], ids=["beside its name", "under it"])
async def test_a_title_changed_in_word_goes_into_the_front_matter(gap):
    sent = own(CITING.replace("title: ", f"title:{gap}"))

    text = await upload("a.docx", retyped("docx", "Pilots: a", "Tugs: a", sent), sent)

    assert text == CITING.replace("'Pilots: a `year`'", '"Tugs: a year"')


def test_slack_shows_the_front_matter_the_title_and_unwrapped_lines_with_their_links():
    shown = cited_text("en", POST, Research(brief=Brief(subject="Pilots")), {}, own=True)

    assert shown.startswith("```\n---\ntitle: 'Pilots: a `year`'\nversion: 1\n---\n```\n\n# Pilots")
    assert "[a log](https://quay.example/log) and [a rota](https://quay.example/rota)," in shown
    assert "](javascript" not in shown


def test_slack_shows_a_change_to_the_front_matter():
    assert "version: 2" in difference(POST, POST.replace("version: 1", "version: 2"), {})
