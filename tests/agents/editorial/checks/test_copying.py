from hypothesis import given, settings
from hypothesis import strategies as st

from tests.agents.editorial.checks.drafts import check, cited, rules, uncited

FIRST = "The pilot boards each ship well outside the bar."
SECOND = "She guides it up the channel to the inner berth."
SOURCE = f"Mornings are busy. {FIRST} {SECOND} Then she rests."
JAPANESE = (
    "水先人は防波堤の外で船に乗り込み、潮の流れと風向きを確かめながら、"
    "狭い水路を通って内港の岸壁まで案内する。"
)


def test_a_run_across_sentences_is_one_finding_that_names_its_source():
    [finding] = check([cited(FIRST), cited(SECOND.upper())], a="Other matters.", b=SOURCE)

    assert (finding.rule, finding.text, finding.passage.text) == ("copy", FIRST, FIRST)
    assert "2 sentences repeat a source (b)" in finding.message


def test_quoting_it_is_not_copying():
    assert rules([cited(f"“{FIRST}"), cited(f"{SECOND}”")], a=SOURCE) == []
    assert rules([cited(f"{FIRST} {SECOND}", quoted=True)], a=SOURCE) == []


def test_a_scare_quote_does_not_hide_a_copy():
    assert rules([cited(FIRST.replace("bar", "“bar”")), cited(SECOND)], a=SOURCE) == ["copy"]


def test_japanese_is_measured_in_characters():
    assert rules([uncited(JAPANESE)], a=JAPANESE) == ["copy"]
    assert rules([uncited(JAPANESE[:25])], a=JAPANESE) == []


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.integers(0, 40), st.integers(1, 30))
def test_fifteen_words_are_a_copy_wherever_they_start(start, count):
    source = [f"w{number}" for number in range(70)]
    draft = " ".join(["Mine", *source[start : start + count], "too."])

    assert rules([cited(draft)], a=" ".join(source)) == ["copy"] * (count >= 15)
