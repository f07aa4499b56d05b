from hypothesis import given, settings
from hypothesis import strategies as st

from agents.editorial.model.evidence import Page, Source
from agents.sources.ranking.passages import LONGEST, passages


def texts(text):
    return [p.text for p in passages(Page(source=Source(address="a.md", title="A"), text=text))]


def test_a_passage_never_crosses_a_heading():
    assert texts("One. Two.\n\n## Tides\n\nThree.") == ["One. Two.", "## Tides\n\nThree."]


def test_a_long_paragraph_is_cut_between_sentences():
    found = texts("The pilot boards the ship at dawn. " * 40)

    assert len(found) > 2
    assert all(text.startswith("The") and text.endswith("dawn.") for text in found)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(["x" * 900, "港" * 400, "word " * 90, ". ", "。", "\n\n", "Go"])))
def test_passages_are_bounded_word_for_word_and_lose_nothing(pieces):
    text = "".join(pieces)

    found = texts(text)

    assert all(0 < len(passage) <= LONGEST and passage in text for passage in found)
    assert "".join("".join(found).split()) == "".join(text.split())
