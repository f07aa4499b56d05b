import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from agents.editorial.diff import changes, mostly_changed

READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
READER.validateLink = lambda url: True
SOURCE = "https://source.example/"
SEEDED = settings(derandomize=True, max_examples=300, deadline=None, database=None)


def cite(ids):
    return "".join("[2]" if id_ == "file" else f"[\\[1\\]]({SOURCE})" for id_ in ids)


def shown(old, new):
    return changes(old, new, cite=cite)


def marked(old, new):
    """What a reader sees struck through, and what in bold."""
    found = {"s": [], "strong": []}
    for block in READER.parse(shown(old, new)):
        if block.type == "fence":
            for tag, sign in (("s", "-"), ("strong", "+")):
                found[tag] += [line[1:] for line in block.content.split("\n") if line[:1] == sign]
        inside = None
        for token in block.children or ():
            if token.tag in found:
                inside = found[token.tag] if token.nesting > 0 else None
                found[token.tag] += [""] * token.nesting
            elif inside is not None:
                inside[-1] += token.content.replace("\u200b", "")
    return found["s"], found["strong"]


def test_only_the_changed_paragraph_shows_under_its_heading():
    old = "# Tea\n\nLead.\n\n## Price\n\nSame.\n\nIt costs 3.50 a cup.\n\n## End\n\nBye.\n"

    assert (
        shown(old, old.replace("3.50", "3.75")) == "### Price\n\nIt costs ~~3.50~~ **3.75** a cup."
    )


def test_long_unchanged_stretches_are_cut():
    filler = " ".join(f"word{n}" for n in range(200))

    result = shown(f"{filler} cat {filler}", f"{filler} dog {filler}")

    assert re.fullmatch(r"….{30,70}~~cat~~ \*\*dog\*\*.{30,70}…", result)


@pytest.mark.parametrize(
    ("old", "new", "removed", "added"),
    [
        ("Tea.[^aaa]", "Tea.[^bbb]", ["[1]"], ["[1]"]),
        ("Tea.[^aaa]", "Tea.[^file]", ["[1]"], ["[2]"]),
        ("Use `[^a-z]` here", "Use `[^0-9]` here", ["`[^a-z]`"], ["`[^0-9]`"]),
        (
            "[a](https://a.example)",
            "[a](https://b.example)",
            ["https://a.example"],
            ["https://b.example"],
        ),
        ("## Tea", "### Tea", ["##"], ["###"]),
        ("very hot tea", "very *hot* tea", [], ["*", "*"]),
        ("- tea\n- milk", "- tea\n  - milk", [], ["␣␣"]),
        ("|a|b|\n|-|-|\n|1|2|", "|a|b|\n|-|-:|\n|1|2|", [], [":"]),
        ("hot tea", "hot  tea", ["␣"], ["␣␣"]),
        ("hot tea", "hot\u00a0tea", ["␣"], ["⟨U+00A0⟩"]),
        ("a\n\nb", "a\n\n\nb", [], ["↵"]),
        ("tea.", "tea.\u202e", [], ["⟨U+202E⟩"]),
        ("a\n", "a\n\nb\n", [], ["b"]),
        ("## A\n\na\n\n## B\n\nb\n", "## B\n\nb\n", ["## A", "a"], []),
        ("a\n\nb\n\nc\n", "b\n\nc\n\na\n", ["a"], ["a"]),
        ("彼は猫が好きだ。", "彼は犬が好きだ。", ["猫"], ["犬"]),
        ("彼は言った。", "彼は「はい」と言った。", [], ["「はい」と"]),
        ("价格是￥五。", "价格是＄五！", ["￥", "。"], ["＄", "！"]),
    ],
)
def test_each_kind_of_change_is_marked(old, new, removed, added):
    assert marked(old, new) == (removed, added)


def test_changed_code_is_a_fenced_diff():
    old = "```py\na = 1\nb = 2\n```\n"

    assert shown(old, old.replace("2", "3")) == (
        "````diff\n ```py\n a = 1\n-b = 2\n+b = 3\n ```\n````"
    )


