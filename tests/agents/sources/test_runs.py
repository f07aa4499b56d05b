import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.editorial.model.evidence import Page, Passage, Source
from agents.sources.ranking.cutting import LONGEST_BLOCK, LONGEST_PROSE
from agents.sources.ranking.runs import (
    around,
    in_parts,
    paragraphs,
    runs_of,
    size,
)

SOURCE = Source(address="tides.md", title="Tides")
SEEDED = settings(derandomize=True, max_examples=100, deadline=None, database=None)
PIECES = [
    *["\n", "\n\n", "\r\n\r\n", " ", "\n" * 5000, "# ", "\n## Fees\n", "    tide -n\n", "> "],
    *["Ann: ", "The tide turns. ", "Ships wait. " * 150, "and on " * 700, "| Aber | 12 |\n" * 400],
    "潮が満ちる。" * 5 + " ",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=20).map("".join)


def page_of(*blocks):
    return Page(source=SOURCE, text="\n\n".join(blocks))


def prose(name):
    return f"{name} opens it. " + "The tide turns at noon. " * 8 + "That is all."


def cited(text):
    return Passage(source=SOURCE, text=text)


def texts(passages):
    return [passage.text for passage in passages]


@SEEDED
@given(TEXTS)
def test_paragraphs_are_the_whole_page_in_order_and_of_bounded_size(text):
    found = texts(paragraphs(page_of(text)))

    assert [word for each in found for word in each.split()] == text.split()
    assert all(each.strip() and each in text and len(each) <= LONGEST_BLOCK for each in found)


@SEEDED
@given(TEXTS)
def test_each_paragraph_is_found_where_it_is(text):
    page = page_of(text)

    for paragraph in paragraphs(page):
        assert runs_of(page, paragraphs(page).holding(paragraph)) == [(paragraph,)]


@SEEDED
@given(st.lists(st.lists(st.integers(1, 60), max_size=6), max_size=6), st.integers(1, 400))
def test_parts_lose_nothing_and_fit_their_room(lengths, room):
    runs = [tuple(cited(f"{n}" + "潮" * each) for each in run) for n, run in enumerate(lengths)]

    parts = in_parts(runs, room)

    dealt = [[passage for run in part for passage in run] for part in parts]
    assert [each for part in dealt for each in part] == [each for run in runs for each in run]
    assert all(size(part) <= room or len(part) == 1 for part in dealt)
    assert all(size([*part, dealt[n + 1][0]]) > room for n, part in enumerate(dealt[:-1]))
    assert all(len({each.text[0] for each in run}) == 1 for part in parts for run in part)


@pytest.mark.parametrize(
    "block", ["    tide -n\n\n    tide -v", "| Aber | 12 |\n| Brae | 4 |", "> Wait.\n> — Ann"]
)
def test_a_heading_stays_with_its_text_and_a_block_with_its_introduction(block):
    page = page_of("Short.", "# Tides", "## Fees", prose("One"), block, prose("Two"))

    assert texts(paragraphs(page)) == [
        "Short.",
        f"# Tides\n\n## Fees\n\n{prose('One')}\n\n{block}",
        prose("Two"),
    ]


@pytest.mark.parametrize(
    ("unit", "longest"),
    [
        ("Ships wait outside. ", LONGEST_PROSE),
        ("船は港の外で待つ。", LONGEST_PROSE),
        ("| Aber | 12 |\n", LONGEST_BLOCK),
    ],
)
def test_a_long_block_is_cut_between_sentences_or_rows(unit, longest):
    found = texts(paragraphs(page_of(unit * 700)))

    assert max(map(len, found)) <= longest
    assert {each.replace(unit.strip(), "").strip() for each in found} == {""}


def test_the_surroundings_come_in_the_order_of_the_page_with_neighbours_joined():
    page = page_of(*(prose(f"P{n}") for n in range(10)))
    wanted = map(cited, ["P9 opens it.", "Not on the page.", "P0 opens", "all.\n\nP3 opens", " "])

    runs = around(page, wanted, reach=1)

    assert [[text[:2] for text in texts(run)] for run in runs] == [
        ["P0", "P1", "P2", "P3", "P4"],
        ["P8", "P9"],
    ]


SPEAKERS = [
    "Ann: ", "Lee, Ann: ", "Dr. Ann B. Lee: ", "J.R. Lee: ", "Ann van der Berg Lee: ", "So Yeon: ",
    "Ann Lee | Acme Ports: ", "Ann, Head of Pilots: ", "speaker 2: ", "[Ann]: ", "@ann: ",
    ">> Ann: ", "山田 花子：", "さとうまこと：", "## Fees\n\nAnn: ",
    "Ann Lee, Chief Executive of Acme Ports: ",
]  # fmt: skip


@pytest.mark.parametrize("speaker", SPEAKERS)
def test_words_come_with_the_paragraph_that_names_their_speaker(speaker):
    page = page_of(
        f"Bo: {prose('Zero')}", speaker + prose("One"), f"Note: {prose('Two')}", prose("Three")
    )
    _, named, _, last = paragraphs(page)

    assert around(page, [cited("Three opens it.")], reach=0) == [(named,), (last,)]
    assert around(page, [cited("One opens it.")], reach=0) == [(named,)]


def test_numbers_that_the_page_lacks_are_passed_over():
    assert runs_of(page_of("Text."), [-1, 1]) == []


@pytest.mark.parametrize(
    "make",
    [
        pytest.param(lambda: "\n\n".join(prose(f"P{n}") for n in range(23_000)), id="5 MB"),
        pytest.param(lambda: "Ships wait. " * 40_000, id="a line of sentences"),
        pytest.param(lambda: "and on " * 70_000, id="a line of words"),
        pytest.param(lambda: "".join(f"潮{n}" for n in range(80_000)), id="a line with no space"),
    ],
)
def test_a_huge_page_is_cut_and_searched_in_seconds(make):
    page, started = page_of(make()), time.process_time()

    every = paragraphs(page)
    found = around(page, every, reach=1)

    assert in_parts(found, 100_000)
    assert max(map(len, texts(every))) <= LONGEST_BLOCK
    assert time.process_time() - started < 10
