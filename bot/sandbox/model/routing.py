"""The stand-in's router: keywords, in English and Japanese."""

import re

from agents.editorial.model.details import image_type
from agents.llm.jobs.router.route import RouteInput, Routing
from agents.stages.routing.plain_forms import files_named
from bot.sandbox.model import companions
from bot.sandbox.model.details import DETAIL
from bot.sandbox.model.house_style import DROP, REMEMBER, SHOW
from bot.sandbox.model.writing import COPY_EDIT, CORRECT, UPDATE, request_and_pasted

_ASKS = r"^\W*(please |(can|could) you )?"
_NEAREST = {
    "reminder": rf"{_ASKS}(remind (me|us)|book a meeting)\b|リマインドして",
    "social": rf"{_ASKS}(tweet (it|this)|post (it |this )?(to|on) (x|linkedin))\b|に投稿して",
    "blurb": rf"{_ASKS}(send an email|email (it|this))\b|メールで送って",
    "export": rf"{_ASKS}publish (it|this|to)\b|公開して",
    "write": rf"{_ASKS}(make|draw)( me)? an? (\w+ )?(image|picture)\b|画像を作って",
}
_ANY_PHASE = {
    "publish": rf"{_ASKS}publish (it|this|to|the|v\d|live|now)|^publish\W*$|公開して",
    "cannot": "|".join(_NEAREST.values()),
    "put_away": r"\bput (it|this|this piece) away\b|片付けて",
    "watch": r"^\W*watch (this|it)\b|監視して",
    "stop_watching": r"stop watching|監視をやめ",
    "correct": r"prepare the correction|訂正を用意",
    "help": r"what can you do|^\W*(help|hi|hello)\W*$|何ができ|使い方|ヘルプ",
    "stop": r"^\W*(please )?(stop|cancel)( (it|that|now|please|working))*\W*$|止めて|中止して",
    "search": r"^\W*(run|send) (the|those) searches|^\W*search( the web)?\W*$|^検索して\W*$",
    "straight": r"^\W*go straight to the draft\W*$",
    "vouch": r"\bvouch\b|保証します",
    "fanout": r"^\W*fan[ -]?out\b",
    "retry": r"^\W*(please )?(retry|try again|go on)\b|再試行|もう一度試",
    "approve": r"^\W*(yes|ok|okay|approved?|go ahead|looks good|lgtm|ship it"
    r"|turn (this|these|them) into an article|sign (it )?off)"
    r"(\W+(please|thanks|v\d+|the \w+( post)?))*[.!\s]*$"
    r"|^(はい|(\w+を)?承認(します)?|進めて(ください)?)\W*$",
}
_WITH_A_PIECE = {
    "compare": r"^\W*compare v|比較|比べて",
    "restore": r"go back|\bundo\b|戻して",
    "show": r"^\W*(please )?(show|send|give)\b(?!.*headlines)|見せて|表示して|送って",
    "topic": r"^\W*write (about|an? )|について書いて",
    "revise": r"\b(shorter|longer|add|drop|remove|change|revise|rewrite|make|cut|fix|replace)\b"
    r"|^we \w+ed\b|字にして|^use the|\bis (a|the|our) (voice sample|style guide|source|draft)\b"
    r"|\b(use only|only use|stick to|search(ing)? the web|online)\b|検索|だけを?使"
    r"|^go with|^keep |^end with|の案で|^結びは|置き換え"
    r"|短く|長く|追加|削除|変更|修正|直して|加えて|外して",
    "question": r"headlines|^\W*(what|where|why|how|which|who|when|is|does)\b.*\?"
    r"|ですか|ますか|[かの]？",
}
_WITH_A_SOURCE = {
    "check": r"\bcheck\b|チェック|確認して",
    "source": r"^\W*((also )?(see|use( only)?)( this| these)?( too)?|here it is|これも使って)?"
    r"\W*(http\S+\s*)*$",
}
_CITATIONS = {
    "links": "inline links|本文中のリンク",
    "none": "(without|no) (citations|footnotes)|出典なし",
    "footnotes": "with footnotes|脚注(付き|で)",
}
_READERS = {"public": "for the public|公開用", "team": "for the team|社内用"}
_SHOWN = {
    "md": "file|download|ファイル",
    "research": r"research|調査",
    "draft": "",
}


def route(given: RouteInput) -> Routing:
    if asked := companions.route(given):
        return asked
    text = given.message.text
    intent = _first(_ANY_PHASE, text)
    if given.attachments or "http" in text:
        intent = _first(_WITH_A_SOURCE, text) or intent
    ours = any(re.search(r"-v\d+\b", name) for name in given.attachments)
    if given.attachments and intent != "check" and (ours or re.search("my edit|編集し", text)):
        intent = "edit"
    request, has_draft = request_and_pasted(text)[0], given.newest_version > 0
    if any(it.search(request) for it in (COPY_EDIT, CORRECT, UPDATE)) and intent != "edit":
        intent = "revise" if has_draft and "check" not in request.lower() else "own_draft"
    elif (
        given.attachments and not has_draft and re.match(r"(?i)translate|apply the comments", text)
    ):
        intent = "own_draft"
    elif re.match(r"(?i)\W*(check (this|it)|give me feedback|チェックして)", request):
        intent = "check"
    if has_draft and not intent and (DETAIL.match(text) or any(map(image_type, given.attachments))):
        intent = "revise"
    if has_draft and re.fullmatch(rf"(?i)\W*(with )?({'|'.join(_CITATIONS.values())})\W*", text):
        intent = "show"
    if re.search(f"{REMEMBER}|{DROP}|{SHOW}", text, re.I):
        intent = "style"
    if not given.addressed and text.startswith("@U"):
        intent = "chatter"
    if given.open_elsewhere and len(text) < 25 and _first(_WITH_A_PIECE, text) == "revise":
        intent = "revise"
    if given.asked_for_topic and re.fullmatch(r"\W*you may search the web\W*", text, re.I):
        intent = "revise"
    if not intent and given.phase == "new":
        is_topic = given.addressed or given.asked_for_topic
        intent = "topic" if is_topic else given.subject and _first(_WITH_A_PIECE, text)
    elif not intent:
        intent = _first(_WITH_A_PIECE, text)
    routing: dict[str, object] = {
        "intent": intent or ("question" if given.addressed else "chatter")
    }
    if intent == "show":
        routing |= {"citations": _first(_CITATIONS, text), "readers": _first(_READERS, text)}
        files = files_named(text)
        routing |= {"show": files[0] if files else _first(_SHOWN, text), "more_files": files[1:]}
    routing["every_days"] = 1 if re.search("every day|daily|毎日", text) else None
    if intent == "publish":
        routing["destination"] = next((it for it in given.destinations if it in text), None)
        routing["live"] = bool(re.search(r"\blive\b", text))
    routing["nearest"] = _first(_NEAREST, text)
    routing["also_cannot"] = _first(_NEAREST, request.partition(" and ")[2])
    named = (name for name in given.formats if re.search(f"{name} ?(format|piece|形式)", text))
    routing["piece"] = companions.piece_named(given)
    routing["format"] = next(named, None)
    routing |= zip(("version", "other_version"), re.findall(r"v(\d+)", text), strict=False)
    return Routing.model_validate(routing)


def _first(patterns: dict[str, str], text: str) -> str | None:
    return next((key for key, it in patterns.items() if re.search(it, text, re.IGNORECASE)), None)