def test_a_rewritten_paragraph_is_one_removal_and_one_addition():
    old = "The harvest in the north was late, and the price of tea rose in every market."
    new = "The growers of the south had a good year, and few of them complained in public."

    assert marked(old, new) == ([old], [new])


def test_edited_paragraphs_find_their_partners_past_a_new_one():
    old = "Green tea is steamed at once.\n\nBlack tea is left to darken."
    new = "Hello.\n\nGreen tea is fired at once.\n\nBlack tea is left to wither."

    assert marked(old, new) == (["steamed", "darken"], ["Hello.", "fired", "wither"])


def test_a_giant_paragraph_keeps_its_place_after_a_long_cut():
    old = [f"w{n}" for n in range(12_000)]
    new = [*old[3000:9000], "tea", *old[9001:]]

    removed, added = marked(" ".join(old), " ".join(new))

    assert (removed, added) == ([" ".join(old[:3000]), "w9000"], ["tea"])


WORDS = [" alpha ", " beta ", " gamma ", "猫", "犬"]
SYNTAX = [
    *"\n\t\r *_~`\\[]()<>!&#|:-=+.「」。￥\u3000\u200b\x00\x85😀",
    *["\n\n", "\n## ", "\n- ", "\n1. ", "\n> ", "\n```\n", "\n    ", "\n|-|-|\n", "**", "~~"],
    *["[^aaa]", "[^file]", "<b>", "<!--", "&lt;", "![x](y)", "[x](javascript:x)", "[2]: y", "(y)"],
    *["<https://other.example>", "www.other.example", "x"],
]
PIECES = st.lists(st.sampled_from(WORDS + SYNTAX), max_size=6).map("".join)
STRETCHES = st.one_of(PIECES.map(lambda same: (same, same)), st.tuples(PIECES, PIECES))
DRAFTS = st.lists(STRETCHES, min_size=1, max_size=8).map(
    lambda stretches: ["".join(side) for side in zip(*stretches, strict=True)]
)


@SEEDED
@given(DRAFTS)
def test_the_result_holds_only_marks_and_citations(drafts):
    for block in READER.parse(shown(*drafts)):
        assert block.type.split("_")[0] in {"paragraph", "heading", "inline", "fence"}
        for token in block.children or ():
            assert token.type == "text" or token.tag in {"s", "strong", "code", "a"}
            assert token.type != "link_open" or token.attrs["href"] == SOURCE


@SEEDED
@given(DRAFTS)
def test_every_removed_and_added_word_is_marked(drafts):
    def counted(text):
        return Counter(re.findall("alpha|beta|gamma|猫|犬", text))

    old, new = drafts
    removed, added = marked(old, new)

    assert bool(removed or added) == bool(shown(old, new)) == (old != new)
    assert counted(old) - counted(" ".join(removed)) == counted(new) - counted(" ".join(added))


def numbered(word, count):
    return [" ".join(f"{word}{n}x{place}" for place in range(30)) + "." for n in range(count)]


@pytest.mark.parametrize(("rewritten", "mostly"), [(0, False), (400, False), (600, True)])
def test_a_long_draft_has_mostly_changed_once_over_half_of_it_is_new(rewritten, mostly):
    old = numbered("ebb", 1000)
    new = numbered("flood", rewritten) + old[rewritten:]

    assert mostly_changed("\n\n".join(old), "\n\n".join(new)) is mostly


@pytest.mark.parametrize(
    ("old", "new", "mostly"),
    [
        ("", "", False),
        ("", "Tides turn.", True),
        ("Tides turn. [^ab12cd][^ab12ce]", "Tides turn. [^ef34ab][^ef34ac][^ef34ad]", False),
        ("Pilots board at noon.", "Pilots board at dusk.", False),
        ("水先人は満潮に合わせて船を導きます。", "水先人は干潮に合わせて船を導きます。", False),
        ("水先人は満潮に合わせて船を導きます。", "料金は毎年春に理事会が見直しています。", True),
    ],
)
def test_only_words_count_towards_mostly_changed(old, new, mostly):
    assert mostly_changed(old, new) is mostly
