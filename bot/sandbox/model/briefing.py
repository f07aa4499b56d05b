"""The stand-in takes a brief by keywords, in English and Japanese."""

import re

from agents.editorial.model.brief import AskedLength, FileRole
from agents.llm.jobs.router.bounds import BoundsInput, Wish
from agents.llm.jobs.router.brief import BriefInput, GivenFile, NewRole, Understanding
from agents.llm.jobs.router.settle import Choice, SettleInput, Settlement
from agents.llm.jobs.router.vouch import Vouched, VouchInput
from bot.sandbox.model.language import phrases, words

_POINTS = re.compile(
    r"^\W*$|\b(write|explain|summari[sz]e|tidy) (this|that|it|these|the attached|something)\b"
    r"|what \w+ suggests|^これを|^何か",
    re.IGNORECASE,
)
_LENGTH = re.compile(r"(under |at most )?(\d[\d,]*) ?(?:(words)\b|文?字(以内)?)", re.IGNORECASE)
_READER = re.compile(r"\bfor (our \w+|beginners|engineers)\b|(\w{2,6})向け")
_STRAIGHT = re.compile(r"straight to the draft|そのまま原稿", re.IGNORECASE)
_BOUNDS = {
    "only_given": r"(?<!s )\b(use only|only use|stick to) (th[eio]|my|our)|(だけ|のみ)を?使",
    "no_web": r"(?<!s )\b(don.t|do not|never|no|without) (web )?(search|look online)|confidential"
    r"|検索(しないで|は不要|せず)",
    "anywhere": r"\b(search the web|look online)\b|検索して",
}
_ROLES: dict[FileRole, str] = {
    "voice_sample": r"voice|文体",
    "style_guide": r"style.guide|表記",
    "draft": r"\b(my|our|a) draft\b|下書き",
    "source": r"is a source|は資料",
}


def brief(given: BriefInput) -> Understanding:
    said = [given.request] * given.request_is_new + [note.text for note in given.notes.values()]
    text = "\n".join(said)
    points, length, reader = _POINTS.search(text), _LENGTH.search(text), _READER.search(text)
    roles = [
        NewRole(file=n, role=it)
        for n, file in given.files.items()
        if (it := _role(file, text, given))
    ]
    unclear = points and not (given.notes or given.background or given.files)
    terms = {
        "reader": reader[1] or reader[2] if reader else "",
        "length": _length(length) if length else None,
        "roles": tuple(roles),
        "straight_to_draft": bool(_STRAIGHT.search(text)),
    }
    changes_terms = any(terms.values())
    return Understanding.model_validate(
        {
            "stands_alone": not points,
            "question": phrases(text)["which_subject"] if unclear else "",
            "about": "".join(given.background[:1]) if points and not given.notes else "",
            "straight_note": next(
                (n for n, it in given.notes.items() if _STRAIGHT.search(it.text)), None
            ),
            "changes_content": not changes_terms,
            "notes_followed": tuple(given.notes) if changes_terms else (),
        }
        | terms
    )


def bounds(given: BoundsInput) -> Wish:
    said = [given.message, " ".join(given.discussion)]
    looks = (look for text in said for look, it in _BOUNDS.items() if re.search(it, text, re.I))
    look = next(looks, "unsaid")
    allows = re.search(_BOUNDS["anywhere"], given.message, re.I)
    before = words(given.earlier_subject)
    return Wish.model_validate(
        {
            "look": "unsaid" if look == "anywhere" and not allows else look,
            "nothing_else": not re.search(r"[,;.、。] ?\S| and ", given.message),
            "same_files": "same files" in given.message
            or 2 * len(before & words(given.message)) > len(before),
        }
    )


def settle(given: SettleInput) -> Settlement:
    """For every clash, the wording whose letter or author the message names."""
    said = re.sub(r"\bmine\b", lambda _: given.message.author, given.message.text)
    choices = []
    for number, clash in given.clashes.items():
        names = {
            "first": rf"(?-i:A)\W*$|Aの案|{re.escape(clash.first.by)}",
            "second": rf"(?-i:B)\W*$|Bの案|{re.escape(clash.second.by)}",
            "both": "both|両方",
        }
        kept = [it for it, name in names.items() if re.search(name, said, re.IGNORECASE)]
        choices += [Choice.model_validate({"clash": number, "keep": it}) for it in kept[:1]]
    return Settlement(choices=tuple(choices))


def vouch(given: VouchInput) -> Vouched:
    """The sentence that shares most words with the message, or the only one."""
    shared = {n: len(words(text) & words(given.message)) for n, text in given.flagged.items()}
    best = max(shared, key=shared.__getitem__)
    return Vouched(sentences=(best,) if shared[best] or len(shared) == 1 else ())


def _length(said: re.Match[str]) -> AskedLength:
    amount = {"at_most" if said[1] or said[4] else "about": int(said[2].replace(",", ""))}
    return AskedLength(unit="words" if said[3] else "characters", **amount)


def _role(file: GivenFile, text: str, given: BriefInput) -> FileRole | None:
    """The role named in the same sentence as the file or, for an only file, anywhere."""
    sentences = re.split(r"[.;,] |\n|[。、]", text)
    said = text if len(given.files) == 1 else " ".join(it for it in sentences if file.name in it)
    return next((role for role, it in _ROLES.items() if re.search(it, said, re.IGNORECASE)), None)
