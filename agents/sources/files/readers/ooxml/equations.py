"""Office's equations as one line of text, by way of MathML."""

from html import escape

from agents.sources.files.layout.html import visible_text
from agents.sources.files.readers.ooxml.elements import Xml, first, is_on, local_name, select

_SHAPES = {
    "f": ("mfrac", "num", "den"),
    "sSup": ("msup", "e", "sup"),
    "sSub": ("msub", "e", "sub"),
    "sSubSup": ("msubsup", "e", "sub", "sup"),
    "limLow": ("msub", "e", "lim"),
    "limUpp": ("msup", "e", "lim"),
}
_GAP = "<mspace></mspace>"


def equation_text(equation: Xml) -> str:
    if not select(equation, ".//m:t | .//w:t"):  # Deleting an equation leaves its empty shapes.
        return ""
    return visible_text(f"<math>{_inside(equation)}</math>")


def _inside(element: Xml) -> str:
    return "".join(map(_mathml, select(element, "*")))


def _mathml(element: Xml) -> str:
    def part(name: str) -> str:
        return _inside(first(element, f"m:{name}"))

    def setting(name: str, default: str = "") -> str:
        return escape(first(element, f"*/m:{name}/@m:val", default))

    match local_name(element):
        case "r":
            return _run(element)
        case "f" if setting("type") == "noBar":
            return part("num") + _sign(",") + _GAP + part("den")
        case name if name in _SHAPES:
            shape, *parts = _SHAPES[name]
            return _built(shape, *map(part, parts))
        case "sPre":
            return _GAP + _with_scripts("", part("sub"), part("sup")) + part("e")
        case "rad" if degree := part("deg"):
            return _built("mroot", part("e"), degree)
        case "rad":
            return _built("msqrt", part("e"))
        case "nary":
            sign = _sign(setting("chr", "∫"))
            return _with_scripts(sign, part("sub"), part("sup")) + _GAP + part("e")
        case "d":
            terms = _sign(setting("sepChr", "|")).join(map(_inside, select(element, "m:e")))
            return _sign(setting("begChr", "(")) + terms + _sign(setting("endChr", ")"))
        case "func":
            return part("fName") + _GAP + part("e")
        case "acc":
            return part("e") + _sign(setting("chr", "\u0302"))
        case "bar":
            return part("e") + _sign("\u0305")
        case "m" | "eqArr":
            return _built("mtable", *map(_mathml, select(element, "m:mr | m:e")))
        case "mr":
            return _built("mtr", *map(_inside, select(element, "m:e")))
        case "phant" if not is_on(setting("show", "1")):
            return ""
    return _inside(element)


def _run(run: Xml) -> str:
    text = "".join(select(run, "m:t/text() | w:t/text()"))
    if select(run, "ancestor::m:eqArr"):  # There, these mark a column and an equation's number.
        text = text.replace("&", "").replace("#", " ")
    return _GAP.join(word and f"<mi>{escape(word)}</mi>" for word in text.split(" "))


def _sign(sign: str) -> str:
    return f"<mo>{sign}</mo>"


def _built(shape: str, *parts: str) -> str:
    return f"<{shape}>{''.join(f'<mrow>{part}</mrow>' for part in parts)}</{shape}>"


def _with_scripts(base: str, below: str, above: str) -> str:
    base = _built("msub", base, below) if below else base
    return _built("msup", base, above) if above else base
