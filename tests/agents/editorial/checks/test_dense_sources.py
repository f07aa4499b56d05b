"""A long source that is full of numbers bears out what a short one does, and no more."""

from random import Random

import pytest

from agents.editorial.checks import FACT_CHECKS, check_sentences
from agents.editorial.model.evidence import Page, Source
from agents.editorial.model.finding import Sentence

WORDS = """5 12 3 25 100 250 4.5 0.25 1,200 2019 to and of in million dozen km miles m3 % $ March
    minutes seconds pm about over - | ; . v H third quarters ships 万 fell 1998 1990s H2019"""
TABLE = "\n\n| Port | Spend ($m) |\n| --- | --- |\n| Aber | 13.4 |\n| Bryn | 977 |\n\n"
ROWS = "".join(f"Row R{n}88888888 is here.\n" for n in range(1, 9))


def flagged(source, claims):
    page = Page(source=Source(address="log.txt", title="Log"), text=source)
    said = [Sentence(line=n, text=f"It is {it}.", cites=("a",)) for n, it in enumerate(claims)]
    findings = check_sentences(said, {"a": page}, "en", checks=FACT_CHECKS)
    return [claims[it.line] for it in findings]


@pytest.fixture
def as_long(monkeypatch):
    """Has a source read as a long one's first section, with a second that says nothing."""

    def read(source, claims):
        with monkeypatch.context() as patch:
            patch.setattr("agents.editorial.figures.sectioned.sections", lambda it: [it[:-1], "\n"])
            return flagged(source + "\n", claims)

    return read


def test_roundings_conversions_and_headers_are_followed(as_long):
    source = f"{ROWS}It ran 42 km. We met 98,200 people. Fares fell 7%. Buoy B612 sank.{TABLE}"
    right = ["26 miles", "about 100,000 people", "over 40 km", "$13.4 million", "B612", "7%"]
    wrong = ["30 miles", "about 200,000 people", "$13.4", "42%", "up 7%", "612 ships"]

    assert as_long(source, right + wrong) == wrong


def test_a_year_is_found_by_itself_in_its_decade_and_for_a_date_that_lacks_one(as_long):
    claims = ["1998", "the 1990s", "5 March 1998", "1997", "the 1980s"]
    source = f"{ROWS}The dock was dug. By 1998 it was deep."

    assert as_long(source, claims) == claims[2:]
    assert as_long(f"{source} It opened on 5 March.", claims) == claims[3:]


def test_any_wording_is_read_as_in_a_short_source(as_long):
    pick, words = Random(0), WORDS.split()
    for _ in range(150):
        said = [" ".join(pick.choices(words, k=4)) for _ in range(8)]
        source = ROWS + " ".join(said[:6])

        assert as_long(source, said) == flagged(source, said), source
