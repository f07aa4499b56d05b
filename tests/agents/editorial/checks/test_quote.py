import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.agents.editorial.checks.drafts import check, cited, rules, uncited

SOURCE = """The harbour master was blunt. “We can’t co-operate with a roster that changes
daily. The pilots' patience is gone,” she said. It is illegal to sail without a pilot.
港長は「毎日変わる当番表には、とても協力できません。水先人の我慢も限界です」と述べた。"""


@pytest.mark.parametrize("marks", ["“”", '""', "‘’", "''", "«»", "「」", "『』"])
def test_any_marks_make_a_quotation(marks):
    true, false = (
        f"It is {marks[0]}a roster that changes {how}{marks[1]}." for how in ("daily", "often")
    )

    assert rules([cited(true)], a=SOURCE) == []
    assert rules([cited(false)], a=SOURCE) == ["quote"]


@pytest.mark.parametrize(
    "text",
    [
        '"WE CAN\'T COOPERATE with a roster," she said.',
        "“We can’t co-operate … patience is gone.”",
        "“[T]he pilots’ patience [with the desk] is gone.”",
        "‘The pilots’ patience is gone,’ she said.",
        "The pilots' boat isn't the '90s one with a 12\" horn and a 9\" bell.",
        "The so-called “smart roster” is a 'quick win'.",
        'Run `echo "this is not a quotation"` first.',
        "「毎日変わる当番表には（中略）協力できません」と述べた。",
        "いわゆる「働き方改革」の一環だ。",
    ],
)
def test_typography_omissions_and_terms_raise_nothing(text):
    assert "quote" not in rules([cited(text)], a=SOURCE)


@pytest.mark.parametrize(
    "text",
    [
        "“We can co-operate with a roster.”",
        "It is “legal to sail without a pilot”.",
        "“Patience is gone … we can’t co-operate.”",
        "She said it was “total chaos”.",
        "She called it “a disaster”.",
        "‘The pilots’ patience is endless,’ she said.",
        "「毎日変わる当番表には喜んで協力します」と述べた。",
    ],
)
def test_changed_or_invented_words_are_flagged(text):
    assert rules([cited(text)], a=SOURCE) == ["quote"]


def test_an_omission_or_insertion_may_not_turn_the_meaning():
    assert rules([cited("“The plan is … sound.”")], a="The plan is not sound.") == ["quote"]
    assert rules([cited("“The plan is [not] sound.”")], a="The plan is sound.") == ["quote"]
    assert rules([cited("“The plan [is not] sound.”")], a="The plan was not sound.") == []


def test_a_quotation_may_span_sentences_with_its_citation_last():
    opening = uncited("“We can’t co-operate with a roster that changes daily.", line=3)

    assert check([opening, cited("The pilots’ patience is gone.”", line=4)], a=SOURCE) == []
    [finding] = check([opening, cited("We will strike.”", line=4)], a=SOURCE)
    assert finding.line == 3
    assert "co-operate" in finding.passage.text


def test_a_block_quote_is_held_to_the_source_named_before_or_under_it():
    true, false = (
        uncited(f"The pilots’ patience is {how}.", quoted=True) for how in ("gone", "thin")
    )
    credit = cited("— The harbour master", quoted=True)

    assert rules([cited("She said:"), true], a=SOURCE) == []
    assert rules([true, credit], a=SOURCE) == []
    assert rules([false, credit], a=SOURCE) == ["quote"]


def test_an_invented_quotation_with_no_citation_is_flagged():
    [finding] = check([uncited("“We love the new roster,” she said.")], a=SOURCE)

    assert "no citation" in finding.message


def test_a_translated_quotation_is_not_passed_as_checked():
    [finding] = check([cited("「水先人の我慢も限界です」と述べた。")], a="Our patience is gone.")

    assert "another language" in finding.message


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from([*"“”\"‘’'「」«». ", " said ", " tide mark "])).map("".join))
)
def test_whatever_the_marks_a_text_quotes_itself_truly(texts):
    assert "quote" not in rules([cited(text) for text in texts], a=" ".join(texts))


@pytest.mark.parametrize("name", ["Doe, Jane (she/her): ", "港長："])
def test_a_quotation_runs_on_past_a_repeated_name_and_not_past_another(name):
    draft = [cited("She said, “We lost the buoy. It was never found.”")]
    speech = f"{name}We lost the buoy.\n\n{name}It was never found."

    assert rules(draft, a=speech) == []
    assert rules([cited(f"It reads “{name}It was never found.”")], a=speech) == []
    assert rules(draft, a=f"{name}We lost the buoy.\n\nClerk: It was never found.") == ["quote"]


@pytest.mark.parametrize(
    ("lead", "found"),
    [
        ("She called the roster", ["quote"]),
        ("She described the new duty roster as", ["quote"]),
        ("She wants a plan called the", []),
        ("It is called by some", []),
    ],
)
def test_what_someone_called_a_thing_is_a_quotation(lead, found):
    assert rules([cited(f"{lead} “daily farce”.")], a=SOURCE) == found


@pytest.mark.parametrize(
    ("between", "found"),
    [("the pilot said,", []), ("said the pilot.", []), ("said one but another said,", ["quote"])],
)
def test_a_quotation_runs_on_past_its_speaker(between, found):
    source = f"“The tide has turned,” {between} “and we sail tonight.”"

    assert rules([cited("“The tide has turned and we sail tonight.”")], a=source) == found
