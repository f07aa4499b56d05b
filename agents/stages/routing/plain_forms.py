"""The few wordings that code can read, for when no budget is left for the router."""

import re
from collections.abc import Sequence

from agents.contract import Remark, Request
from agents.intents import FileKind
from agents.llm.jobs.router.route import ARTICLE, Routing
from agents.stages.publishing.wording import normalised, plain_wording
from agents.stages.routing.memory import by_people

_TRIMMINGS = re.compile(r"^please,? |,? please$|(て)(?:ください|下さい)$")
_VERSION = re.compile(r"(?:\b(?:version ?|v)|バージョン)(\d{1,4})(?!\d)(?:を|の)?")
_STOP = r"stop|cancel|ストップ|止めて|やめて|中止|停止"
_YES = r"yes|ok|okay|go ahead|はい|進めて"
_SHOW = r"(?:show|send|give|export|download)(?: me)?(?: (?:it|the draft|draft|the article))?"
_SHOW_JA = r"(?:を|で|に)?(?:見せて|表示(?:して)?|送って|書き出して|出力して|ください)"
_KINDS: dict[FileKind, str] = {
    "docx": "word|docx|ワード",
    "html": "html",
    "record": "record|記録",
    "md": "markdown|md",
}


def _file(names: str) -> str:
    """The pattern of a request for one or more of these names."""
    english = rf"(?: (?:as|in|to))?(?: both)?(?: an?| the)? (?:{names})(?: files?| documents?)?"
    japanese = rf"(?:{names})(?:形式|ファイル)?"
    return (
        rf"{_SHOW}{english}(?:(?:,? and|,| &){english})*"
        rf"|(?:原稿を)?{japanese}(?:[と、,・]{japanese})*(?:の両方)?{_SHOW_JA}"
    )


_FORMS = {
    rf"{_YES}|approved?|i approve|sign(?: it)? off|承認(?:します|する)?": Routing(intent="approve"),
    rf"{_STOP}|(?:中止|停止)して": Routing(intent="stop"),
    r"retry|try again|再試行(?:して)?": Routing(intent="retry"),
    r"help|what can you do\??|ヘルプ|何ができる\??": Routing(intent="help"),
    r"thanks|thank you|ありがとう(?:ございます)?": Routing(intent="chatter"),
    _file("|".join([*_KINDS.values(), "file|ファイル"])): Routing(intent="show", show="md"),
    r"(?:export|download)(?: it| the draft)?|書き出して": Routing(intent="show", show="md"),
    _file("research|調査|調査結果"): Routing(intent="show", show="research"),
    rf"{_SHOW}|(?:原稿|下書き|ドラフト)?{_SHOW_JA}": Routing(intent="show"),
}


def is_plain_stop(text: str) -> bool:
    return bool(re.fullmatch(rf"\W*(?:{_STOP})\W*", text, re.IGNORECASE))


def read_plainly(request: Request, recent: Sequence[Remark]) -> Routing | None:
    """The message's reading, if the whole of it is one of the plain forms."""
    if request.attachments:
        return None
    if not request.addressed and request.text.startswith("@U"):
        return Routing(intent="chatter")
    if said := plain_wording(request):
        return Routing(intent="publish", piece=said.get("piece") and ARTICLE)
    text = normalised(request.text)
    named = _VERSION.search(text)
    text = _TRIMMINGS.sub(r"\1", " ".join(_VERSION.sub("", text).split()))
    text = text if text.isascii() else text.replace(" ", "")
    routing = next((it for form, it in _FORMS.items() if re.fullmatch(form, text)), None)
    if not routing or (re.fullmatch(_YES, text) and _may_answer_a_colleague(request, recent)):
        return None
    if routing.show == "md" and (kinds := files_named(text)):
        routing = routing.model_copy(update={"show": kinds[0], "more_files": tuple(kinds[1:])})
    piece = ARTICLE if "the article" in text else None
    return routing.model_copy(update={"version": named and int(named[1]), "piece": piece})


def files_named(text: str) -> list[FileKind]:
    """The kinds of file that a text names, in its order."""
    found = ((re.search(names, text, re.IGNORECASE), kind) for kind, names in _KINDS.items())
    return [kind for _, kind in sorted((it.start(), kind) for it, kind in found if it)]


def _may_answer_a_colleague(request: Request, recent: Sequence[Remark]) -> bool:
    others = (each for each in by_people(recent)[-1:] if each.author != request.author.label)
    return not request.addressed and any(re.search(r"[?？]|@U|か。?$", it.text) for it in others)
