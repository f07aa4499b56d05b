import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from agents.editorial.document.display.escaping import link, plain
from agents.editorial.document.display.markdown import cited, safe
from agents.editorial.document.parser import MARKER

READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
SOURCE = "https://source.example/page"
ALLOWED = "https://allowed.example/a"
SCRAPS = [
    *"[]()<>!\\`*_~|#&:^-+=\"' \t\n",
    *["\n\n", "\n> ", "\n- ", "\n1. ", "\n    ", "\n```", "\n~~~", "\n|-|-|\n", "**", "~~", "``"],
    *[
        "WORD",
        "語",
        "[^a]",
        "[^none]",
        "<b>",
        "<!--",
        "&lt;",
        "&#10;",
        "&#96;",
        "\n[r]: /x\n",
        "[r]",
    ],
    *[
        f"]({ALLOWED})",
        "](//evil.example)",
        "http://evil.example",
        "www.evil.example",
        "a@b.example",
    ],
]
odd_text = st.lists(st.sampled_from(SCRAPS), max_size=30).map("".join)
seeded = settings(derandomize=True, deadline=None, max_examples=200)


def numbered(ids):
    return "" if ids == ["none"] else link("[1]", SOURCE)


def footnotes(ids):
    return "".join(f"[^{name.upper()}]" for name in ids)


def tokens(markdown):
    return [t for block in READER.parse(markdown) for t in (block, *(block.children or ()))]


def reading(markdown):
    return "".join(t.content for t in tokens(markdown) if t.type != "inline")


def test_ids_are_listed_in_order_of_first_use_and_code_cites_nothing():
    text = "One.[^b][^a] Two.[^a, ^c] Three.[^d, e] `[^x]`\n\n```\n[^y]\n```"
    assert cited(text) == ["b", "a", "c", "d", "e"]
    assert MARKER.findall("One.[^b] [^a] Two.[^c, d]") == ["[^b] [^a]", "[^c, d]"]


@pytest.mark.parametrize(
    "prose",
    [
        "# Pilots & tides\n\nIt's **5 * 3** (about ~15%), *or* < 20 [sic] in snake_case. Yes!",
        "## 水先人\n\n「港」は**小さい**。Node.js を使う（約3.5倍）！\n\n> 引用です。",
        "- one\n  - two\n- ~~three~~\n\n3. four\n4. five\n\n---\n\n```py\na = b < c\n```",
        "| a | b |\n| :--- | ---: |\n| `x \\| y` | C# |",
        f"See [the *guide*]({ALLOWED}).",
    ],
)
def test_clean_prose_comes_out_as_it_went_in(prose):
    assert safe(prose, cite=numbered, links={ALLOWED}) == prose


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Fact.[^a] [^b, a] Next.", "Fact.[^A][^B] Next."),
        ("Wow![^a](https://evil.example)", r"Wow\![^A]\(`https://evil.example`)"),
        ("[^a]: a definition", r"[^A]\: a definition"),
        ("![cat](https://evil.example/c.png)", "🖼 cat (`https://evil.example/c.png`)"),
        ("詳細はhttps://evil.example/aを参照。", "詳細は`https://evil.example/a`を参照。"),
        ("<b>bold</b>", r"\<b>bold\</b>"),
        ("a | b\n-|-\n1 | 2 | 3", "| a | b |\n| --- | --- |\n| 1 | 2 \\| 3 |"),
    ],
)
def test_citations_are_filled_in_and_the_rest_stays_visible(written, expected):
    assert safe(written, cite=footnotes) == expected


def test_text_nested_very_deep_is_kept():
    assert "bottom" in reading(safe("> - " * 200 + "bottom", cite=numbered))


@seeded
@given(odd_text)
def test_only_allowed_links_survive_and_no_word_is_lost(text):
    result = safe(text, cite=numbered, links={ALLOWED})

    found = tokens(result)
    assert not {t.type for t in found} & {"html_block", "html_inline", "image"}
    assert {t.attrs["href"] for t in found if t.type == "link_open"} <= {SOURCE, ALLOWED}
    assert not any(re.search(r"://\w|www\.\w|@b\.", t.content) for t in found if t.type == "text")
    if "```" not in text and "~~~" not in text:  # What follows a fence is not for reading.
        assert reading(result).count("WORD") == text.count("WORD")


@seeded
@given(odd_text)
def test_plain_text_reads_exactly_as_given(text):
    line = plain(text)

    assert reading(line) == reading(f"# {line}") == " ".join(text.split())
    assert {t.tag for t in tokens(line)} <= {"p", "code", ""}


def test_plain_text_has_few_backslashes_and_no_live_address():
    assert plain("Q&A:\n a_b, 2 < 3 (v1.2) - C#") == "Q&A: a_b, 2 < 3 (v1.2) - C#"
    assert plain("a *~* b") == r"a \*\~\* b"
    assert plain("Ask a@b.example or www.c.example.") == "Ask `a@b.example` or `www.c.example`."


@seeded
@given(odd_text, odd_text)
def test_any_label_and_address_make_exactly_one_link(label, path):
    markdown = link(f"{label}.", f"{SOURCE}/{path}")

    found = tokens(markdown)[2:-1]
    assert [t.type for t in found] == ["link_open", "text", "link_close"]
    assert found[0].attrs["href"].startswith(SOURCE)
    assert found[1].content == " ".join(f"{label}.".split())


def test_an_address_that_is_not_on_the_web_is_not_linked():
    assert link("notes", "javascript:alert(1)") == "notes"
