"""Reads a Markdown draft as sentences, each with its line and what it cites."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby, pairwise

from markdown_it.token import Token

from agents.editorial.document.links import Cites, Run, parse, runs
from agents.editorial.document.markdown import MARKER
from agents.editorial.document.sentences import sentences
from agents.editorial.model.finding import Sentence

_SOURCE = r"(?:sources?|references?|via|出典|出所|引用元?|参考|参照)"
_SOURCE_LIST_TITLE = re.compile(
    rf"\W*(?:{_SOURCE}|bibliography|citations|works cited|further reading|footnotes"
    r"|参考(?:文献|資料|リンク)|情報源|脚注)\W*",
    re.IGNORECASE,
)
_WIDE = r"[、-ヿ一-鿿！-｠]"
# Matched against a block's outline, in which \0 is a bare citation and \1 a link's label.
_LINKS = r"[\0\1][\0\1,;、\s]*+"
_NOT_READ = re.compile(
    rf"""
      [(（\[] (?:{_SOURCE}[:：]?\s*+)? {_LINKS} [)）\]]
    | (?:^|(?<=[.!?。"”」|\0])) \s*+ (?:[—–-]\s*+)? {_SOURCE}[:：]\s*+ {_LINKS} (?:[.。]|$)
    | (?<=[.!?。]) \s*+ {_LINKS} $
    | \0 (?:[,;、\s]*+\0)*+
    | (?<={_WIDE}) \n (?={_WIDE})(?!・)
    | (?<={_WIDE}) \*\* | \*\* (?={_WIDE})  # Bold that CommonMark misses beside Japanese marks.
    """,
    re.VERBOSE | re.IGNORECASE,
)
_KEPT_WHOLE = re.compile(
    r"`[^`]*+`|“[^“”]*+”|「[^「」]*+」|『[^『』]*+』"
    r"""|(?<![A-Za-z\d])"(?=\S)[^"]*+(?<=\S)"|‘(?:[^‘’]|’(?=\w))*+’"""
)
_AMOUNT = re.compile(r"[%％$€£¥]")


@dataclass
class _Block:
    """A paragraph, a heading or a table's row."""

    group: int
    """The same for the rows of one table, and for the paragraphs of one block quote."""
    heading: bool
    quoted: bool
    item: str | None
    """In a list, the item's number, or nothing for a bullet."""
    runs: list[Run] = field(default_factory=list)

    @property
    def cites(self) -> Cites:
        return _distinct(run.cites for run in self.runs)


def read_sentences(markdown: str) -> list[Sentence]:
    """Every sentence that could make a claim, in order."""
    groups: list[tuple[list[tuple[Sentence, Cites]], list[Cites]]] = []
    blocks = list(_blocks(*parse(markdown)))
    end = _start_of_source_list(blocks)
    numbered = _numbered(blocks[end:])
    for _, members in groupby(blocks[:end], lambda block: block.group):
        found, cited = [], []
        for block in members:
            block.runs = [
                Run("", run.line, numbered[run.text]) if run.text in numbered else run
                for run in block.runs
            ]
            cited.append(block.cites)
            found += [(sentence, cited[-1]) for sentence in _sentences(block)]
        if found:
            groups.append((found, cited))
        elif groups:
            # "Source: …" on a line of its own speaks for what stands above it.
            groups[-1][1].extend(cited)
    return [
        sentence if sentence.cites else sentence.model_copy(update={"cites": nearest or shared})
        for found, cited in groups
        for shared in [_distinct(cited)]
        for sentence, nearest in found
    ]


def _distinct(cites: Iterable[Cites]) -> Cites:
    return tuple(dict.fromkeys(cite for some in cites for cite in some))


def _blocks(tokens: Sequence[Token], footnotes: Mapping[str, Cites]) -> Iterator[_Block]:
    inside: list[str] = []
    group, number = 0, ""
    for token in tokens:
        kind = token.type.removesuffix("_open")
        if token.nesting < 0:
            inside.pop()
        elif token.nesting > 0:
            group += "blockquote" not in inside and "table" not in inside
            inside.append(kind)
        if kind == "list_item":
            number = token.info
        elif kind in ("paragraph", "heading", "tr"):
            item = number if "list_item" in inside else None
            block = _Block(group, kind == "heading", "blockquote" in inside, item)
        elif kind == "inline":
            if block.runs:
                block.runs.append(Run(" | ", block.runs[-1].line))
            block.runs += runs(token, footnotes)
        elif token.type in ("paragraph_close", "heading_close", "tr_close"):
            yield block


def _start_of_source_list(blocks: Sequence[_Block]) -> int:
    end = len(blocks)
    for index, block in reversed(list(enumerate(blocks))):
        text = "".join(run.text for run in block.runs)
        if not block.cites and _SOURCE_LIST_TITLE.fullmatch(text):
            end = index
        elif block.heading or (block.item is None and not block.cites and text[:1] != "["):
            break
        elif any(MARKER.fullmatch(f"[^{cite}]") for cite in block.cites):
            break  # What cites a passage is a claim, under whatever heading.
    return end


def _numbered(source_list: Iterable[_Block]) -> dict[str, Cites]:
    """What a plain [1] in the text cites: the links of the entry with that number."""
    entries: dict[str, Cites] = {}
    for block in source_list:
        label = f"[{block.item}]" if block.item else ""
        for run in block.runs:
            if re.fullmatch(r"\[\d+\]", run.text):
                label = run.text
            if label:
                entries[label] = entries.get(label, ()) + run.cites
    return entries


def _sentences(block: _Block) -> Iterator[Sentence]:
    written = "".join(run.text or "\0" for run in block.runs)
    run_at = [run for run in block.runs for _ in run.text or "\0"]
    shown = _shown(block.runs, written)
    text = "".join(written[place] for place in shown)
    start = 0
    for first, last in pairwise(_cuts(text)):
        if not re.search(r"[^\W_]", text[first:last]):
            continue
        # It reaches to the next sentence's first letter, so it takes the citations in between.
        end = shown[last] if last < len(shown) else len(written)
        cites = _distinct(run.cites for run, _ in groupby(run_at[start:end]))
        start = end
        yield Sentence(
            line=run_at[shown[last - len(text[first:last].lstrip())]].line,
            text=" ".join(text[first:last].split()).strip(" |"),
            cites=cites,
            cites_itself=bool(cites),
            heading=block.heading,
            quoted=block.quoted,
        )


def _shown(block: Sequence[Run], written: str) -> list[int]:
    """The places of the characters that are left once citations are taken out."""
    shown: list[int] = []
    done = 0
    for hidden in _NOT_READ.finditer("".join(map(_outline, block))):
        shown += range(done, hidden.start())
        done = hidden.end()
        while shown and written[shown[-1]].isspace() and not written[done : done + 1].isalnum():
            shown.pop()
    return [*shown, *range(done, len(written))]


def _outline(run: Run) -> str:
    if run.cites and not _AMOUNT.search(run.text):
        return "\1" * len(run.text) or "\0"
    return run.text.replace("\1", "?") or "\0"


def _cuts(text: str) -> Iterator[int]:
    whole = [found.span() for found in _KEPT_WHOLE.finditer(text)]
    for cut in accumulate(map(len, sentences(text)), initial=0):
        before = bisect_left(whole, (cut, 0))
        if not before or whole[before - 1][1] <= cut:
            yield cut
