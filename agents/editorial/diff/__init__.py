"""Shows an editor what changed between two drafts.

The drafts are compared as they are stored and their Markdown is shown as text, so a changed link
target, heading level or table cell is marked just as a changed word is.
"""

from collections.abc import Iterable, Iterator

from agents.editorial.diff.blocks import Stretch, paired
from agents.editorial.diff.marks import code_diff, heading, marked
from agents.editorial.diff.words import WordEdit, edits, spacing_edit
from agents.editorial.document.display.citations import with_footnotes
from agents.editorial.document.display.markdown import Cite
from agents.editorial.document.parser import MARKER


def changes(old: str, new: str, *, cite: Cite) -> str:
    """Inert Markdown: ~~removed~~ and **added**, under headings. Empty only for equal texts."""
    if old == new:
        return ""
    cite = with_footnotes(cite, new, old)
    shown: list[str] = []
    unshown_heading = None
    pairs = list(paired(old, new))
    for n, (before, after) in enumerate(pairs, 1):
        # Beside a block that came or went, the blank lines are part of that change.
        same_neighbour = n == len(pairs) or all(pairs[n])
        change = list(_shown(before, after, cite, with_gap=same_neighbour))
        if any(block and block.kind == "heading" for block in (before, after)):
            unshown_heading = None if change else after
        if change and unshown_heading:
            shown.append(heading(unshown_heading.title, cite))
            unshown_heading = None
        shown += change
    return "\n\n".join(shown)


def mostly_changed(old: str, new: str) -> bool:
    """Whether `changes` would mark over half of the two drafts' words. Citations do not count."""
    changed = kept = 0
    for before, after in paired(MARKER.sub("", old), MARKER.sub("", new)):
        for edit in edits(before.text if before else "", after.text if after else ""):
            if edit.old == edit.new:
                kept += 2 * _word_count(edit.old)
            else:
                changed += _word_count(edit.old) + _word_count(edit.new)
    return changed > kept


def _word_count(words: Iterable[str]) -> int:
    return sum(any(map(str.isalnum, word)) for word in words)


def _shown(
    old: Stretch | None, new: Stretch | None, cite: Cite, *, with_gap: bool
) -> Iterator[str]:
    before, after = old.text if old else "", new.text if new else ""
    gap: list[WordEdit] = []
    if old and new and with_gap and old.gap != new.gap:
        gap = [spacing_edit(old.gap, new.gap)]
    if before != after and any(block and block.kind == "code" for block in (old, new)):
        yield code_diff(before, after)
        if gap:
            yield marked(gap, cite)
    elif before != after or gap:
        yield marked([*edits(before, after), *gap], cite)
