"""Every view reads one tree, so what any of them shows is what the checks were given."""

import io
import re

import docx
import pytest
from bs4 import BeautifulSoup
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from agents.editorial.checks import check_sentences
from agents.editorial.checks.policy import check_policy
from agents.editorial.diff import changes
from agents.editorial.document import article
from agents.editorial.document.claims import read_sentences
from agents.editorial.document.display.citations import Citations
from agents.editorial.export import export, file_name
from agents.formats import Formats
from agents.sources.files.layout.markdown import prose
from bot.slack.render.splitting import split
from bot.slack.render.text import escape_markdown
from tests.agents.editorial.checks.drafts import page
from tests.agents.editorial.export.pieces import PASSAGES, piece

SLACK = MarkdownIt("commonmark").enable(["table", "strikethrough"])
SITE = MarkdownIt("commonmark").enable(["table", "strikethrough"])
SITE.use(footnote_plugin, move_to_end=False, inline=False)
FORMAT = Formats(None, default="article", channels="").choose("lifestyle")
SOURCE = "http://a.test/x"
# Each § becomes a figure of its own.
HIDING_PLACES = [
    "<pre>\n§\n</pre>",
    "<!-- § -->",
    "<!--\n\n§\n\n-->",
    "<script>\n§\n</script>",
    '<img alt="§" src="a.png">',
    '<b class="§">x</b>',
    "![§](a.png)",
    '![x](a.png "§")',
    "[![§](a.png)](a.md)",
    '[x](a.md "§")',
    "[x](<#a §>)",
    "It rose. [§](a.md)",
    "It rose ([§](a.md)).",
    "Source: [§](a.md)",
    "\n[r]: a.md '§'\n",
    "\n[§]: a.md\n",
    "\n[^n]: §\n",
    "\n[^n]: x\n\n    §\n",
    "\n\na|b\n-|-\nc|d|§\n",
    "\n" + "> - " * 30 + "§",
    "\n\n## Sources\n\n- §",
    "\n\n**参考文献**\n\n1. [§](a.md)",
    "\\`§\\`",
    "\n```\n```\x01\n§\n",
    "\r§\r",
]
SCRAPS = [
    *"[]()<>!\\`*_~|#&:^-=\"' \t\n\r\0\x0b\x0c\x85\u2028\ufeff",
    *[
        "\n\n",
        "\r\n",
        "\n> ",
        "\n- ",
        "\n1. ",
        "\n    ",
        "\n```",
        "\n## ",
        "\n|-|-|\n",
        "**",
        "語。",
    ],
    *["[^high]", "[^n]", "[1]", "[r]", "![", "](a.md)", SOURCE, "<b>", "<!--", "-->", "&#10;"],
    *["---\na: b\n---\n", "+++\na = 1\n", "+++\n", "\n\nSources\n\n", "§", "§", "§"],
]


def with_figures(parts):
    first, *rest = "".join(parts).split("§")
    return first + "".join(f"saw {70_001 + n} ships{after}" for n, after in enumerate(rest))


drafts = st.lists(st.sampled_from(HIDING_PLACES + SCRAPS), max_size=14).map(with_figures)


def figures(text):
    return set(re.findall(r"70\d{3}", text))


def outside_code(html):
    soup = BeautifulSoup(f"<body>{html}", "lxml")
    for code in soup.select("code, head, footer"):
        code.decompose()
    return soup.get_text(" ")


def shown(text):
    """What a reader sees outside code, in Slack, in a diff, on a site and on the page."""
    citations = Citations(PASSAGES)
    site = export(piece(text), "md").decode().split("\n---\n", 1)[1]
    return " ".join(
        outside_code(html)
        for html in (
            SLACK.render(escape_markdown(citations.render(text))),
            SLACK.render(changes("", text, cite=citations.cite)),
            SITE.render(site),
            export(piece(text), "html").decode(),
        )
    )


def findings(text):
    pages = {SOURCE: page("Tolls rose 4% in 2019.")}
    return [(each.rule, each.text) for each in check_sentences(read_sentences(text), pages, "en")]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(drafts)
