import pytest

from agents.editorial.model.evidence import Page, Source
from agents.sources.ranking.copies import distinct

URL = "https://a.example/news/tides"
STORY = " ".join(f"Pilot {n} guided ship {n * 7}." for n in range(40))


def page(address, text):
    url = address if "://" in address else None
    return Page(source=Source(address=address, title="", url=url), text=text)


@pytest.mark.parametrize(
    "copy",
    [
        "http://WWW.a.example/news/tides/#top",
        f"{URL}?utm_source=x&fbclid=1",
        f"{URL}/amp/",
        "https://amp.a.example/amp/news/tides?amp=1",
        "https://a-example.cdn.ampproject.org/c/s/a.example/news/tides.amp",
    ],
)
def test_the_addresses_of_one_page_fold_into_the_first(copy):
    assert distinct([page(URL, "One."), page(copy, "Two.")]) == [page(URL, "One.")]


def test_different_pages_stay_apart():
    others = [URL, f"{URL}?id=1", f"{URL}?id=2", f"{URL}/camp", "https://a.example:8/news/tides"]
    pages = [page(address, f"Text {n}.") for n, address in enumerate([*others, "http://[", "a#1"])]

    assert distinct(pages) == pages


def test_a_syndicated_copy_folds_but_an_excerpt_does_not():
    first, excerpt = page(URL, STORY), page("https://c.example", STORY[:300])

    assert distinct([first, page("https://b.example", f"By wire. {STORY}"), excerpt]) == [
        first,
        excerpt,
    ]


def test_a_file_with_one_figure_changed_is_another_source():
    versions = [page("v1.md", STORY), page("v2.md", STORY.replace("273", "274"))]

    assert distinct([*versions, page("copy.md", STORY)]) == versions
