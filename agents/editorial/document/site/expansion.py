"""Turns a site's Markdown into plain Markdown, as its generator does first. No line moves."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable

from agents.editorial.document.display.escaping import backticks, code_span
from agents.editorial.document.site.syntax import CLOSING_TAG, COMMENT_ENDS, SYNTAX
from agents.editorial.document.site.tags import (
    NEW_PARAGRAPH,
    as_html,
    cite_of,
    is_component,
    is_quote,
    name_of,
    with_addresses,
    words_of,
)

_UNSEEN = re.compile(r"\{comment|<(?:script|style)")
_CODE = re.compile(
    r"\{(?:highlight|code|mermaid|math|katex|goat|chart)|[{<](?:code-?block|syntaxhighlighter)"
)
_FENCED_ADMONITION = re.compile(
    r" *+(?:\{(?:note|tip|hint|important|warning|caution|danger|attention|admonition)\}|admonish)"
)
_NEW_PARAGRAPH = re.compile(NEW_PARAGRAPH)
_MARGIN = re.compile(r"[ \t>]*+")
_LINE_END = re.compile(r"[ \t]*+(?:\n|\Z)")
_STRING = re.compile(r"""\{\s*+(?:"([^"\n]*+)"|'([^'\n]*+)'|([\d.]++))\s*+\}""")
WIDEST_MARGIN = 200
LONGEST_PARAGRAPH = 5000