@example("![x](<a 70001 ships>)")
def test_every_figure_shown_outside_code_was_checked(text):
    checked = figures(" ".join(sentence.text for sentence in read_sentences(text)))

    assert figures(shown(text)) <= checked


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_a_figure_that_no_source_gives_is_reported_wherever_it_stands(place):
    text = with_figures(["# Port\n\n", place])
    word = docx.Document(io.BytesIO(export(piece(text), "docx"))).element.xpath("//w:t/text()")
    pages = {"a.md": page("Nothing of the kind.")}

    found = check_sentences(read_sentences(text), pages, "en")

    assert figures(shown(text)) == figures(" ".join(word)) == {"70001"}
    assert [each.rule for each in found if "70001" in each.message] == ["figure"]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(drafts | st.text())
@example("*" * 3000 + "deep" + "*" * 3000)
@example("![" * 300 + "deep" + "](a)" * 300)
@example("[^n]: " * 300 + "deep")
def test_no_text_breaks_any_view(text):
    numbers = article.section_numbers(text)
    lines = [each.line for each in read_sentences(text)]
    lines += [each.line for each in check_policy(text, FORMAT, "en").findings]

    assert all(1 <= line <= len(numbers) for line in lines)
    assert "".join(article.sections(text)) == text == article.edited(text, {})
    assert all(len(part) <= 200 for part in split(text, characters=200, blocks=10))
    assert export(piece(text), "html") and file_name(piece(text), "md")
    assert "\0" not in prose(text) + shown(text)


@pytest.mark.parametrize(
    "entry",
    [
        "Smith, J. (2020). *Harbour dues*. Journal of Ports, 12(3), 45–67. doi:10.1000/182",
        'Port Authority, "Annual Report 2021", 2nd ed., vol. 3, pp. 14-15.',
        "[Why tolls are 10 ways wrong, Rust 1.90](http://unread.test), accessed on 5 March 2024.",
        "The 2025 shipping survey, ISBN 978-3-16-148410-0.",
        "国土交通省『港湾統計 2020年版』第3巻、45頁（2024年3月5日閲覧）",
    ],
)
@pytest.mark.parametrize("frame", ["[^n]\n\n[^n]: {}", "\n\n## Sources\n\n1. {}"])
def test_a_footnote_or_entry_that_only_names_a_source_is_no_claim(entry, frame):
    text = "Tolls rose." + frame.format(entry)

    assert [each.text for each in read_sentences(text)] == ["Tolls rose."]


@pytest.mark.parametrize(
    ("note", "reported"),
    [
        ("They rose 4% in 2019.", False),
        ("They rose 5%.", True),
        ("They rose in 2018.", True),
        ("Forty ships left.", True),
        ("Cargo volume 9000 tonnes.", True),
        ("Traffic volume 9000.", True),
        ("Volume 900 tonnes.", True),
        ("Total ships: 1999.", True),
        ("About 1500.", True),
        ("Closed 1987.", True),
        ("Smith 2020, volume 3, page 12. Accessed: 5 March 2024.", False),
        ("2018年に上がった。", True),
        ("Smith (2020), p. 7, puts it at 4%.", False),
    ],
)
def test_a_footnote_is_checked_against_the_sources_of_its_paragraph(note, reported):
    found = findings(f"Tolls [rose]({SOURCE}).[^n]\n\n[^n]: {note}")

    assert found == [("figure", note)] * reported


def test_two_footnotes_never_share_a_label_in_an_export():
    text = "A.[^1] B.[^note-1]\n\n[^1]: One.\n\n[^note-1]: Two.\n"

    labels = re.findall(r"^\[\^(.+)\]:", export(piece(text), "md").decode(), re.MULTILINE)

    assert len(set(labels)) == 2


def test_a_footnote_to_a_table_row_takes_that_rows_source():
    table = f"a|b\n-|-\n[Tolls]({SOURCE})|up[^n]\nc|d\n\n[^n]: They rose 4%."

    assert findings(table) == []


def test_layout_settings_and_front_matter_claim_nothing():
    tag = '<img src="a.png?s=180" width=600 markdown="1" style="margin: 0 10px" class="col-6">'

    assert findings(f"---\norder: 9\n---\n{tag}\n\n[rfc-2119]: {SOURCE}/2119") == []


def test_a_writers_own_footnote_is_shown_as_one_and_not_as_an_unknown_source():
    text = "Six.[^high][^me] Seven.[^gone]\n\n[^me]: I asked.\n"
    citations = Citations({"high": PASSAGES["boats"]})

    assert citations.render(text) == "Six.[1][†1] Seven.[?]\n\n[†1]\\: I asked."
    assert "[†1]" in changes("", text, cite=citations.cite)
