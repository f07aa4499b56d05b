"""The stand-in's reading of rules: a few fixed wordings, in English and Japanese."""

import re

from agents.editorial.checks.policy import phrases_in
from agents.editorial.model.formats import AvoidedWord
from agents.llm.jobs.router.style import NewRule, StyleInput, StyleWishes, WordToAvoid

REMEMBER = r"\bremember\b[^:.\n]{0,30}:|\bfrom now on\b,?|覚えて(?:おいて)?[:：]"
DROP = r"^\W*drop (?:the )?(?:rule (?:about )?(\S+)|(\S+) rule)|(\w+) ?のルールを削除"
SHOW = r"^\W*(?:list|show|what are)\b.*\b(?:rules|house style)\W*$|ルールを見せて"
_WORKSPACE = r"(?:for|in) the (?:whole )?workspace|ワークスペース全体"
_REST = r"(?:^|(?<=[.。\n]))\s*((?:now |also )?(?:write|make|replace|approve)\b.*|[^.。]*書いて.*)"
_WORD = r"""["“「]?([\w-]+?)["”」]?"""
_PAIR = rf"\b(?:say|use) {_WORD},? (?:not|instead of) {_WORD}$"
_BAN = rf"\b(?:never|don.t) (?:say|use) {_WORD}$|^{_WORD}は使わない"


def style(given: StyleInput) -> StyleWishes:
    message = given.message
    if dropped := re.search(DROP, message, re.I):
        named = next(filter(None, dropped.groups())).strip(".`")
        labels = (label for label, text in given.rules.items() if named in f"{label} {text}")
        return StyleWishes(drop=tuple(labels))
    if not (asked := re.search(REMEMBER, message, re.I)):
        return StyleWishes(show=True)
    said, *after = re.split(_REST, message[asked.end() :], maxsplit=1, flags=re.I | re.S)
    rest = tuple(filter(None, map(str.strip, (message[: asked.start()], *after))))
    everywhere = "".join(re.findall(_WORKSPACE, asked[0], re.I))
    if given.files and (role := re.search("style guide|voice sample", said)):
        file = {"kind": role[0].replace(" ", "_"), "workspace_words": everywhere}
        kept = (NewRule.model_validate({**file, "text": name}) for name in given.files)
        return StyleWishes(keep=tuple(kept), rest=rest)
    parts = [it.strip(" .。") for it in re.split(r",? and |[;\n、]|\. ", said) if it.strip(" .。")]
    other = tuple(it for it in parts if re.search(r"\bsearch\b", it))
    rules = (_rule(it, everywhere, given) for it in parts if it not in other)
    return StyleWishes(keep=tuple(rules), not_style=other, rest=rest)


def reworded(sentence: str, avoid: tuple[AvoidedWord, ...]) -> str:
    """The sentence with the preferred words put in, outside quotations."""
    for each in avoid:
        if each.say:
            sentence = re.sub(rf"(?i)\b{re.escape(each.word)}\b(?![^“]*”)", each.say, sentence)
    return sentence


def _rule(text: str, everywhere: str, given: StyleInput) -> NewRule:
    avoid, about = [], ["spelling"] if "spelling" in text else []
    if pair := re.search(_PAIR, text, re.I):
        avoid = [WordToAvoid(word=pair[2] + end, say=pair[1] + end) for end in ("", "s")]
        about += pair.groups()
    elif ban := re.search(_BAN, text, re.I):
        word = ban[1] or ban[2]
        forms = (word, f"{word}s", *(word.removesuffix("e") + end for end in ("ed", "ing")))
        avoid = [WordToAvoid(word=form) for form in (forms if word.isascii() else [word])]
        about.append(word)
    return NewRule(
        kind="rule",
        text=text,
        avoid=tuple(avoid),
        replaces=tuple(label for label, it in given.rules.items() if phrases_in(it, tuple(about))),
        workspace_words=everywhere,
    )
