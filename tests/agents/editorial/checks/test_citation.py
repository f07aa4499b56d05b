from agents.editorial.checks import check_sentences
from agents.editorial.model.finding import Sentence
from tests.agents.editorial.checks.drafts import check, cited, uncited

CLAIM = "Fees rose 40%, “to the dismay of every owner”."


def test_an_invented_source_is_reported_once_and_causes_no_other_finding():
    beside = Sentence(line=2, text=CLAIM, cites=("nowhere",))

    [finding] = check([cited(CLAIM, "a", "nowhere"), beside], a="Tides turn.")

    assert (finding.rule, finding.line) == ("citation", 1)
    assert "nowhere" in finding.message


def test_a_source_that_could_not_be_read_is_reported_with_its_cause():
    draft = [uncited("Fees up 40%", heading=True), cited(CLAIM, "fees.pdf")]

    [finding] = check_sentences(draft, {}, "en", unread={"fees.pdf": "It is a scan."})

    assert finding.rule == "citation"
    assert "It is a scan." in finding.message


def test_findings_come_in_draft_order():
    draft = [
        cited("“It is not in there.”", line=1),
        cited("It is 40%.", line=2),
        cited("So.", "b", line=3),
    ]

    assert [f.rule for f in check(draft, a="Tides turn.")] == ["quote", "figure", "citation"]
