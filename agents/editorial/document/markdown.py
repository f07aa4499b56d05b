"""Makes text from pages, models and people inert as Markdown, and fills in its citations.

Nothing is patched in place: the text is parsed and written out again, so that the result holds
only the constructs that this module knows how to write.
"""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Literal
from urllib.parse import quote

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit, getLine
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

_ID = r"[A-Za-z0-9_-]+"
_ONE_MARKER = rf"\[\^{_ID}(?: *, *\^?{_ID})*+\]"
MARKER = re.compile(rf"{_ONE_MARKER}(?: *(?:, *)?{_ONE_MARKER})*+")

_WEB_ADDRESS = re.compile(r"https?://\S", re.IGNORECASE)
_ADDRESS_LIKE = re.compile(r"[\w@/](?:[\w.~:/?#@!$&'*+,;=%-]*[\w/=])?", re.ASCII)
_LINKED_BY_RENDERERS = re.compile(
    r"://|(?i:www\.|mailto:|xmpp:)|@[\w-]+\.\w|\w\.[A-Za-z]{2,}/"
    r"|(?<![\w-])[a-z0-9-]+\.(?:com|org|net|edu|gov|info|io|dev|app|ai|co|jp)\b"
)
_SYNTAX = re.compile(
    r"""
    (?P<harmless>
        (?<=[^\W_]) _++ (?=[^\W_])
      | (?<=[ ]) (?:\*++|_++|~++) (?=[ ])
      | (?<=[ (]) ~ (?=\w)
      | \[ (?:[^\W_]|[ .,'?…-])++ \] (?=[^(\[:])
      | < (?=[ ]|[\d=][\d.,%]*+[ ])
    )
    | [*_~]+ | [`\[\]<] | &(?=\#?\w+;) | \\(?=[!-/:-@\[-`{-~]|\s*$) | [!^]$ | ^\^
    """,
    re.VERBOSE,
)
_BLOCK_START = re.compile(
    r"^(?:\d{1,9}(?=[.)](?:\s|$))|(?=>|~~~|(?:#{1,6}|[-+*])(?:\s|$)|[-=:|*_\s]+$))", re.ASCII
)
_DEEPEST_BLOCK = 16


@dataclass(frozen=True)
class _Span:
    kind: Literal["text", "code", "markup"]
    content: str


def cited(markdown: str) -> list[str]:
    """The passage ids that the text cites, in order of first use."""
    tokens = (child for block in _parser().parse(markdown) for child in block.children or ())
    return marker_ids(" ".join(token.content for token in tokens if token.type == "citation"))


def plain(text: str) -> str:
    """One line of inline Markdown that reads as exactly this text, and links nowhere."""
    line = _written(_without_addresses(" ".join(text.split())), edge="")
    return _closing_hashes_escaped(_block_start_escaped(line.replace("|", r"\|")))


def link(label: str, url: str) -> str:
    """A link to a page that we read ourselves. Any other kind of address stays text."""
    label = " ".join(label.split()) or " ".join(url.split())
    if not _WEB_ADDRESS.match(url):
        return plain(label)
    return "[" + _escaped(label).replace("|", r"\|") + f"]({_destination(url)})"


def safe(markdown: str, *, cite: Callable[[list[str]], str], links: Container[str] = ()) -> str:
    """The same structure, with `cite(ids)` for each run of markers and no link outside `links`."""
    tokens = _parser().parse(markdown)
    for token in tokens:
        if token.type == "inline":
            token.content = _written(_spans(token.children or (), cite, links), edge=" ")
            token.children = None
    return _blocks(SyntaxTreeNode(tokens).children)


def tree(markdown: str) -> SyntaxTreeNode:
    """With a `citation` node for each run of markers. Only what `safe` wrote is fit to show."""
    return SyntaxTreeNode(_parser().parse(markdown))


