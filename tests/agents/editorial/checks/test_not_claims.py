"""Versions, names, idioms and quoted terms in a draft."""

import pytest

from agents.editorial.model.finding import Sentence
from tests.agents.editorial.checks.drafts import cited, rules, uncited


def beside_a_citation(text):
    return Sentence(line=1, text=text, cites=("a",))


@pytest.mark.parametrize(
    "text",
    [
        "Alerts came in 1.34, and v2 and 2.x keep them.",
        "Try 1.34.0-beta.2, or the 1.35 release.",
        "Python 3.11 brings it, as do Python 3.9 and 3.10, and Node.js 18+.",
        "We use Excel 2019, Windows Server 2022 and the Rust 2024 edition.",
        "They met at Euro 2024, and read the 2023 Harbour Survey.",
        "Fortune 500 companies want ISO 9001 audits and no HTTP 404 errors.",
        "Issue #1234 concerns 64-bit builds :clock-24:.",
        "Upgrade from 1.33 to 1.34, or get a 404 error.",
        "See pp. 12–15 and clause 37.",
        "The second years stay a year or so, or a day or two, and one or two leave.",
        "I have tried a million times, with second thoughts at the eleventh hour.",
        "This is budgeting 101, for any one person with a 9 to 5.",
        "三度目の正直で、二度手間は十中八九なくなり、考えが180度変わる。",
        "エクセル2019とバージョン2.1以降で動く。",
    ],
)
def test_versions_names_and_idioms_need_no_citation(text):
    assert rules([uncited(text)]) == []


@pytest.mark.parametrize(
    "text",
    [
        "In 2019 Excel was dropped.",
        "During 2019 it closed.",
        "Aber 2019 traffic was 4,200.",
        "The score was 1.34.",
        "It ended in 1.5 days.",
        "Losses fell from 9 to 5.",
        "The toll was 101.",
        "It is a million times faster.",
        "It opened on 23-Nov-19.",
    ],
)
def test_a_figure_in_similar_words_needs_one(text):
    assert rules([uncited(text)]) == ["figure"]


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("It came in 1.34.", "Tidebook 1.34.0", "Tidebook 1.35.0"),
        ("It came in 1.34.0.", "Tidebook 1.34", "Tidebook 1.34.2"),
        ("It came in 1.3.", "Tidebook v1.3", "Tidebook 1.30"),
        ("1.3 has it.", "Tidebook 1.3.0", "Tidebook 1.30.0"),
        ("Python 3.10 has it.", "Python3.10", "Python 3.1"),
        ("It is in v2.", "Tidebook 2.0.1", "Tidebook 3.0.1"),
        ("It is in version 2.", "Tidebook v2", "Tidebook v3"),
        ("It is in 2.x.", "Tidebook 2.4", "Tidebook 3.4"),
        ("It is in Tidebook 2.0.", "Tidebook 2", "Tidebook 2.1"),
        ("It is in Tidebook 1.34.", "## 1.34 Alerts", "It is 1.34 km away."),
        ("Aber 2019 traffic grew.", "It grew in 2019.", "It grew in 2018."),
        ("The second year saw growth.", "It grew in its second year.", "It grew."),
        ("The risk is one in a million.", "It is one in a million.", "It is one in a thousand."),
        ("The vote went 9 to 5.", "It had 9 for and 5 against.", "It had 9 for and 4 against."),
        ("They gave 110%.", "They gave 110%.", "They gave 10%."),
        ("Cranes rose to 101: a record.", "It has 101 cranes.", "It has 99 cranes."),
        ("角度を180度変えた。", "角度は180度。", "角度は90度。"),
        ("There are 3⁴ ways.", "It has 3⁴ ways.", "It has 3⁵ ways, or 13⁴."),
        ("There are 5² ways.", "It has 25 ways.", "It has 5 ways."),
        ("It was played a million times.", "It had 1,000,000 plays.", "It had 1,000 plays."),
    ],
)
def test_one_with_a_citation_is_held_to_its_source(text, right, wrong):
    assert rules([cited(text)], a=right) == []
    assert rules([cited(text)], a=wrong) == ["figure"]


def test_a_paragraphs_source_has_a_say_in_a_name_only_if_it_mentions_it():
    sentences = [beside_a_citation("The ledger is in Excel 2019.")]

    assert rules(sentences, a="Ships came.") == []
    assert rules(sentences, a="We keep it in Excel 2016.") == ["figure"]


@pytest.mark.parametrize(
    "text",
    [
        "Click “Send me a copy of each tide alert”.",
        "Use the “Send me a copy of each tide alert” option.",
        "It is the so-called “one berth for each and every ship” rule.",
        "If someone says, “I can steer this ship without any help”, be wary.",
        "You might think “nobody will ever read the tide table”.",
        "Ask yourself, “Would I sail in this weather at night?”",
        "「潮位の通知をメールで受け取るようにする」をクリックします。",
        "「この天気で夜に出港してもよいだろうか」と考えてみましょう。",
    ],
)
def test_a_label_a_scare_quote_or_an_imagined_remark_is_held_only_to_its_own_citation(text):
    assert rules([uncited(text), beside_a_citation(text)], a="Ships came.") == []
    assert rules([cited(text)], a="Ships came.") == ["quote"]


@pytest.mark.parametrize(
    "text",
    [
        "Read “How to Steer a Ship Through a Storm”.",
        "— Harbour office, “Why we dredge the channel every single year”",
        "Avoid signs such as “back in five minutes or so” or “gone out to see the ships come in”.",
        "They have a “sail first and ask later” culture.",
        "例えば、「本日の入港はすべて終了いたしました」と書く。",
    ],
)
def test_a_title_or_an_example_is_held_only_to_its_own_citation(text):
    assert "quote" not in rules([uncited(text), beside_a_citation(text)], a="Ships came.")
    assert "quote" in rules([cited(text)], a="Ships came.")


@pytest.mark.parametrize(
    "text",
    [
        "For example, “we will never sail from this port again,” the pilot said.",
        "The pilot wrote in a post, “We will never sail from this port again.”",
        "When the pilot left she said, “We will never sail again.”",
        "The pilot spoke to the press: “We will never sail from this port again.”",
        "Tell them “we will never sail from this port again”, the pilot said.",
        "The pilots just say “we will never sail from this port again”.",
        "港長は「この港から二度と出港することはありません」と答えたらしい。",
        "The report finds “a total lack of care on every quay”.",
        "“We will never sail from this port again.”",
    ],
)
def test_words_given_as_someones_are_still_checked(text):
    assert rules([uncited(text)], a="Ships came.") == ["quote"]
    assert rules([beside_a_citation(text)], a="Ships came.") == ["quote"]
