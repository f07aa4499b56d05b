"""The words of a paragraph on a slide, or in a chart or a diagram."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from agents.sources.files.layout.marks import lowered, raised
from agents.sources.files.readers.ooxml.elements import Xml, first, local_name, select
from agents.sources.files.readers.ooxml.equations import equation_text
from agents.sources.files.readers.ooxml.symbols import in_font, with_tabs_apart

_FILLED_IN_BY_THE_PROGRAM = ("slidenum", "datetime")


def paragraph_text(paragraph: Xml, inherited: Sequence[Xml] = ()) -> str:
    """The visible text. `inherited` has the run properties of its styles, nearest first."""
    pieces = []
    for height, runs in groupby(_runs(paragraph, inherited), key=lambda run: run[0]):
        text = "".join(words for _, words in runs)
        pieces.append(raised(text) if height > 0 else lowered(text) if height < 0 else text)
    return with_tabs_apart("".join(pieces)).strip()


def body_text(element: Xml) -> str:
    """The paragraphs within the element, as one line."""
    paragraphs = filter(None, map(paragraph_text, select(element, ".//a:p")))
    return "; ".join(paragraphs).replace("\n", "; ")


def _runs(paragraph: Xml, inherited: Sequence[Xml]) -> Iterator[tuple[int, str]]:
    """The visible runs, each with 1 if it is raised and -1 if it is lowered."""
    for run in paragraph:
        name = local_name(run)
        if name == "br":
            yield 0, "\n"
        elif name in ("r", "fld") and not run.get("type", "").startswith(_FILLED_IN_BY_THE_PROGRAM):
            looks = [*select(run, "a:rPr"), *inherited]
            if _nearest(looks, "strike", "noStrike") == "noStrike":
                height = float(_nearest(looks, "baseline", "0").rstrip("%"))
                yield (height > 0) - (height < 0), _words(run)
        elif equations := select(run, "descendant-or-self::m:oMath"):
            yield 0, f" {'; '.join(map(equation_text, equations))} "


def _nearest(looks: list[Xml], name: str, default: str) -> str:
    return next((look.get(name) for look in looks if look.get(name)), default)


def _words(run: Xml) -> str:
    text = in_font(first(run, "a:t/text()", ""), first(run, "a:rPr/a:latin/@typeface", ""))
    if symbols := first(run, "a:rPr/a:sym/@typeface"):
        return "".join(in_font(it, symbols) if "\uf000" <= it <= "\uf0ff" else it for it in text)
    return text
