"""Keeps a site generator from running any part of a text, and leaves its code as it was written.

Generators run their templates before Markdown, so inside code as well, where nothing can be
escaped. Their own escapes go in link definitions around it, which no renderer shows.

Tried with Hugo 0.162 and Jekyll 4.3. Code that holds a generator's own escape is escaped once more,
which other renderers show. Naming the generator avoids that, except for Zola's `{%/* end */%}`.
"""

import re
from collections.abc import Callable
from typing import Literal

from agents.editorial.document.display.escaping import CODE_SPAN, VERBATIM
from agents.editorial.document.emphasis import JOINER
from agents.editorial.document.tree import parse
from agents.editorial.export.paragraphs import with_prose

Generator = Literal["hugo", "zola", "jekyll", "mkdocs", "mdx"]

_TEMPLATE = re.compile(r"\{[{%#]|<!--more-->")
_GUARD = re.compile(rf"(?<=[{{*~]){JOINER}|{JOINER}(?=[*~])")
_PROSE = re.compile(
    rf"{CODE_SPAN.replace('{1,2000}', '+')}|(?P<found>\\?\{{[%#]?|\\.|<|^(?:im|ex)port\b)"
)
_ESCAPED_BRACE = re.compile(rf"(?P<brace>\\\{{)|{VERBATIM}")
_SHORTCODE = re.compile(r"(?s)\{\{<.*?(?:>\}\}|(\Z))|\{\{%.*?(?:%\}\}|(\Z))")
"""Hugo's. A group matches if it is never closed."""
_HIDDEN = '[//]: # "verbatim {}"'
"""The word is all that Jekyll leaves of the title, and kramdown would show an empty one."""
_HIDDEN_LINE = re.compile(r"""(?m)^\[//\]: # ["'(].*\{% (?:end)?raw %\}.*\n*""")
_ENTITIES: dict[Generator | None, tuple[str, ...]] = {
    # Python-Markdown knows none of these escapes, so it would take `\<b>` for a tag.
    "mkdocs": (r"\<", r"\&", r"\~", r"\^", r"\:", r"\="),
    "mdx": ("<", "import", "export"),
}


def inert(markdown: str, generator: Generator | None = None) -> str:
    """Markdown in which the generator finds nothing to run. With none named, none does."""
    text = with_prose(markdown, lambda it: guarded(it.source, generator))
    match generator:
        case "mdx":
            return text
        case "hugo" if "<!--more-->" not in text and not any(
            it.lastindex for it in _SHORTCODE.finditer(text)
        ):
            return _SHORTCODE.sub(_as_hugo_comment, text)
        case "hugo":
            return _around_templates(text, _for_hugo)
        case "jekyll" | "mkdocs":
            return _around_templates(text, _raw)
        case "zola":
            return _around_templates(text, _for_zola, _raw)
    return _around_templates(text, _for_hugo, _for_zola, _raw)


def guarded(prose: str, generator: Generator | None = None) -> str:
    """The text with each `{` escaped: it opens an expression in MDX, and attributes in kramdown."""

    def escaped(match: re.Match[str]) -> str:
        found = match["found"] or ""
        if re.fullmatch("` [^`]*`", match[0]):
            return f"`{match[0]}`"  # To kramdown, one backtick before a space opens no code.
        if found in _ENTITIES.get(generator, ()):
            bare = found.removeprefix("\\")
            return f"&#{ord(bare[0])};{bare[1:]}"
        _, brace, sign = found.partition("{")
        return r"\{" + (sign and JOINER + sign) if brace else match[0]

    return _PROSE.sub(escaped, prose)


def unguarded(markdown: str, *, braces: bool) -> str:
    """The text without the export's joiners. With `braces`, each `\\{` is a `{` again."""
    text = _GUARD.sub("", markdown)
    return _ESCAPED_BRACE.sub(lambda it: "{" if it["brace"] else it[0], text) if braces else text


def without_hidden_lines(markdown: str) -> str:
    return _HIDDEN_LINE.sub("", markdown)


_Escaped = tuple[str, str, str]
"""What opens an escape, the text within it, and what closes it."""


def _around_templates(text: str, *escapes: Callable[[str], _Escaped]) -> str:
    """The text with the escapes, innermost first, around the blocks that look like templates."""
    document = parse(text)
    found = [it.lines for it in document.blocks if _TEMPLATE.search(document.source(it.lines))]
    if not found:
        return text
    before = document.source(range(found[0].start))
    inside = document.source(range(found[0].start, found[-1].stop)).rstrip("\n")
    after, openings, closings = text[len(before) + len(inside) :], list[str](), list[str]()
    for escape in escapes:
        opening, inside, closing = escape(inside)
        openings, closings = [opening, *openings], [*closings, closing]
    first, last = (_HIDDEN.format(" ".join(each)) for each in (openings, closings))
    return f"{before}{first}\n\n{inside}\n\n{last}{after}"


def _raw(text: str) -> _Escaped:
    """The escape for Liquid, Jinja, Nunjucks and Tera. A tag prints any code that would end it."""
    ending = r"\{%(?=[-+]?\s*endraw)"
    return "{% raw %}", re.sub(ending, '{% endraw %}{{ "{%" }}{% raw %}', text), "{% endraw %}"


def _for_zola(text: str) -> _Escaped:
    """A shortcode in comment form, whose body Zola prints. It has no escape for that body's end."""
    return "{%/* raw() */%}", re.sub(r"\{%/\*(?=\s*end\s*\*/%\})", "{% /*", text), "{%/* end */%}"


def _for_hugo(text: str) -> _Escaped:
    """One comment around all. If the code ends it, the next shortcode opens another."""
    opening, closing = ("{{%/*", "*/%}}") if "*/>}}" in text else ("{{</*", "*/>}}")
    first, end, rest = text.partition(closing)
    rest = _SHORTCODE.sub(_as_hugo_comment, rest)
    return opening, first + (end and f"*/{end}") + rest, "*/>}} */%}}" if end else closing


def _as_hugo_comment(found: re.Match[str]) -> str:
    opening, rest = found[0][:3], found[0][3:]
    return f"{opening}/*{rest}" if found.lastindex else f"{opening}/*{rest[:-3]}*/{rest[-3:]}"
