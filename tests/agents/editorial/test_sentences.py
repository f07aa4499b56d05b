import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.editorial.document.sentences import sentences

PIECES = [*"。「」（）.!?\"' \n\r\t3あ港", "Dr.", "Go on", "[1]", "- ", "## ", "\ud800", "🚢"]


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Lee paid $3.50 on Jan. 3. ", "It was late."],
        ["It rose.[1] ", "It fell [2]. ", "It held. [3][4] ", "12 ships came."],
        ["It rose.[1](https://a.example/x.Y) ", "It fell."],
        ["See example.com/a?b=c.Now for more."],
        ["A line that\nwraps is one sentence."],
        ["# Tides\n", "They turn\n\n", "- one\n", "- two\n", "1. First thing.\n", "2. Second."],
        ["水先人がいる。", "3人いる。", "本当か？", "そうだ！"],
        ["彼は「はい。そうです。」と言った。", "U.S. の港だ。"],
        ["「出港する。」", "船は動いた。[1]", "水深は３．５メートルだ。"],
        ["「閉じない。", "次の文。"],
        [],
    ],
)
def test_text_is_split_where_a_reader_would_split_it(expected):
    assert sentences("".join(expected)) == expected


@pytest.mark.parametrize("sentence", ["The ship came in. ", "船が「港」に入った。"])
def test_a_very_long_paragraph_is_split_like_a_short_one(sentence):
    assert sentences(sentence * 1500) == [sentence] * 1500


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join))
def test_joining_the_sentences_gives_the_text_back(text):
    found = sentences(text)

    assert "".join(found) == text
    assert all(found)
