import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.editorial.document.article import edited, section_numbers, sections, title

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


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_kind_of_line_end_gives_the_same_sections(end):
    text = end.join(["# T", "", "## A", "One.", "## B", "Two."])

    assert [title(part) for part in sections(text)] == ["T", "A", "B"]
    assert section_numbers(text)[:6] == [0, 0, 1, 1, 2, 2]


@pytest.mark.parametrize(
    "front", ["---\ntitle: Port\n# draft\n---\n", '+++\n# draft\ntitle = "Port"\n+++\n']
)
def test_front_matter_is_no_heading_or_section_and_outlasts_edits(front):
    text = f"{front}\n## A\n\nOne.\n\n## B\n"

    assert [title(part) for part in sections(text)] == ["A", "B"]
    for answer in ("## New", front.replace("Port", "Mangled") + "## New"):
        assert edited(text, {0: answer}) == f"{front}\n## New\n\n## B\n"
    assert edited(text, {0: ""}) == f"{front}\n## B\n"
    assert edited(text, {0: sections(text)[0]}) == text


@pytest.mark.parametrize(
    "fields",
    [
        "title: Port\ndate created: 2026-03-31",
        "last edited: 2026-03-31\ntitle: Port",
        'title: Port\n"og:image": port.png',
        "tags: [\n  port,\n]\nauthor: {\n  name: Ann\n}",
        "# Written by hand\ntitle: Port",
    ],
)
def test_front_matter_is_known_in_each_usual_way_of_writing_yaml(fields):
    assert title(f"---\n{fields}\n---\n# Tides\n") == "Tides"


@pytest.mark.parametrize(
    "prose", ["The pilot said: wait", "Note: wait\nThe pilot said: wait", "# Wait\n\nNote: wait"]
)
def test_prose_between_two_rules_is_no_front_matter(prose):
    assert title(f"---\n{prose}\n---\n# Tides\n") != "Tides"
