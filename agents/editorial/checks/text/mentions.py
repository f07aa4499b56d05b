"""Words in quotation marks that nobody is said to have said: titles, labels, terms and examples."""

import re

_CONTROL = r"button|menu|tab|option|link|checkbox|box|field|label|dialog|setting|toggle|page|screen"
_SPEECH = r"say|ask|think|wonder|hear|write|reply|respond|answer|tell"
_IMAGINED = re.compile(
    r"(?i)(?:\b(?:if|when(?:ever)?|suppose|imagine) (?:some(?:one|body)|anyone|you|people|an? \w+)"
    rf"\b[^.,!?]{{0,40}}\b(?:{_SPEECH})s?"
    rf"|\b(?:you|some(?:one|body)|people) (?:might|may|could|can) (?:\w+ )?(?:{_SPEECH})"
    r"\w*|\b(?:ask|tell) yourself|\bwish (?:I|we)(?: had|['’]d) said"
    rf"|(?:^|\b(?:don['’]t|do not|(?:^|, |can )just|instead of|try|avoid|be able to) )"
    rf"(?:{_SPEECH})(?:ing)?"
    r")(?: (?:you|me|them|something like))?[,:]? \Z"
)
_INTRODUCES = re.compile(
    r"(?i)(?:\b(?:so-called|proverbial|click(?:ing)?(?: on)?|tap(?:ping)?|(?<!the )press|select"
    r"|choose|tick|(?:un|de)(?:tick|check|select)|enable|disable|type|search for|labell?ed|imagine"
    r"|such as|like|for (?:example|instance)|e\.g\.|(?:en)?titled|named|known as"
    r"|(?:is|are|was|an? \w+) called|whether (?:that|it)(?:['’]s| is)|as simple as(?: saying)?"
    r"|instead of|rather than|the (?:term|phrase|question|sentence|message|error|heading|title)"
    r"|article|essay|post|talk|book|paper|song|episode)(?: the)?[,:]? "
    r"|^ ?(?:[—–―]|--)[^.。]{1,60}, |(?:いわゆる|例えば|たとえば|例として|例[:：])、? ?)\Z"
)
_FOLLOWS = re.compile(
    rf" (?:{_CONTROL}|question|feels|sounds|means)\b"
    r"| ?(?:ボタン|メニュー|タブ|画面|欄|を(?:クリック|タップ|選択|押|選[びぶん])"
    r"|と(?:入力|検索|題)|と[^。「]{0,12}(?:ましょう|ください|下さい|かもしれ|たら(?!し)|たとし)"
    r"|の?ような|といった|など|とか|という(?:方が|よりも))"
)
_ARTICLE = re.compile(r"(?i)\b(?:an?|the|this|that|our|your) \Z")
_NOUN = re.compile(r" (?!(?:that|with|from|when|which|into|over|after|about|were)\b)[a-z]{4}")
_JOINT = re.compile(r",? (?:and|or|than) |, |、? ?(?:や|とか)? ?")


def is_a_mention(before: str, text: str, after: str, *, introduced: bool) -> bool:
    """Whether the quoted `text` is a title, label or example, and not something that was said.

    `before` and `after` are the rest of its sentence. `introduced` says that a verb of saying
    leads.
    """
    if _IMAGINED.search(before):
        return True
    describes = _ARTICLE.search(before) and _NOUN.match(after)
    is_framed = describes or _INTRODUCES.search(before) or _FOLLOWS.match(after)
    return not introduced and bool(is_framed or is_a_title(text))


def is_a_joint(between: str) -> bool:
    """Whether two quotations with this between them are items of one list."""
    return bool(_JOINT.fullmatch(between))


def is_a_title(text: str) -> bool:
    """Whether the text is in title case: half of its words, and all of the longer ones."""
    longer = re.findall(r"[^\W\d_]{5,}", text)
    capitals = sum(word.istitle() for word in text.split())
    return capitals > 1 and 2 * capitals >= len(text.split()) and not any(map(str.islower, longer))