def outline(markdown: str) -> list[Token]:
    """The blocks with their lines. What is inside them is not parsed."""
    tokens: list[Token] = []
    _parser().block.parse(re.sub(r"\r\n?", "\n", markdown), _parser(), {}, tokens)
    return tokens


def escaped(text: str, *, starts_line: bool, ends_block: bool) -> str:
    """A stretch of a person's words as Markdown, with no more backslashes than it needs."""
    written = _escaped(text + " ")[:-1] if ends_block else _escaped(text)
    return _block_start_escaped(written) if starts_line else written


def marker_ids(markers: str) -> list[str]:
    return list(dict.fromkeys(re.findall(_ID, markers)))


class AsWritten(MarkdownIt):
    """Reports every link as it was written, so that its reader can judge it."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url


@cache
def _parser() -> MarkdownIt:
    parser = AsWritten("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.disable(["reference", "image", "autolink"])
    parser.inline.ruler.before("link", "citation", _read_citation)
    parser.block.ruler.at("table", _read_table, {"alt": ["paragraph"]})
    parser.block.ruler.before("table", "too_deep", _read_too_deep)
    return parser


def _read_citation(state: StateInline, silent: bool) -> bool:
    found = MARKER.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("citation", "", 0).content = found[0]
    state.pos = found.end()
    return True


def _read_too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    # The parser drops whatever is nested past its own limit.
    return state.level >= _DEEPEST_BLOCK and rules_block.paragraph(state, start, end, silent)


def _read_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    # The parser drops cells past the header's width; they join the last one instead.
    first = len(state.tokens)
    found = rules_block.table(state, start, end, silent)
    cells: list[str] = []
    last = None
    for token in state.tokens[first:]:
        if token.type == "tr_open" and token.map:
            cells = escapedSplit(getLine(state, token.map[0]).strip().removeprefix("|"))
        elif token.type == "inline":
            last, cells = token, cells[1:]
        elif token.type == "tr_close" and last:
            last.content += "".join(f" | {cell.strip()}" for cell in cells if cell.strip())
    return found


def _spans(
    tokens: Iterable[Token], cite: Callable[[list[str]], str], links: Container[str]
) -> Iterator[_Span]:
    url, title, linked = "", "", False
    for token in tokens:
        match token.type:
            case "text":
                yield _Span("text", re.sub(r"[\r\n]", " ", token.content))
            case "code_inline":
                yield _Span("code", token.content)
            case "citation":
                yield _Span("markup", cite(marker_ids(token.content)))
            case "softbreak" | "hardbreak" if linked:
                yield _Span("text", " ")
            case "softbreak":
                yield _Span("markup", "\n")
            case "hardbreak":
                yield _Span("markup", "  \n")
            case "link_open":
                url, title = str(token.attrs["href"]), str(token.attrs.get("title", ""))
                linked = bool(_WEB_ADDRESS.match(url)) and url in links
                yield _Span("markup", "[" if linked else "")
            case "link_close":
                yield _Span("markup", f"]({_destination(url)})" if linked else "")
                if aside := " ".join(f"{'' if linked else url} {title}".split()):
                    yield _Span("text", f" ({aside})")
                linked = False
            case _:
                yield _Span("markup", token.markup)


def _merged(spans: Iterable[_Span]) -> Iterator[_Span]:
    """Neighbours of one kind as one: two code spans that touch would garble their backticks."""
    for kind, group in groupby((span for span in spans if span.content), lambda span: span.kind):
        yield _Span(kind, "".join(span.content for span in group))


def _without_addresses(text: str) -> Iterator[_Span]:
    done = 0
    for word in _ADDRESS_LIKE.finditer(text):
        if _LINKED_BY_RENDERERS.search(text, word.start(), word.end() + 1):
            yield _Span("text", text[done : word.start()])
            yield _Span("code", word[0])
            done = word.end()
    yield _Span("text", text[done:])


def _written(spans: Iterable[_Span], *, edge: str) -> str:
    """`edge` is what stands on either side: a space, or nothing when that is not known."""
    parts = [_Span("text", edge), *spans, _Span("text", edge)]
    split = (
        part
        for span in _merged(parts)
        for part in (_without_addresses(span.content) if span.kind == "text" else [span])
    )
    written = [""]
    for span in _merged(split):
        if span.kind == "text":
            changes_citation = written[-1].endswith("]") and span.content[0] in "(:"
            written.append("\\" * changes_citation + _escaped(span.content))
        else:
            written.append(_code(span.content) if span.kind == "code" else span.content)
    return "".join(written).strip(" \t\n")


def _escaped(text: str) -> str:
    return _SYNTAX.sub(lambda found: found["harmless"] or "\\" + "\\".join(found[0]), text)


def _block_start_escaped(line: str) -> str:
    return _BLOCK_START.sub(r"\g<0>\\", line, count=1)


def _closing_hashes_escaped(line: str) -> str:
    return re.sub(r"(?<!\S)(?=#+$)", r"\\", line)


def _backticks(code: str, at_least: int) -> str:
    return "`" * max([at_least, *(len(run) + 1 for run in re.findall("`+", code))])


def _code(code: str) -> str:
    ticks = _backticks(code, 1)
    padded = "`" in (code[0], code[-1]) or (code[0] == code[-1] == " " and code.strip())
    return f"{ticks} {code} {ticks}" if padded else f"{ticks}{code}{ticks}"


def _destination(url: str) -> str:
    encoded = quote(url, safe="%/:?#@!$&'*+,;=", errors="replace")
    return re.sub(r"&(?=#?\w+;)", "&amp;", encoded)


def _blocks(nodes: Sequence[SyntaxTreeNode]) -> str:
    written: list[str] = []
    tight = False
    for node in nodes:
        if block := _block(node):
            interrupts = tight and node.type != "paragraph" and re.match(r"(?:[-+*]|1.) \S", block)
            written += ["\n" if interrupts else "\n\n", block]
            tight = node.type == "paragraph" and node.hidden
    return "".join(written[1:])


def _block(node: SyntaxTreeNode) -> str:
    match node.type:
        case "paragraph":
            lines = (line.lstrip(" \t") for line in node.children[0].content.split("\n"))
            return "\n".join(_block_start_escaped(line) for line in lines if line.strip())
        case "heading":
            title = _closing_hashes_escaped(node.children[0].content.replace("\n", " "))
            return f"{'#' * int(node.tag[1])} {title}"
        case "fence" | "code_block":
            fence = _backticks(node.content, 3)
            language = re.split(r"[^\w+#-]", node.info.strip())[0]
            return f"{fence}{language}\n" + node.content.removesuffix("\n") + f"\n{fence}"
        case "blockquote":
            return _prefixed(_blocks(node.children), "> ", "> ")
        case "bullet_list" | "ordered_list":
            inside = (child for item in node.children for child in item.children)
            loose = any(child.type == "paragraph" and not child.hidden for child in inside)
            return ("\n\n" if loose else "\n").join(map(_block, node.children))
        case "list_item":
            marker = f"{node.info}{node.markup} "
            return _prefixed(_blocks(node.children), marker, " " * len(marker))
        case "table":
            return _table([row for part in node.children for row in part.children])
        case _:
            # After a list's dash, three more would make the whole line one rule.
            return "___" if node.level else "---"


def _prefixed(text: str, first: str, rest: str) -> str:
    prefixes = ((rest if n else first, line) for n, line in enumerate(text.split("\n")))
    return "\n".join(prefix + line if line else prefix.rstrip() for prefix, line in prefixes)


def _table(rows: Sequence[SyntaxTreeNode]) -> str:
    rules = {"text-align:left": ":---", "text-align:center": ":---:", "text-align:right": "---:"}
    cells = [
        [cell.children[0].content.replace("|", r"\|") for cell in row.children] for row in rows
    ]
    cells.insert(1, [rules.get(str(cell.attrs.get("style")), "---") for cell in rows[0].children])
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)
