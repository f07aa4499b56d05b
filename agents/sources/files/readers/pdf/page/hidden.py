"""Finds the characters that a reader does not see, or sees struck out."""

from bisect import bisect_left, bisect_right

from agents.sources.files.readers.pdf.page.characters import Characters
from agents.sources.files.readers.pdf.page.drawing import WHITE
from agents.sources.files.readers.pdf.page.pdfium import fill_colours, quick, raw
from agents.sources.files.readers.pdf.shapes import Box, Drawing

_INVISIBLE = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)


def unseen(characters: Characters, page: Box, drawing: Drawing) -> tuple[set[int], bool]:
    """The characters to leave out, and whether the rest are mostly a scan's recognised text."""
    invisible, white = _inkless(set(characters.objects) - {None})
    hidden, recognised = _off_the_page(characters, page) | _struck(characters, drawing), 0
    if invisible or white:
        grounds = drawing.images + drawing.paths
        for at, handle in enumerate(characters.objects):
            if handle in invisible or handle in white:
                x, y = characters.middle(at)
                under = drawing.images if handle in invisible else grounds
                if not any(box.holds(x, y) for box in under):
                    hidden.add(at)
                elif handle in invisible:
                    recognised += 1
    return hidden, 2 * recognised > len(characters.objects)


def _inkless(objects: set[int]) -> tuple[set[int], set[int]]:
    """The text objects that paint nothing, and those that paint in white."""
    invisible, white, mode_of = set(), set(), quick("FPDFTextObj_GetTextRenderMode")
    for handle, colour in zip(objects, fill_colours(objects), strict=True):
        filled = (mode := mode_of(handle)) == raw.FPDF_TEXTRENDERMODE_FILL
        if mode in _INVISIBLE or (filled and not colour[3]):
            invisible.add(handle)
        elif filled and colour[0] >= WHITE and min(colour[:3]) >= WHITE:
            white.add(handle)
    return invisible, white


def _off_the_page(characters: Characters, page: Box) -> set[int]:
    it = characters
    if not it.places or (
        page.holds(min(it.rights), min(it.tops)) and page.holds(max(it.lefts), max(it.bottoms))
    ):
        return set()
    # A line that runs off the edge is kept whole, since the edge may cut a figure in two.
    shown = {handle for at, handle in enumerate(it.objects) if page.holds(*it.middle(at))}
    return {at for at, handle in enumerate(it.objects) if handle not in shown}


def _struck(characters: Characters, drawing: Drawing) -> set[int]:
    """The characters under a rule that goes through their middle, and starts and ends with them."""
    it, struck = characters, set[int]()
    if not drawing.across or it.vertical:
        return struck
    heights = [top + bottom for top, bottom in zip(it.tops, it.bottoms, strict=True)]
    upward = sorted(range(len(heights)), key=heights.__getitem__)
    heights.sort()
    for rule in drawing.across:
        twice = rule.top + rule.bottom
        first = bisect_left(heights, twice - 12)
        near = upward[first : bisect_right(heights, twice + 12)]
        crossed = [
            at
            for at in near
            if rule.left < (it.lefts[at] + it.rights[at]) / 2 < rule.right
            and abs(it.tops[at] + it.bottoms[at] - twice) < 0.36 * (it.tops[at] - it.bottoms[at])
        ]
        if crossed and _strikes(rule, it, min(crossed), max(crossed)):
            struck.update(crossed)
    return struck


def _strikes(rule: Box, characters: Characters, first: int, last: int) -> bool:
    y, size, degrees = characters.setting(first)
    overhang = max(characters.lefts[first] - rule.left, rule.right - characters.rights[last])
    height = (rule.top + rule.bottom) / 2 - y
    return not degrees and overhang < 0.8 * size and 0.15 * size < height < 0.5 * size
