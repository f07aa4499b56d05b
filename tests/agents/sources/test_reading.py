import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.sources.files.reading import LARGEST_FILE, UnreadableError, read_page

MARKDOWN = """---
title: "Tides: a guide"
---
High water
----------

A **pilot** reads [the gauge](https://a.example/secret)
![a chart](chart.png) <b>first</b> &amp; last.<!-- hidden -->

<aside><script>alert(1)</script>An aside.</aside>

* 水先人は
  港にいる。

| Ship | Fee |
| --- | --- |
| Small | 420 |

```
# no heading
```
"""


def test_markdown_becomes_prose_with_its_headings():
    page = read_page("tides.md", MARKDOWN.encode())

    assert page.source.title == "Tides: a guide"
    assert page.text.split("\n\n") == [
        "## High water",
        "A pilot reads the gauge first & last.",
        "An aside.",
        "- 水先人は港にいる。",
        "| Ship | Fee |\n| Small | 420 |",
        "    # no heading",
    ]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("---\ntitle: Tides: a guide\n---\nText.", "Tides: a guide"),
        ("---\nlang: en\n---\n# *Tides*\nText.", "Tides"),
        ("Text.", "a.md"),
    ],
)
def test_the_title_is_from_front_matter_else_a_heading_else_the_name(text, title):
    assert read_page("notes/a.md", text.encode()).source.title == title


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_a_file_saved_on_windows_reads_the_same(encoding):
    text = "---\ntitle: 潮\n---\n水先人は、満潮の時刻に合わせて船を港へ導きます。\n"

    saved = text.replace("\n", "\r\n").encode(encoding)

    assert read_page("a.md", saved) == read_page("a.md", text.encode())


def test_plain_text_is_not_taken_for_markup():
    assert read_page("a.TXT", b"Use <b> and 2*3*4.").text == "Use <b> and 2*3*4."


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.png", b"text", "unsupported"),
        ("a.md", b" \n", "empty"),
        ("a.md", bytes(range(256)), "not_text"),
        pytest.param("a.md", b"a" * (LARGEST_FILE + 1), "too_large", id="too_large"),
    ],
)
def test_a_file_that_cannot_be_read_gives_its_cause(name, content, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_page(name, content)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from([*"<>[]`|&#\n ", "<![", "<pre>", "</pre>", "<div>", "---\n", "a"])))
def test_broken_markup_does_not_lose_the_text_before_it(pieces):
    assert "Tides turn." in read_page("a.md", f"Tides turn.\n\n{''.join(pieces)}".encode()).text
