import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.editorial.document.claims import read_sentences


def cited(markdown):
    return [(sentence.text, *sentence.cites) for sentence in read_sentences(markdown)]


@pytest.mark.parametrize(
    "draft",
    [
        "Tolls rose.[^n] Ships left.[^k3f9xq2]\n\n[^n]: See [the report](http://a.test/x).",
        "Tolls rose.[^注] Ships left.[^k3f9xq2]\n\n[^注]: Report, http://a.test/x.",
        "Tolls [rose](http://a.test/x). Ships left [^k3f9xq2].",
        "Tolls [rose][r]. Ships left.[^k3f9xq2]\n\n[R]: http://a.test/x 'Report'",
        "Tolls rose. [1] Ships left.[^k3f9xq2]\n\n[1]: http://a.test/x",
        "Tolls rose.[[1]](http://a.test/x) Ships left.[^k3f9xq2]\n\n[1]: http://b.test",
        "Tolls rose [2]. Ships left.[^k3f9xq2]\n\nSources:\n1. A book\n2. http://a.test/x",
        "Tolls rose.[1] Ships left.[^k3f9xq2]\n# References\n[1] http://a.test/x\n[2] A book",
        "Tolls rose [1](http://a.test/x). Ships left.[^k3f9xq2]",
        "Tolls rose <http://a.test/x>. Ships left.[^k3f9xq2]",
        "Tolls rose (http://a.test/x). Ships left.[^k3f9xq2]",
        "Tolls rose. http://a.test/x Ships left.[^k3f9xq2]",
        "Tolls rose. ([Port 2020](http://a.test/x)) Ships left.[^k3f9xq2]",
        "Tolls rose. [Source](http://a.test/x) Ships left.[^k3f9xq2]",
        'Tolls <a href="http://a.test/x">**rose**</a>. Ships left.[^k3f9xq2]',
    ],
)
def test_each_way_of_citing_reads_the_same(draft):
    assert cited(draft) == [("Tolls rose.", "http://a.test/x"), ("Ships left.", "k3f9xq2")]


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        ("It rose.[1][2]\n\n[1]: a.md\n[2]: b.md", [("It rose.", "a.md", "b.md")]),
        ("It rose.[^a, ^b][^c]", [("It rose.", "a", "b", "c")]),
        ("It rose [42](a.md) per cent.", [("It rose 42 per cent.", "a.md")]),
        ("The count was [42](a.md).", [("The count was 42.", "a.md")]),
        ("It cost $[42](a.md).", [("It cost $42.", "a.md")]),
        ("It rose ([by 4%](a.md)).", [("It rose (by 4%).", "a.md")]),
        ("It rose. [Port](a.md)", [("It rose.", "a.md")]),
        ("It rose.\n\nSource: [Port](a.md)", [("It rose.", "a.md")]),
        ("It rose http://a.test/x_(y)_z.", [("It rose.", "http://a.test/x_(y)_z")]),
        ("It [rose](<a b.md>).", [("It rose.", "a b.md")]),
        ("Run `a. B [^c]` now.", [("Run `a. B [^c]` now.",)]),
        (
            "![5 ships](a.png) [Up](#top) or [write](mailto:a@b.test).",
            [("Up or write.",), ("5 ships",)],
        ),
        ("```\nNo 1.\n```\n\n    No 2.\n\n<!-- more -->\n\nYes.", [("Yes.",)]),
        ("必ず**「はい」**と言う。", [("必ず「はい」と言う。",)]),
        ("Yes.[^1] No.[^a]\n\n[^1]: An aside.", [("Yes.", "a"), ("No.", "a")]),
        ("<aside>\nIt rose.\n</aside>", [("It rose.",)]),
        ("Yes.\n\n## Sources\n\n1. [Port 2020](a.md)\n2. A book, 1999", [("Yes.",)]),
        ("はい。\n\n**参考文献**\n\n- http://a.test", [("はい。",)]),
        ("## Sources\n\nRivers feed it.", [("Sources",), ("Rivers feed it.",)]),
        (
            'She said "It is done. We left."[^a] Nobody came.[^b]',
            [('She said "It is done. We left."', "a"), ("Nobody came.", "b")],
        ),
        (
            "売上は\n増えた。[^a]「行く。帰る。」と言った（[出典](b.md)）。",
            [("売上は増えた。", "a"), ("「行く。帰る。」と言った。", "b.md")],
        ),
        (
            "| Port | Ships |\n|-|-|\n| Ayr | 5 [^a] |\n| Wick | 6 [^b] |",
            [("Port | Ships", "a", "b"), ("Ayr | 5", "a"), ("Wick | 6", "b")],
        ),
        ("> We left.\n>\n> — [Pilot](a.md)", [("We left.", "a.md"), ("— Pilot", "a.md")]),
    ],
)
def test_only_what_a_reader_takes_as_a_claim_is_read(draft, expected):
    assert cited(draft) == expected


def test_a_sentence_with_no_citation_takes_its_paragraphs_and_no_others():
    found = read_sentences("One here. Two here.[^a]\n\n- Three.\n- Four.[^b]")

    assert [(each.cites, each.cites_itself) for each in found] == [
        (("a",), False),
        (("a",), True),
        ((), False),
        (("b",), True),
    ]


@pytest.mark.parametrize("block", ["- It costs 6%.", "| Cost |\n| --- |\n| It costs 6%. |"])
@pytest.mark.parametrize(("end", "cites"), [(":", ("k3f9xq2",)), (".", ())])
def test_a_citation_after_a_colon_covers_the_list_or_table_that_follows(block, end, cites):
    *_, inside, after = read_sentences(f"It was measured{end}[^k3f9xq2]\n\n{block}\n\nSo it pays.")

    assert (inside.cites, after.cites) == (cites, ())


def test_headings_and_block_quotes_are_marked():
    found = read_sentences("# Title\n\n> Said.\n\nPlain.")

    assert [(each.heading, each.quoted) for each in found] == [
        (True, False),
        (False, True),
        (False, False),
    ]


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["", " `a\nb`", " [x](\na.md)", " <i\nid=x>y</i>", " and\nthen"]),
            st.sampled_from([" ", "\n", "  \n", "\n\n", "\n\n> ", "\n\n- ", "\n\n```\nx\n```\n"]),
        ),
        min_size=1,
    ),
    st.sampled_from(["", "\ufeff", "---\ntitle: Front\n---\n"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_each_sentence_keeps_its_true_line_and_its_own_citation(parts, start, newline):
    draft, expected = start, []
    for number, (middle, gap) in enumerate(parts):
        expected.append((draft.count("\n") + 1, f"id{number}"))
        draft += f"Ships{middle} came in.[^id{number}]{gap}"

    found = read_sentences(draft.replace("\n", newline))

    assert [(each.line, each.cites[-1]) for each in found] == expected


SYNTAX = [
    *'[]()<>`*"“”「」。|#!:\n\0\1 ',
    "[^a]",
    "[1]",
    "http://a",
    "](b.md)",
    "Word. ",
    "- ",
    "語",
]


@given(st.lists(st.sampled_from(SYNTAX), max_size=60).map("".join) | st.text())
def test_any_text_gives_sentences_in_order_with_words_in_them(draft):
    found = read_sentences(f"{draft}\n\n[^a]: An aside.")

    lines = [each.line for each in found]
    assert lines == sorted(lines)
    assert all(1 <= line <= len(draft.splitlines()) + 2 for line in lines)
    assert all(each.text.strip() and "\0" not in each.text for each in found)
