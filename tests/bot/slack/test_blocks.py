import json
import re
from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from agents.contract import Action, CloseGate, Gate, Person, Reply
from bot.sandbox.slack.limits import check_message
from bot.slack.render.blocks import messages, without_buttons

READER = MarkdownIt("commonmark").enable("table").disable("inline")
GATE = Gate(id="gate-1", question="Shall I write?", actions=(Action.APPROVE, Action.REVISE))
APPROVAL = CloseGate(gate="gate-1", action=Action.APPROVE, person=Person(id="U2"), language="en")
SCRAPS = [
    *[
        "語 ",
        "語。",
        "語",
        "\n",
        "\n\n",
        "\n# 語\n",
        "\n---\n",
        "\n- 語",
        "\n  - 語",
        "\n> 語",
        "\n```\n",
    ],
    *["\n\n| a | b |\n| - | - |\n", "| 語 | 語 |\n", "<", "`", "[語](https://a.example)", "👩‍👩‍👧"],
    *["<!channel>", "<@U1>", " @here "],
]


def section(body="", **fields):
    return Reply(id="s", kind="draft", language="en", body=body, **fields)


def bodies(sent):
    return [block["text"] for m in sent for block in m.blocks if block["type"] == "markdown"]


def expanded(markdown):
    top = [t for t in READER.parse(markdown) if t.level == 0 and t.nesting >= 0]
    alone = groupby(t.type in ("heading_open", "hr", "table_open") for t in top)
    return sum(len(list(run)) if is_alone else 1 for is_alone, run in alone)


def test_a_short_section_is_one_message_with_title_body_and_gate():
    [message] = messages(section("Text.", title="Draft v1", people=[Person(id="U1")], gate=GATE))

    title, body, question, actions = message.blocks
    assert title["text"]["text"] == "*Draft v1* <@U1>"
    assert body == {"type": "markdown", "text": "Text."}
    assert question["text"]["text"] == "*Shall I write?*"
    assert [(b["action_id"], b["value"], b.get("style")) for b in actions["elements"]] == [
        ("approve", "gate-1", "primary"),
        ("revise", "gate-1", None),
    ]


def test_an_empty_section_is_still_a_valid_message():
    [message] = messages(section())
    assert message.text == message.blocks[0]["text"]["text"] == "Copydesk"


def test_a_used_gate_says_who_decided_and_another_gate_is_left_alone():
    [message] = messages(section("Text.", gate=GATE))

    *kept, line = without_buttons(message, APPROVAL).blocks
    assert kept == message.blocks[:-1]
    assert line["elements"][0]["text"] == "Approved by <@U2>"
    assert without_buttons(message, APPROVAL.model_copy(update={"gate": "other"})) == message


def test_a_long_draft_is_cut_between_paragraphs_into_few_messages():
    body = "\n\n".join(["One sentence. " * 70 + "End."] * 30)

    parts = bodies(messages(section(body)))

    assert len(parts) == 3
    assert "\n\n".join(parts) == body


@pytest.mark.parametrize(
    ("opening", "line", "closing"),
    [
        ("```py\n", "a = b < c\n", "```"),
        ("> ```\n", "> a = b\n", "> ```"),
        ("- - ```\n", "    a = b\n", "    ```"),
        ("| a | b |\n| - | - |\n", "| 1 | 2 |\n", ""),
    ],
)
def test_a_cut_code_block_or_table_is_whole_in_every_message(opening, line, closing):
    parts = bodies(messages(section(opening + line * 2000 + closing)))

    counts = [part.count(line.strip()) for part in parts]
    assert len(parts) > 1 and sum(counts) == 2000
    assert parts == [(opening + line * count + closing).strip() for count in counts]


@pytest.mark.parametrize("margin", ["", "> "])
@pytest.mark.parametrize(
    ("tables", "rows", "columns", "parts"),
    [(1, 99, 20, 1), (1, 100, 2, 2), (3, 2, 2, 3), (2, 150, 2, 4), (2, 2, 21, 1)],
)
def test_tables_are_posted_whole_within_slacks_limits(margin, tables, rows, columns, parts):
    table = [f"{margin}{f'|{cell}' * columns}|\n" for cell in "h-" + "語" * rows]

    sent = messages(section(f"{margin}\n".join(["".join(table)] * tables)))

    for message in sent:
        check_message(message.text, message.blocks, None)
    assert len(sent) == parts
    assert "".join(bodies(sent)).count("語") == tables * rows * columns


@pytest.mark.parametrize(
    "unit",
    ["Two words. ", "文です。", "[a. b](https://a.example/c)", "&lt;", "👩‍👩‍👧", "🇯🇵", "`a. b`x"],
)
def test_a_long_line_is_never_cut_inside_a_unit(unit):
    body = unit * (13_000 // len(unit))

    parts = bodies(messages(section(body)))

    assert len(parts) == 2 and "".join(parts) == body
    assert parts[0].replace(unit, "") == ""


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(st.tuples(st.sampled_from(SCRAPS), st.sampled_from([1, 1, 60, 1500])), max_size=10),
    st.sampled_from(["", "Draft", "<!channel> @here &" * 200]),
)
def test_every_message_is_within_the_limits_pings_nobody_and_loses_nothing(runs, title):
    body = "".join(scrap * times for scrap, times in runs)

    sent = messages(section(body, title=title, gate=GATE))

    assert "".join(bodies(sent)).count("語") >= body.count("語")
    assert [m for m in sent if m.blocks[-1]["type"] == "actions"] == [sent[-1]]
    for message in sent:
        markdown = "".join(bodies([message]))
        lines = [block["text"]["text"] for block in message.blocks if block["type"] == "section"]
        assert len(markdown) <= 12_000 and len(markdown + "".join(lines)) <= 13_100
        assert all(0 < len(line) <= 3000 for line in [*lines, message.text])
        assert len(message.blocks) - bool(markdown) + expanded(markdown) <= 50
        assert not re.search("<!channel|<@U|@here", json.dumps([message.text, message.blocks]))


def test_the_full_text_button_ends_a_section_and_outlasts_its_gate():
    gate = GATE.model_copy(update={"id": "2"})
    *earlier, last = messages(section("Word. " * 5000, gate=gate, full_text=2))

    blocks = without_buttons(last, APPROVAL.model_copy(update={"gate": "2"})).blocks

    [offer] = [block for block in blocks if block["type"] == "actions"]
    assert [(b["action_id"], b["value"]) for b in offer["elements"]] == [("show", "2")]
    assert earlier
    assert not any(block["type"] == "actions" for message in earlier for block in message.blocks)


@pytest.mark.parametrize("used", [Action.APPROVE, None])
def test_the_all_findings_button_outlasts_the_gate(used):
    [message] = messages(section("Tides.", gate=GATE, more_findings=True))

    blocks = without_buttons(message, APPROVAL.model_copy(update={"action": used})).blocks

    [offer] = [block for block in blocks if block["type"] == "actions"]
    assert [button["text"]["text"] for button in offer["elements"]] == ["All findings"]


def test_a_long_title_and_many_people_still_fit():
    people = [Person(id=f"U{number:010}") for number in range(100)]

    [message] = messages(section(title="&" * 999, people=people))

    texts = [block["text"]["text"] for block in message.blocks]
    assert max(map(len, texts)) <= 3000
    assert texts[-1].count("<@U") == 100
