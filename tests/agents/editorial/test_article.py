from hypothesis import given
from hypothesis import strategies as st

from agents.editorial.document.article import edited, sections, title

LINES = ["# Title", "## One", "## 二", "text", "", "```", "> ## quoted", "### Small", "a\r", "---"]
articles = st.lists(st.sampled_from(LINES), max_size=12).map("\n".join)


@given(articles)
def test_the_sections_join_up_to_the_text(text):
    assert "".join(sections(text)) == text


@given(articles, st.integers(0, 3))
def test_an_edit_leaves_the_other_sections_to_the_byte(text, number):
    parts = sections(text)

    number %= len(parts)

    result = edited(text, {number: "## New"})

    assert result.startswith("".join(parts[:number]))
    assert result.endswith("".join(parts[number + 1 :]))


def test_a_heading_in_code_starts_no_section():
    text = "# Title\n\n```\n## comment\n```\n\n## Real\n"

    assert [title(part) for part in sections(text)] == ["Title", "Real"]


def test_an_empty_edit_removes_the_section():
    assert edited("# T\n\n## A\n\n## B\n", {1: ""}) == "# T\n\n## B\n"


def test_an_edit_past_the_end_adds_a_section():
    assert edited("# T\n\n## A\n", {5: "## B"}) == "# T\n\n## A\n\n## B\n"
