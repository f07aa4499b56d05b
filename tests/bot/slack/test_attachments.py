from hypothesis import given, settings
from hypothesis import strategies as st

from bot.sandbox.slack.attachments import pasted_table
from bot.slack.inbound.messages import entry_for
from bot.slack.workspace import Identity

BOT = Identity(workspace="T1", user_id="UBOT", bot_id="B1", url="")


def request_in(**message):
    return entry_for({"ts": "1.0", "user": "U1", **message}, BOT, announced=False).request


def test_a_forward_with_only_blocks_is_read_without_struck_text_and_addresses_nobody():
    words = [
        {"type": "user", "user_id": "UBOT"},
        {"type": "text", "text": " 40", "style": {"strike": True}},
        {"type": "text", "text": " 41 at "},
        {"type": "link", "url": "https://a.example"},
    ]
    text = {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": words}]}
    cells = {"type": "table", "rows": [[None, {"type": "raw_number", "value": 7}]]}
    copy = {"message": {"blocks": [text, cells]}}

    request = request_in(attachments=[{"is_share": True, "message_blocks": [copy]}])

    [forward] = request.attachments
    assert forward.text.split() == [
        "Slack:",
        "@UBOT",
        "41",
        "at",
        "https://a.example",
        "|",
        "|",
        "7",
        "|",
    ]
    assert not request.text and not request.addressed


def test_previews_and_an_apps_attachments_are_not_sources():
    table = pasted_table([["a"], ["1"]])
    extras = [table | {"from_url": "https://a.example"}, table | {"app_id": "A1"}, {"text": "Hi"}]

    assert request_in(attachments=extras).attachments == ()


@settings(derandomize=True, max_examples=30)
@given(st.lists(st.lists(st.text("a1|\n ", max_size=4), min_size=2, max_size=2), max_size=4))
def test_every_pasted_cell_keeps_its_row_and_column(cells):
    table = pasted_table(
        [["id", "x", "y", "id"], *([f"r{n}", *it, f"r{n}"] for n, it in enumerate(cells))]
    )

    for message in (table, {"attachments": [table]}):
        [found] = request_in(**message).attachments
        rows = [line.split("|")[1:-1] for line in found.text.splitlines()]
        assert len(rows) == len(cells) + 1
        assert all(len(row) == 4 and row[0] == row[3] for row in rows)
