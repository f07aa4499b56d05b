import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.editorial.model.evidence import Page, Source
from agents.sources.ranking.passages import LONGEST, passage_texts


def texts(text):
    return [
        it for _, _, it in passage_texts(Page(source=Source(address="a.md", title="A"), text=text))
    ]


@pytest.mark.parametrize("heading", ["## Tides", "##\u3000潮汐", "##\u00a0Tides"])
def test_a_passage_never_crosses_a_heading(heading):
    assert texts(f"One. Two.\n\n{heading}\n\nThree.") == ["One. Two.", f"{heading}\n\nThree."]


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
