"""Words in quotation marks that nobody is said to have said: titles, labels, terms and examples."""

import re
from enum import Enum, auto


class Mention(Enum):
    NONE = auto()
    LIKELY = auto()
    """A title or an example, which is held only to a source that its own sentence cites."""
    SURE = auto()
    """A label, a scare quote or an imagined remark."""


_CONTROL = r"button|menu|tab|option|link|checkbox|box|field|label|dialog|setting|toggle|page|screen"
_SPEECH = r"say|ask|think|wonder|hear|write|reply|respond|answer|tell"
_IMAGINED = re.compile(
    r"(?i)(?:\b(?:if|when(?:ever)?|suppose|imagine) (?:some(?:one|body)|anyone|you|people|an? \w+)"
    rf"\b[^.,!?]{{0,40}}\b(?:{_SPEECH})s?"
    rf"|\b(?:you|some(?:one|body)|people) (?:might|may|could|can) (?:\w+ )?(?:{_SPEECH})"
    r"\w*|\b(?:ask|tell) yourself|\bwish (?:I|we)(?: had|['’]d) said"
    rf"|(?:^|\b(?:don['’]t|do not|just|instead of|try|avoid|able to) )(?:{_SPEECH})(?:ing)?"
    r")(?: (?:you|me|them|something like))?[,:]? \Z"
)
_SURE_BEFORE = re.compile(
    r"(?i)(?:\b(?:so-called|proverbial|click(?:ing)?(?: on)?|tap(?:ping)?|press|select|choose|tick"
    r"|(?:un|de)(?:tick|check|select)|enable|disable|type|search for|labell?ed|imagine)(?: the)?:? "
    r"|いわゆる ?)\Z"
)
_SURE_AFTER = re.compile(
    rf" (?:{_CONTROL})\b| ?(?:ボタン|メニュー|タブ|画面|欄|を(?:クリック|タップ|選択|押|選[びぶん])"
    r"|と(?:入力|検索)|と[^。「]{0,12}(?:ましょう|ください|下さい|かもしれ|たら|たとし))"
)
_LIKELY_BEFORE = re.compile(
    r"(?i)(?:\b(?:such as|like|for (?:example|instance)|e\.g\.|(?:en)?titled|named|known as"
    r"|(?:is|are|was|an? \w+) called|whether (?:that|it)(?:['’]s| is)|as simple as(?: saying)?"
    r"|instead of|rather than"
    r"|the (?:term|phrase|question|sentence|message|error|heading|title)"
    r"|article|essay|post|talk|book|paper|song|episode)[,:]? "
    r"|^ ?(?:[—–―]|--)[^.。]{1,60}, |(?:例えば|たとえば|例として|例[:：])、? ?)\Z"
)
_LIKELY_AFTER = re.compile(
    r" (?:question|feels|sounds|means)\b"
    r"| ?(?:の?ような|といった|など|とか|と題|という(?:方が|よりも))"
)
_ARTICLE = re.compile(r"(?i)\b(?:an?|the|this|that|our|your) \Z")
_NOUN = re.compile(r" (?!(?:that|with|from|when|which|into|over|after|about|were)\b)[a-z]{4}")
_JOINT = re.compile(r",? (?:and|or|than) |, |、? ?(?:や|とか)? ?")


def mention(before: str, text: str, after: str, *, spoken: bool) -> Mention:
    """How the words stand, given what comes before and after the marks in their sentence."""
    if _IMAGINED.search(before):
        return Mention.SURE
    if spoken:
        return Mention.NONE
    if _SURE_BEFORE.search(before) or _SURE_AFTER.match(after):
        return Mention.SURE
    describes = _ARTICLE.search(before) and _NOUN.match(after)
    if describes or is_a_title(text) or _LIKELY_BEFORE.search(before) or _LIKELY_AFTER.match(after):
        return Mention.LIKELY
    return Mention.NONE


def is_a_joint(between: str) -> bool:
    """Whether two quotations with this between them are items of one list."""
    return bool(_JOINT.fullmatch(between))


def is_a_title(text: str) -> bool:
    """Whether it is in title case: half of its words, and all of the longer ones."""
    longer = re.findall(r"[^\W\d_]{5,}", text)
    capitals = sum(word.istitle() for word in text.split())
    return capitals > 1 and 2 * capitals >= len(text.split()) and not any(map(str.islower, longer))
