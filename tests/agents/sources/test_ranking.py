from concurrent.futures import ThreadPoolExecutor

from hypothesis import given, settings
from hypothesis import strategies as st

from agents.editorial.model.evidence import Page, Source
from agents.sources.ranking.scoring import best_passages


def best(texts, query, characters=2000):
    pages = [
        Page(source=Source(address=f"{number}.md", title="Notes"), text=text)
        for number, text in enumerate(texts)
    ]
    return [passage.text for passage in best_passages(pages, query, characters=characters)]


def test_the_closest_passage_comes_first_whatever_the_word_endings():
    texts = ["The pilot slept.", "The desk schedules each pilot.", "How is the weather?"]

    assert best(texts, "How is the scheduling of pilots?") == [texts[1], texts[0]]


def test_japanese_matches_on_words_and_not_on_grammar():
    texts = ["料金については別に定める。", "水先人は窓口が手配する。", "漁港は北にある。"]

    assert best(texts, "水先人の手配について") == [texts[1]]
    assert best(texts, "港") == [texts[2]]


def test_width_case_and_accents_do_not_matter():
    assert best(["Ｃａｆé ２０２５"], "cafe") == ["Ｃａｆé ２０２５"]


def test_a_passage_on_two_pages_is_given_once():
    assert best(["Tides turn.", "Tides  turn."], "tides") == ["Tides turn."]


def test_a_heading_counts_for_the_passages_under_it():
    page = "## Charges\n\n" + "A ship comes in. " * 25 + "It pays £420."

    assert any("£420" in text for text in best([page], "charges"))


def test_the_passages_fit_the_characters_allowed():
    texts = [f"Tide number {number} came in." for number in range(10, 40)]

    assert len(best(texts, "tide", characters=len(texts[0]) * 3 + 5)) == 3


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from([*'"*^:(-\0 ', "NOT ", "NEAR(", "text:"]) | st.text(max_size=4)))
def test_no_query_can_act_as_syntax(pieces):
    assert best(["Tides turn."], "".join(pieces) + " tides") == ["Tides turn."]


def test_a_query_with_no_words_finds_nothing():
    assert best(["The tide."], "the ?") == []


def test_a_changed_page_is_not_answered_from_its_old_index():
    assert best(["The tide turns at six."], "tide") == ["The tide turns at six."]
    assert best(["The tide turns at nine."], "tide") == ["The tide turns at nine."]


def test_many_threads_can_ask_about_the_same_pages():
    texts = [f"Berth {number} is free." for number in range(100, 140)]

    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda number: best(texts, str(number)), range(100, 140)))

    assert found == [[text] for text in texts]
