"""Note marks, references and neighbouring cells in a source."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.agents.editorial.checks.drafts import cited, rules

MARKS = [
    "[37]", " [37]", "[3][37]", "[3, 37]", "[3–37]", "[^37]", "[^a]", "[a]", "[note 37]", "[注 37]",
    "[citation needed]", "[edit]", "[3]: 37", "※37", "*37", "(注37)", "（注３７）", "³⁷", "³,³⁷",
    "⁽³⁷⁾", "³⁷⁾", "[[37]](#note-37)", "\\[37\\]", "【37】",
]  # fmt: skip
OPENING = "Pilots who knew the port well called it the oldest on the coast"
CLOSING = "and the busiest in the county"


def backs(source, claim):
    return "figure" not in rules([cited(f"It was {claim}.")], a=source)


@pytest.mark.parametrize("mark", MARKS)
def test_a_note_mark_backs_no_figure_and_parts_no_words(mark):
    source = f"{OPENING}{mark} {CLOSING}."

    assert not backs(source, "37 cranes")
    assert rules([cited(f"It is “the oldest on the coast {CLOSING}”.")], a=source) == []
    assert rules([cited(f"{OPENING} {CLOSING}.")], a=source) == ["copy"]
    assert rules([cited(source)], a=f"{OPENING} {CLOSING}.") == ["copy"]


@pytest.mark.parametrize(
    ("source", "right", "wrong"),
    [
        ("It cost 420¹ million.", "420 million", "420"),
        ("It cost 420 [1] million.", "420 million", "420"),
        ("In all 12[3] 340 were late.", "340", "12,340"),
        ("It had 12.[3]45 left.", "45", "12.45"),
        ("Cranes[3]: 12", "12 cranes", "3 cranes"),
        ("Port: Aber; Cranes [3]: 12; Tugs: 5.", "12 cranes", "3 cranes"),
        ("Ships came.\n\n[^3]: 12 were late.", "12 ships", "3 ships"),
        ("It opened that year [2019].", "2019", "2018"),
        ("It has *12* cranes and **14** tugs.", "12 cranes and 14 tugs", "13"),
        ("※3歳以下は無料。※4 税込み。", "3歳", "4"),
        ("It moved 10⁶ tonnes.", "a million tonnes", "106 tonnes"),
        ("It moved 10⁶ tonnes.", "10^6 tonnes", "10 tonnes"),
        ("It moved 10^6 tonnes.", "10⁶ tonnes", "6 tonnes"),
        ("It moved 1.2 × 10⁶ tonnes.", "1.2 million tonnes", "1.2 tonnes"),
        ("It moved 1,234,567 tonnes.", "1.2x10^6 tonnes", "1.3x10^6 tonnes"),
        ("Tonnes: 1.20E+06.", "1.2 million", "6"),
        ("Tonnes: 1,200,000.", "1.2e6", "1.3E+06"),
        ("The error is 10⁻³.", "0.001", "3"),
        ("The error is 10^-3.", "a thousandth", "a millionth"),
        ("11. Bryn\n12. Aber", "12th", "13th"),
        ("There are 2³² keys.", "4,294,967,296 keys", "232 keys"),
        ("There are 2³² keys.", "2^32 keys", "2³¹ keys"),
        ("11. Bryn\n\n12. ^ Smith, Ports.", "11th", "12th"),
        ("It has 5² cranes.", "5 cranes", "25 cranes"),
        ("There are 10¹ keys.", "10 keys", "101 keys"),
        ("It covers 5 km².", "500 hectares", "5 km"),
        ("It holds 5 m³.", "5 cubic metres", "5 metres"),
        ("It emits 40 tonnes of CO₂.", "40 tonnes of CO₂", "2 tonnes"),
        ("It cost 420 million.", "420¹ million", "421¹ million"),
        ("Profit: (1,200); Ships: 4.", "-1,200", "-4"),
        ("It grew\nto a total of 4.2\nmillion.", "4.2 million", "4.2"),
        ("The number of cranes rose to\n37. Then it fell.", "37 cranes", "38 cranes"),
    ],
)
def test_a_source_backs_what_it_says_and_not_what_its_digits_spell(source, right, wrong):
    assert backs(source, right)
    assert not backs(source, wrong)


@pytest.mark.parametrize(
    "source",
    [
        "37. Keep the quay clear.",
        "36. Keep the quay clear\n37. Mind the ropes",
        "## 37) Ropes",
        "(37) Mind the ropes.",
        "Crews must: (36) stop, and (37) look.",
        "37．係留について",
        "Smith, Ports, p. 37.",
        "Smith, Ports, pp. 35–37.",
        "Ports, vol. 4, no. 37.",
        "Ports 12(3): 37–45.",
        "Harbour Studies. 37: 120–135.",
        "2. ^ Smith (2009). Papers on Ports: 37–45.",
        "ISBN 978-4-37-000000-1",
        "doi:10.1000/37",
        "See https://example.com/ports/37 or example.org/37.",
        "As Table 37 shows.",
        "See Figure 37.",
        "Page 37 of 40",
        "第37条による。",
    ],
)
def test_a_reference_backs_a_reference_and_no_amount(source):
    assert not backs(source, "37 cranes")
    assert backs(source, "in clause 37")
    assert backs(source, "on page 37")
    assert not backs(source, "on page 38")


def test_the_number_of_a_heading_backs_only_a_reference():
    for source in ("3.1 Locks\n\nShips came.\n\n3.2 Berths and quays", "## 3.2 Berths and quays"):
        assert backs(source, "in section 3.2")
        assert not backs(source, "3.2 ships a day")


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        ("37 cranes stand there.", "37 cranes"),
        ("2019. That was the year.", "2019"),
        ("3.2 Million Ships Called", "3.2 million"),
        ("1. 37 cranes stand there.", "37 cranes"),
        ("Port: Aber; Cranes: 37–45.", "37 to 45 cranes"),
        ("4.5 Stars on average\n\n1.1 Locks\n\n1.2 Quays", "4.5 stars"),
        ("On each page 12 ads appear.", "12 ads"),
        ("It took 30 sec. 40 ships came.", "40 ships"),
        ("HDL: 60 mg/dL", "60"),
        ("It ranks #120.", "120th"),
        ("5. March 2021", "5 March 2021"),
        ("They dredged a section 37 km long.", "37 km"),
        ("It counted tugs (37) and cranes.", "37 tugs"),
    ],
)
def test_a_figure_that_only_looks_like_a_reference_is_kept(source, claim):
    assert backs(source, claim)


@pytest.mark.parametrize("gap", [" | ", "\t", "  ", "\n", "; "])
@pytest.mark.parametrize(
    ("one", "other", "joined"),
    [
        ("12", "340", "12,340"),
        ("12", "million", "12 million"),
        ("12", "percent", "12%"),
        ("March", "12", "12 March"),
        ("-", "12", "-12"),
    ],
)
def test_neighbouring_cells_stay_apart(gap, one, other, joined):
    source = gap.join(["Aber", one, other, "Bryn"])

    assert backs(source, "12")
    assert not backs(source, joined)


@pytest.mark.parametrize(
    "written",
    [
        "23-Nov-19", "23/Nov/2019", "11/23/19", "23.11.19", "23-11-19", "2019/11/23",
        "2019-11-23 00:00:00", "2019-11-23T10:00", "2019-11-23T10:00:00.123+09:00",
    ],
)  # fmt: skip
def test_a_date_may_be_written_as_a_spreadsheet_does(written):
    source = f"Opened: {written}."

    assert backs(source, "23 November 2019")
    assert not any(backs(source, it) for it in ("23 November 2018", "19 ships", "123 ships"))


def test_a_month_may_have_a_short_year():
    assert backs("Opened: Nov-19.", "November 2019")
    assert not backs("Opened: Nov-19.", "November 2018")


@pytest.mark.parametrize("words", ["we love [the harbour] dearly", "then set a[0] to a[i] again"])
def test_insertions_and_code_are_not_note_marks(words):
    plain = words.replace("[", " ").replace("]", " ")

    assert rules([cited(f"She said “{words}”."), cited(f"She said “{plain}”.")], a=words) == []


PIECES = [*"[]()^*※¹²⁶⁻,.:-× \n\\ev", "10", "2", "999", "x", "Nov", "p. ", "note ", "km", "E+"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_mix_of_marks_bears_itself_out(text):
    assert "figure" not in rules([cited(f"It was {text}")], a=f"It was {text}")


@pytest.mark.parametrize("source", ["See page 37.", "37. Ships came."])
def test_a_reference_backs_no_number_after_another_name(source):
    assert rules([cited("In Dover 37 drowned.")], a=source) == ["figure"]
    assert backs(source, "in article 37")


def test_a_reference_backs_a_number_after_the_same_name():
    assert backs("See https://example.com/rfc/937 for more.", "in RFC 937")
    assert not backs("See https://example.com/rfc/937 for more.", "in ISO 937")
