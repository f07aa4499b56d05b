import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.sources.files.readers import LARGEST_FILE, UnreadableError
from agents.sources.files.reading import read_page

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
        ("---\ntitle: Untitled\n---\n# Tides\nText.", "Tides"),
        ("By Ann\n\n# Tides\nText.\n# Notes\nText.", "Tides"),
        ("Text.\n\n## Some context\nText.", "a.md"),
        ("# Introduction\nText.\n# Method\nText.", "a.md"),
        ("# 1. Tides\nText.\n# 2. Fog\nText.", "a.md"),
        ("We sailed.\n\n# Tides\nText.\n# Fog\nText.", "a.md"),
    ],
)
def test_the_title_is_from_front_matter_else_the_headline_else_the_name(text, title):
    assert read_page("notes/a.md", text.encode()).source.title == title


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_a_file_saved_on_windows_reads_the_same(encoding):
    text = "---\ntitle: 潮\n---\n水先人は、満潮の時刻に合わせて船を港へ導きます。\n"

    saved = text.replace("\n", "\r\n").encode(encoding)

    assert read_page("a.md", saved) == read_page("a.md", text.encode())


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("£30", "cp1252"),
        ("She said “it’s €4” – at the café.", "cp1252"),
        ("Tides turn. " * 30_000 + "It is £30.", "cp1252"),
        ("港の使用料は三千円です。", "euc_jp"),
        ("担当: 総務", "cp932"),
        ("It is £30.", "utf-16-le"),
    ],
    ids=range(6),
)
def test_text_in_an_older_encoding_is_read_as_it_was_written(text, encoding):
    assert read_page("a.txt", text.encode(encoding)).text == text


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


@pytest.mark.parametrize(
    "front_matter",
    [
        '+++\ntitle = "The `tide` tool"\ndate = 2026-03-31T08:00:00Z\nauthors = ["Ann", "Bo"]\n+++',
        '+++\npath = "news/2026/03/31/tide"\ntitle = "The tide tool"\nauthor = "Ann, Bo"\n'
        '[extra]\ntitle = "Other"\n+++',
        '+++\ntitle = The tide tool\ndate = "2026-03-31"\nauthor = "Ann, Bo"\n+++',
        '{\n"title": "The tide tool", "date": "2026-03-31", "authors": ["Ann", "Bo"]\n}',
        "---\nTitle: The tide tool\ndate: 2026-03-31\nauthors:\n- name: Ann\n- Bo\n---",
        "---\nRead by the desk: yes\ntitle: The tide tool\ndate: 2026-03-31\nauthor: Ann, Bo\n---",
    ],
)
def test_front_matter_gives_the_title_the_date_and_a_byline(front_matter):
    page = read_page("2020-01-01-a.md", f"{front_matter}\n\n## Context\n\nText.".encode())

    assert (page.source.title, page.source.date) == ("The tide tool", "2026-03-31")
    assert page.text == "By Ann, Bo\n\n## Context\n\nText."


@pytest.mark.parametrize("above", ["", "title: Fog\n\nIt is never closed.\n\n", "\nAnn: No.\n\n"])
def test_a_sentence_between_two_rules_is_kept(above):
    said = "The harbour master said this: we lost 40 jobs."

    assert said in read_page("a.md", f"---\n{above}{said}\n---\n\nText.".encode()).text


@pytest.mark.parametrize(
    "fields",
    [
        "Title: Fog\nLast reviewed by: Ann",
        "\nTitle: Fog",
        "title : Fog",
        "title: Fog\nsubtitle: One: two\nLast reviewed by: Ann",
        "  title: Fog\n  layout: post",
        "title: Fog\ntags: [\na,\nb]",
    ],
)
def test_any_front_matter_that_parses_gives_its_title(fields):
    page = read_page("a.md", f"---\n{fields}\n---\n\nText.".encode())

    assert (page.source.title, page.text) == ("Fog", "Text.")


def test_an_author_of_null_gives_no_byline():
    assert read_page("a.md", b'{\n"author": null\n}\n\nText.').text == "Text."


@pytest.mark.parametrize(
    ("written", "date"),
    [("Jul 08 2022", "2022-07-08"), ("March 5, 2024", "2024-03-05"), ("03/04/2024", "")],
)
@pytest.mark.parametrize(
    ("name", "frame"),
    [
        *(("a.md", f"---\n{key}: '§'\n---") for key in ("pubDate", "publishDate", "pubDatetime")),
        ("a.rst", ":date: §"),
    ],
)
def test_a_stated_date_is_read_unless_it_is_ambiguous(name, frame, written, date):
    assert read_page(name, f"{frame}\n\nText.".replace("§", written).encode()).source.date == date


@pytest.mark.parametrize(
    ("name", "date"),
    [
        ("posts/2026/03/31/tides.md", "2026-03-31"),
        ("2026-03-31-tides.txt", "2026-03-31"),
        ("2026-13-31-tides.md", ""),
        ("order-12026-03-31.md", ""),
    ],
)
def test_a_file_that_states_no_date_takes_the_one_in_its_name(name, date):
    assert read_page(name, b"Text.").source.date == date


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("> Wait.\n>\n> Then go.\n>\n> — Ann", "> Wait.\n> Then go.\n> — Ann"),
        ("> Wait.\n\n— Ann", "> Wait.\n— Ann"),
        (
            "<aside>\n  Wait.\n  <p>\n— [Ann](https://a.example)\n  </p>\n</aside>",
            "> Wait.\n> — Ann",
        ),
    ],
)
def test_a_quotation_is_one_block_with_its_attribution(markdown, text):
    page = read_page("a.md", f"Before.\n\n{markdown}\n\nAfter.".encode())

    assert page.text == f"Before.\n\n{text}\n\nAfter."


def test_mdx_gives_its_words_without_its_code():
    text = "Fees {base * 12} rose.\n\n<Note level={3}>\n\n    They are £40.\n\n</Note>"

    assert read_page("a.mdx", text.encode()).text == "Fees rose.\n\nThey are £40."


def test_inline_code_keeps_its_backticks():
    text = "Pass `--depth <n>` to `tide`, or `` a`b ``."

    assert read_page("a.md", text.encode()).text == text


def test_emphasis_beside_japanese_punctuation_leaves_no_stars():
    assert read_page("a.md", "**満潮なら、**出港する。".encode()).text == "満潮なら、出港する。"