class Expansion:
    def __init__(self, text: str, *, mdx: bool, is_code: Callable[[int], bool]) -> None:
        """`is_code` says whether a line is indented code, if no pair of tags is around it."""
        self._source, self._mdx, self._is_code = text, mdx, is_code
        self._parts: list[str] = []
        self._done = self._line = 0
        self._open: Counter[str] = Counter()
        self._closings: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for closing in CLOSING_TAG.finditer(text):
            self._closings[name_of(closing[0])[0]].append(closing.span())
        self._admonition_ends: set[int] = set()
        self._quote_end, self._quote_margin = -1, ""
        for opening, mark in COMMENT_ENDS.items():
            self._closings[opening] = [it.span() for it in re.finditer(re.escape(mark), text)]
        self.enclosed: set[int] = set()
        """The lines, counted from 0, on which an indent is only layout."""
        self.preformatted: set[int] = set()
        """The lines of `<pre>` elements."""
        while found := SYNTAX.search(text, self._done):
            self._keep(found.start(found.lastgroup or 0))
            self._read(found)
        self._keep(len(text))
        self.text = "".join(self._parts)

    def _read(self, found: re.Match[str]) -> None:
        kind, end = found.lastgroup or "", found.end()
        written = found[kind]
        if kind == "fence":
            return self._read_fence(written, end)
        if kind == "literal" or self._in_indented_code():
            return self._keep(end)
        match kind:
            case "template" | "element":
                self._read_tag(written, end)
            case "comment":
                closing = self._closing(written, end - 2)
                if not closing or self._is_only_mentioned(closing[0]):
                    return self._keep(end)
                self._put("", closing[1])
            case "destination" | "defined":
                self._put(with_addresses(written), end)
            case "maths" if written.startswith(("$$", "\\[")):
                self._put_code(self._done + 2, end - 2, end)
            case "maths":
                self._put(_one_span(written), end)
            case "definition":
                self._put("-", end)
            case "expression" if not self._mdx or _NEW_PARAGRAPH.search(written):
                self._keep(self._done + 1)
            case "expression" if string := _STRING.fullmatch(written):
                self._put("".join(string.groups("")), end)
            case _:
                self._mdx |= kind == "module"
                self._put("", end)
        return None

    def _read_fence(self, fence: str, end: int) -> None:
        """Keeps a block of code whole. An admonition in a fence is written with colons."""
        if self._done in self._admonition_ends:
            return self._put(":::", end)
        closing = re.compile(rf"^[ \t>]*+({fence}{fence[0]}*+)[ \t]*+$", re.MULTILINE)
        closed = closing.search(self._source, end)
        admonition = _FENCED_ADMONITION.match(self._source, end)
        if admonition and closed and closed.start(1) not in self._admonition_ends:
            self._admonition_ends.add(closed.start(1))
            return self._put(":::note", admonition.end())
        return self._keep(closed.end() if closed else len(self._source))

    def _read_tag(self, tag: str, end: int) -> None:
        name, closes = name_of(tag)
        closing = self._closing(name, end)
        opens = not closes and closing and not re.search(r"/\s*[>%]\}*$", tag[-8:])
        if opens and closing and self._read_pair(name, end, *closing):
            return
        is_call = name == "{" and tag.startswith("{{")
        shown = as_html(tag) if tag[0] == "<" else words_of(tag)
        if self._done == self._quote_end and not self._quote_margin:
            shown = "”"
        elif opens and closing and is_quote(tag) and not self._opens_again(name, end, closing[0]):
            shown = self._open_quote(*closing) + cite_of(tag) + shown
        self._put(shown, end)
        if opens and not is_call and name != "{raw":
            self._open[name] += 1
        elif closes:
            # After its last closing tag, any that are still open had no other half.
            self._open[name] = self._open[name] - 1 if closing else 0
            if self._open[name] <= 0:
                del self._open[name]
        self._mdx |= tag[0] == "<" and is_component(tag) and "={" in tag

    def _open_quote(self, stop: int, end: int) -> str:
        """The mark that opens a quotation, which is a block if it has its lines to itself."""
        if self._done < self._quote_end:
            return ""
        is_block = self._stands_alone(end) and "\n" in self._source[self._done : stop]
        self._quote_end = stop
        self._quote_margin = f"{self._margin_of(self._done)}> " if is_block else ""
        return "> " if is_block else "“"

    def _opens_again(self, name: str, start: int, stop: int) -> bool:
        """Whether the shortcode opens again first.

        Hugo lets one be used both alone and as a pair.
        """
        again = re.compile(rf"\{{\{{[<%]\s*+{re.escape(name[1:])}\s", re.IGNORECASE)
        return bool(again.search(self._source, start, stop))

    def _closing(self, name: str, position: int) -> tuple[int, int] | None:
        """Where the next closing tag or mark for this name starts and ends."""
        closings = self._closings.get(name, [])
        at = bisect_left(closings, (position, 0))
        return closings[at] if at < len(closings) else None

    def _read_pair(self, name: str, start: int, stop: int, end: int) -> bool:
        """Reads a pair of tags whole if there is no prose between them, from `start` to `stop`."""
        if not (name == "<pre" or _UNSEEN.fullmatch(name) or _CODE.fullmatch(name)):
            return False
        if self._is_only_mentioned(stop) or self._opens_again(name, start, stop):
            return False
        if _UNSEEN.fullmatch(name):
            self._put("", end)
        elif name == "<pre":
            first = self._line
            self._keep(end)
            self.preformatted.update(range(first, self._line + 1))
        else:
            self._put_code(start, stop, end)
        return True

    def _is_only_mentioned(self, closing: int) -> bool:
        """Whether what is being read opens within a sentence, and its paragraph ends first."""
        before = self._source[self._line_start(self._done) : self._done].rstrip()
        if not before[-1:].isalnum():
            return False
        is_far = closing - self._done > LONGEST_PARAGRAPH
        return is_far or bool(_NEW_PARAGRAPH.search(self._source, self._done, closing))

    def _put_code(self, start: int, stop: int, end: int) -> None:
        """Writes what stands between two marks as a block of code, or else as a span."""
        code = self._source[start:stop]
        last_line = code[code.rfind("\n") + 1 :]
        if self._stands_alone(start) and _MARGIN.fullmatch(last_line) and "\n" in code:
            fence, margin = backticks(code, 3), self._margin_of(self._done)
            self._put(fence, start)
            self._keep(stop - len(last_line))
            self._put(margin + fence, end)
        else:
            self._put(_one_span(code), end)

    def _in_indented_code(self) -> bool:
        return not (self._open or self._mdx) and self._is_code(self._line)

    def _margin_of(self, position: int) -> str:
        """The indent and quote marks of the line that a position is on."""
        found = _MARGIN.match(self._source, self._line_start(position))
        return found[0][:WIDEST_MARGIN] if found else ""

    def _line_start(self, position: int) -> int:
        earliest = max(position - WIDEST_MARGIN, 0)
        return self._source.rfind("\n", earliest, position) + 1 or earliest

    def _stands_alone(self, end: int) -> bool:
        """Whether what is being read, up to `end`, has its lines to itself."""
        starts = _MARGIN.fullmatch(self._source, self._line_start(self._done), self._done)
        return bool(starts and _LINE_END.match(self._source, end))

    def _keep(self, end: int) -> None:
        self._write(self._source[self._done : end], end)

    def _put(self, replacement: str, end: int) -> None:
        if breaks := self._source.count("\n", self._done, end):
            # An empty tag keeps a paragraph in one piece.
            filler = self._margin_of(self._done) if self._stands_alone(end) else "<wbr>"
            replacement += f"\n{filler}" * breaks
        elif not replacement and self._parts and self._parts[-1][-1].isalnum():
            replacement = " " * self._source[end : end + 1].isalnum()
        self._write(replacement, end)

    def _write(self, text: str, end: int) -> None:
        breaks = text.count("\n")
        if end <= self._quote_end:
            text = text.replace("\n", f"\n{self._quote_margin}")
        if self._open or self._mdx:
            self.enclosed.update(range(self._line + 1, self._line + breaks + 1))
        self._parts += [text] if text else []
        self._done, self._line = end, self._line + breaks


def _one_span(code: str) -> str:
    words = " ".join(code.split())
    return words and code_span(words)
