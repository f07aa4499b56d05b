"""The stand-in's translator and adapter. It marks or copies the article's words."""

import re

from agents.editorial.document.claims import read_sentences
from agents.intents import Wanted
from agents.llm.jobs.parts import Manuscript
from agents.llm.jobs.router.route import ARTICLE, RouteInput, Routing
from agents.llm.jobs.writer.adapt import AdaptInput
from agents.llm.jobs.writer.translate import NumberedBlock, Translated, TranslateInput

_KINDS = {
    "translation": r"translat|(japanese|english|french) version|翻訳|訳して|[語]版",
    "linkedin": r"linkedin",
    "social": r"social post|\btweet|(?<!linkedin )(?<=the )post\b|投稿",
    "blurb": r"blurb|紹介文",
    "summary": r"\bsummary\b|要約",
    "headlines": r"headline options|見出し案",
}
_LANGUAGES = {"ja": "japanese|日本語", "en": "english|英語", "fr": "french|フランス語"}
_ASKS = r"^\W*(please )?((make|write|give me) )?(an? |headline options|translate )|作って|訳して"
_UPDATES = r"^\W*update (it\b|them\b|the )|更新して"
_CHOICE = r"\barticle\b|記事|^use the (first|second|third)"
_FIRST_WORD = re.compile(r"^(?:[ >#*+|-]|\d+[.)] |\[\^[^\]]+\]: )*+(?=[^\s~:<{-])(?!```)")
LONGEST = 240


def route(given: RouteInput) -> Routing | None:
    """The reading of a message that asks for companions, if this is one."""
    text = given.message.text
    updates = bool(given.companions) and _has(_UPDATES, text)
    if given.attachments or not given.companion_kinds or not (updates or _has(_ASKS, text)):
        return None
    spoken = [(code, it[0]) for code, name in _LANGUAGES.items() if (it := _has(name, text))]
    wanted = [
        Wanted(kind=kind, language=code, language_name=name)
        for kind in dict.fromkeys([*_KINDS, *given.companion_kinds])
        if _has(_KINDS.get(kind, rf"\b{re.escape(kind)}\b"), text)
        for code, name in (spoken if kind == "translation" else []) or [("", "")]
    ]
    if not wanted and not (updates and _has(r"update (it|them)\b|^更新して", text)):
        return None
    version = re.search(r"\bv(\d+)", text)
    return Routing(
        intent="companion", companions=tuple(wanted), version=version and int(version[1])
    )


def piece_named(given: RouteInput) -> str | None:
    text = given.message.text
    kinds = (kind for kind, words in _KINDS.items() if _has(words, text))
    kind = next(kinds, None)
    if kind == "social" and kind not in given.companions and "linkedin" in given.companions:
        kind = "linkedin"
    return ARTICLE if _has(_CHOICE, text) else kind


def translate(given: TranslateInput) -> Translated:
    """Puts the language's code before each line of prose."""
    marked = []
    for block in given.blocks:
        lines, in_code = [], False
        for line in block.markdown.split("\n"):
            in_code ^= line.lstrip(" >").startswith("```")
            lines.append(line if in_code else _FIRST_WORD.sub(rf"\g<0>〔{given.language}〕", line))
        marked.append(NumberedBlock(block=block.block, markdown="\n".join(lines)))
    return Translated(blocks=tuple(marked))


def adapt(given: AdaptInput) -> Manuscript:
    """The article's headings as a list, or else as many of its sentences as fit."""
    sentences = read_sentences(given.dossier.material[0])
    if given.dossier.format.name == "headlines":
        headings = (it.text for it in sentences if it.heading)
        return Manuscript(markdown="\n".join(f"{n}. {it}" for n, it in enumerate(headings, 1)))
    room, text = min(given.dossier.format.rules.characters.at_most or LONGEST, LONGEST), ""
    for sentence in (it.text for it in sentences if not it.heading):
        if len(longer := f"{text} {sentence}".strip()) <= room:
            text = longer
    return Manuscript(markdown=text or sentences[0].text)


def _has(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, text, re.IGNORECASE)
