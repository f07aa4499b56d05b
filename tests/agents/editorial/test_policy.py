import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.editorial.checks.policy import check_policy
from agents.editorial.model.formats import Length, Range, Rules
from agents.formats import Formats

FORMATS = Formats(None, default="article", channels="")
LIFESTYLE, CODE = FORMATS.choose("lifestyle"), FORMATS.choose("code")
ENGLISH = [
    "# Sleep better tonight with small changes",
    "Dark evenings are back.[^a1]",
    "## 🌙 Overview",
    "Light sets the body clock. " * 45,
    "## ✨ What's new",
    "Timing matters.[[1]](https://example.com/a_b_c)",
    "## 🛠️ Things to try",
    "- Dim the lamps.\n- Walk early.\n- Skip coffee.",
    "## 📝 Summary",
    "Start small.",
]
JAPANESE = [
    "# 今夜から試せる、ぐっすり眠るための小さな習慣と部屋づくりのコツ",
    "夜が長くなりました。[^a1]",
    "## 🌙 概要",
    "光が体内時計を整えます。" * 45,
    "## ✨ 最新の話題",
    "時間帯が大切です。",
    "## 🛠️ 今日から試せること",
    "1. 照明を落とす。\n2. 朝に歩く。\n3. コーヒーを控える。",
    "## 📝 まとめ",
    "小さく始めましょう。",
]


def breaches(text, format):
    return [(each.rule, each.line) for each in check_policy(text, format, "en").findings]


def only(length=None, **rules):
    return CODE.model_copy(update={"rules": Rules(**rules), "length": length or Length()})


@pytest.mark.parametrize("parts", [ENGLISH, JAPANESE], ids=["en", "ja"])
@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, []),
        ({0: "No title"}, [("title", 1)]),
        ({0: "# Sleep"}, [("title_length", 1)]),
        ({0: "# " + "眠" * 56}, [("title_length", 1)]),
        ({1: "[^a1]"}, [("lead", 1)]),
        ({8: "## 🌧 Weather"}, [("required_sections", 13)]),
        ({8: "", 9: ""}, [("section_count", 13), ("required_sections", 13)]),
        ({9: ""}, [("required_sections", 19)]),
        ({2: "## Overview #1 ©"}, [("heading_emoji", 5)]),
        ({2: "## 1️⃣ Overview"}, []),
        ({7: "- a\n  - nested\n- b\n-"}, [("list_items", 13)]),
        ({5: "**太字**"}, [("markdown", 11)]),
        ({5: "> quoted"}, [("markdown", 11)]),
        ({5: "| a |\n| - |\n| b |"}, [("markdown", 11)]),
        ({3: "短い。"}, [("length", 5)]),
        ({3: "長い。" * 1400}, [("length", 5)]),
        ({2: "## 🌙 Uno", 4: "## ✨ Dos", 6: "## 🛠️ Tres", 8: "## 📝 Fin"}, []),
    ],
)
def test_each_breach_of_lifestyle_is_found_at_its_line(parts, changes, expected):
    text = "\n\n".join(changes.get(n, part) for n, part in enumerate(parts))

    policy = check_policy(text, LIFESTYLE, "en")

    assert [(each.rule, each.line) for each in policy.findings] == expected
    assert (policy.rules, policy.met) == (9, 9 - len(expected))


def test_citations_of_every_kind_are_neither_counted_nor_flagged():
    text = (
        "---\ntitle: Notes\n---\n"
        "One [^a1, b2] [two](https://example.com) [[1]](https://example.com) three [2] [^n.1]\n\n"
        "[^n.1]: *A book*, page 4.\n\n    More **about** it.\n\n[2]: https://example.com\n\n"
        "## Sources\n\n1. *A book*\n"
    )
    exactly_three = Length(words=Range(at_least=3, at_most=3))

    assert breaches(text, only(exactly_three, markdown_limited_to=())) == []


def test_a_word_to_avoid_may_stand_in_quotations_and_code():
    text = (
        "Call `leverage()`. She said: “We grow. We leverage it.”\nSo we leverage it.\n\n"
        "> We leverage.\n\nユーザーは来た。ユーザは「ユーザ」だ。"
    )
    format = only(words_to_avoid=[{"word": "leverage"}, {"word": "ユーザ", "say": "ユーザー"}])

    findings = check_policy(text, format, "en").findings

    assert [(each.line, each.text) for each in findings] == [
        (2, "So we leverage it."),
        (6, "ユーザは「ユーザ」だ。"),
    ]


def test_a_banned_phrase_is_found_as_whole_words_in_its_sentence():
    text = "We start well.\nIt’s a GAME\nchanger.\n\nこれは絶対です。\n\n```\nart\n```"
    format = only(banned_phrases=("art", "it's a game changer", "絶対"))

    findings = check_policy(text, format, "en").findings

    assert [(each.line, each.text) for each in findings] == [
        (2, "It’s a GAME changer."),
        (5, "これは絶対です。"),
    ]


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        ("No code.", [("code_block", 1)]),
        ("```\nx = (\n```", [("code_block", 5)]),
        ("```js\nconst x = 1\n```", []),
        ("```Python title=a.py\nx = 1\ndef f(:\n```", [("python_syntax", 7)]),
        ("- Step\n\n  ```py\n  x = 1\n  ```", []),
    ],
)
def test_code_needs_a_block_and_python_must_parse(block, expected):
    assert breaches(f"# Title\n\nLead.\n\n{block}", CODE) == expected


@pytest.mark.parametrize(
    "code", ["(" * 5000, "-" * 50_000 + "1", "1" + "+1" * 45_000, "x = 1\n" * 20_000], ids=len
)
def test_python_too_deep_or_long_to_check_is_a_finding(code):
    found = breaches(f"```python\n{code}\n```", only(python_must_parse=True))

    assert [rule for rule, _ in found] == ["python_syntax"]


def test_python_is_never_run(tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"

    assert breaches(f"# Title\n\nLead.\n\n```python\n{code}\n```", CODE) == []
    assert not list(tmp_path.iterdir())


PIECES = [
    "# ",
    "## ",
    "\n",
    "\n\n",
    "- ",
    "> ",
    "```py",
    "[^a]",
    ":",
    "*",
    "try ",
    "語",
    "|",
    "    ",
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_every_finding_points_inside_the_draft(text):
    for format in (LIFESTYLE, CODE):
        assert all(1 <= line <= text.count("\n") + 1 for _, line in breaches(text, format))
