"""Refuses the messages and views that Slack refuses."""

import itertools
from collections import Counter

from markdown_it import MarkdownIt
from pydantic import BaseModel, ValidationError

from bot.sandbox.slack.blocks import MessageBlocks, Metadata
from bot.sandbox.slack.workspace import Json, texts_in

MAX_BLOCKS = 50
MAX_MARKDOWN = 12_000
MAX_BLOCK_TEXT = 13_200
MAX_ROWS = 100
MAX_COLUMNS = 20

_MARKDOWN = MarkdownIt("commonmark").enable("table")


class Refusal(Exception):
    """A refused call. It becomes a Web API answer with `ok` false."""

    def __init__(self, error: str, *reasons: str, **extra: str) -> None:
        super().__init__(error, *reasons)
        self.answer: Json = {"ok": False, "error": error, **extra}
        if reasons:
            self.answer["response_metadata"] = {"messages": [f"[ERROR] {why}" for why in reasons]}


def check_shape(shape: type[BaseModel], value: object, error: str) -> None:
    try:
        shape.model_validate(value)
    except ValidationError as invalid:
        reasons = (f"{e['msg']} at /{'/'.join(map(str, e['loc']))}" for e in invalid.errors())
        raise Refusal(error, *reasons) from None


def check_message(text: str, blocks: list[Json], metadata: Json | None) -> None:
    if not text and not blocks:
        raise Refusal("no_text")
    if metadata is not None:
        check_shape(Metadata, metadata, "invalid_metadata_format")
    check_shape(MessageBlocks, {"blocks": blocks}, "invalid_blocks")
    if {"plan", "task_card"} <= {block["type"] for block in blocks}:
        raise Refusal("invalid_blocks", "plan and task_card blocks cannot share a message")
    if sum(len(block["text"]) for block in blocks if block["type"] == "markdown") > MAX_MARKDOWN:
        raise Refusal("msg_blocks_too_long", f"more than {MAX_MARKDOWN} characters of markdown")
    if sum(map(len, texts_in(blocks))) > MAX_BLOCK_TEXT:
        raise Refusal("msg_blocks_too_long", f"more than {MAX_BLOCK_TEXT} characters in blocks")
    if sum(map(_expanded_count, blocks)) > MAX_BLOCKS:
        raise Refusal("invalid_blocks", f"no more than {MAX_BLOCKS} items allowed")
    _check_tables("\n\n".join(block["text"] for block in blocks if block["type"] == "markdown"))


def _check_tables(markdown: str) -> None:
    """The limits of a `table` block, which is what Slack makes of a table in Markdown."""
    count = Counter(token.type for token in _MARKDOWN.parse(markdown))
    if count["table_open"] > 1:
        raise Refusal("invalid_blocks", "only_one_table_allowed")
    if count["tr_open"] > MAX_ROWS or count["th_open"] > MAX_COLUMNS:
        raise Refusal("invalid_blocks", f"no more than {MAX_ROWS} rows of {MAX_COLUMNS} cells")


def _expanded_count(block: Json) -> int:
    """How many blocks Slack makes: one for each heading, rule, table and run of text."""
    if block["type"] != "markdown":
        return 1
    stands_alone = [
        token.type in ("heading_open", "hr", "table_open")
        for token in _MARKDOWN.parse(block["text"])
        if token.level == 0 and token.nesting >= 0
    ]
    return sum(len(list(run)) if alone else 1 for alone, run in itertools.groupby(stands_alone))


def with_block_ids(blocks: list[Json]) -> list[Json]:
    return [{"block_id": f"auto{index}", **block} for index, block in enumerate(blocks)]
