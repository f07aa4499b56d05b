"""Tells a robot check, a login page or an empty shell from the source that was asked for."""

import re
from typing import NamedTuple

from agents.sources.files.readers import UnreadableError
from agents.sources.files.readers.html.tree import Node

LONGEST_WALL = 1200
"""A page with more text than this is a source, unless its title is that of a robot check."""
SHORTEST_NOTICE = 40
"""How much a page must say besides its demands. It is in bytes, so Japanese counts for more."""

_CHECK_TITLE = re.compile(
    r"""(?: just\ a\ moment | one\ more\ step | attention\ required | access\ (?:is\ )?denied
      | (?:security|bot|robot|browser|human)\ (?:check|verification)
      | (?:re|h)?captcha | are\ you\ (?:a\ )?(?:robot|human) | pardon\ our\ interruption
      | access\ to\ this\ page\ has\ been\ denied | request\ (?:rejected|blocked) | ddos-guard
      | (?:sorry,\ )?you\ have\ been\ blocked | too\ many\ requests | client\ challenge
      | しばらくお待ちください | アクセスが?(?:拒否|制限|ブロック)(?:されました|されています)?
      | making\ sure\ you['’]re\ not\ a\ bot | セキュリティ(?:チェック|確認) ) \W* (?:[|–-].*)?""",
    re.VERBOSE | re.IGNORECASE,
)
_CHECK = re.compile(
    r"""checking\ (?:your\ browser|if\ the\ site\ connection) | verifying\ your\ browser
      | (?:verify|verifying|confirm|prove|sure)\ (?:that\ )?you(?:\ are|['’]re)
        \ (?:not\ )?(?:a\ )?(?:human|robot|bot)
      | i(?:['’]m|\ am)\ not\ a\ robot | unusual\ (?:traffic|activity)\ from\ your
      | (?:complete|solve)\ the\ (?:security\ check|captcha|challenge) | \bray\ id\b
      | enable\ (?:javascript|js)\ and\ (?:cookies\ to\ continue|disable\ any\ ad)
      | incapsula\ incident | think\ you\ (?:were|are)\ a\ bot | security\ of\ your\ connection
      | (?:ロボット|ボット)では(?:ない|ありません) | 人間であることを(?:確認|証明)
      | (?:ブラウザー?|接続の?(?:安全性|セキュリティ))を(?:確認|チェック)(?:して|中|する必要)
      | 通常と異なるトラフィック | アクセスが(?:拒否|ブロック)されました""",
    re.VERBOSE | re.IGNORECASE,
)
_ERROR_TITLES = {
    "login_wall": re.compile(r"(?i)(?:error )?(?:403\W*)?forbidden\W*"),
    "gone": re.compile(r"(?i)(?:error )?(?:404\W*)?(?:page )?not found\W*|ページが見つかりません"),
}
_PAYWALL = re.compile(r"(?i)\b(?:subscribe|(?:log|sign) in) to (?:continue|keep|read|unlock)\b")
_ORDER = re.compile(r"(?i)^(?:please|verify|confirm|prove|complete|solve|press|click)\b|ください")
_CHECK_MARKUP = re.compile(r"captcha|challenge-(?:form|running)|cf-turnstile|_Incapsula_|awswaf")
_WAITING = re.compile(
    r"""^\W*(?:now\ |still\ )?loading
        (?: \ [a-z\ ]{1,30}(?:\.\.\.|…|,) | \ (?:the\ )?[a-z]+\W*$ | \W*$ | \.\.\. | … )
      | please\ wait | ^\W*(?:one\ moment|redirecting)\b | 読み?込み?中 | ロード中 | お待ちください
      | (?:enable|turn\ on|switch\ on|activate|allow|requires?|needs?|without)\ (?:java)?scripts?\b
      | javascript\ (?:is\ |must\ be\ |seems\ to\ be\ )?(?:required|disabled|enabled|not\ |turned)
      | javascript\ ?[をが].{0,12}(?:有効|無効|必要|オン)
      | supported\ browser | ^\W*\{\{.*\}\}\W*$""",
    re.VERBOSE | re.IGNORECASE,
)
_LOGIN = re.compile(
    r"""\b(?:(?:log|sign)[ -]?(?:in|on|up)|password|username|e-?mail|account|remember\ me|register
      |welcome\ back|credentials|continue\ with|members\ only|subscribe(?:rs?)?|terms|privacy)\b
      | ログイン | サインイン | パスワード | 会員 | アカウント | メールアドレス""",
    re.VERBOSE | re.IGNORECASE,
)
_LOGIN_TITLE = re.compile(
    r"""(?:please\ |\w+\ )?(?:log|sign)[ -]?(?:in|on)(?:\ (?:to|or|with|required)\b.*)?
        \W*(?:[|·–-].*)?
      | .{0,10}(?:ログイン|サインイン)(?:してください|が必要です|画面|ページ)?\W*(?:[|｜–-].*)?""",
    re.VERBOSE | re.IGNORECASE,
)
_QUOTED = re.compile(r'“[^“”]*”|"[^"]*"|‘[^‘’]*’|「[^「」]*」|`[^`]*`')
_SENTENCE_END = re.compile(r"\n+|(?<=[.!?])\s+|(?<=[。！？])")


class Signs(NamedTuple):
    """What the markup shows before anything is cut from it."""

    has_scripts: bool
    has_password: bool
    has_captcha: bool
    has_article: bool


def signs_in(page: Node) -> Signs:
    marks = page.xpath("//div/@class | //div/@id | //form/@id | //iframe/@src | //script/@src")
    return Signs(
        has_scripts=bool(page.xpath("//noscript | //script[not(contains(@type, 'json'))]")),
        has_password=any(it.get("type", "").lower() == "password" for it in page.iter("input")),
        has_captcha=any(map(_CHECK_MARKUP.search, marks)),
        has_article=page.find(".//article") is not None,
    )


def refuse_if_no_source(text: str, titles: list[str], signs: Signs, *, is_dated: bool) -> None:
    """Raises `UnreadableError` if the page says little but what a check, wall or shell says."""
    if len(text) > LONGEST_WALL * (2 if any(map(_CHECK_TITLE.fullmatch, titles)) else 1):
        return
    lines = text.splitlines()
    headings = [line.lstrip("# ") for line in lines if line.startswith("#")]
    titles = [*titles, *headings[:1]]
    prose = "\n".join(line for line in lines if not line.startswith("#") and line not in titles)
    sentences = [it for it in _SENTENCE_END.split(prose) if it]

    def says_little_but(*demands: re.Pattern[str]) -> bool:
        rest = (it for it in sentences if not any(demand.search(it) for demand in demands))
        return len("".join(rest).encode()) < SHORTEST_NOTICE

    for cause, title in _ERROR_TITLES.items():
        if any(map(title.fullmatch, titles)) and not is_dated:
            raise UnreadableError(cause)
    is_check = _CHECK.search(_QUOTED.sub("", text)) or any(map(_CHECK_TITLE.fullmatch, titles))
    # An article about robot checks uses their words, but has its own headline and more to say.
    gives_orders = any(_ORDER.search(it) and _CHECK.search(it) for it in sentences)
    has_a_headline = _has_a_headline(headings, sentences) and not gives_orders
    is_a_story = is_dated or signs.has_article or has_a_headline
    if is_check and (not is_a_story or says_little_but(_CHECK, _WAITING)):
        raise UnreadableError("robot_check")
    is_titled_login = any(map(_LOGIN_TITLE.fullmatch, titles))
    statements = (it for it in sentences if it.endswith((".", "。")))
    has_notice = any(re.search(r"\d", it) or not _LOGIN.search(it) for it in statements)
    asks_to_log_in = is_titled_login or signs.has_password or _PAYWALL.search(prose)
    says_no_more = says_little_but(_LOGIN) and not has_notice
    is_login_page = is_titled_login and signs.has_password and not is_dated
    if is_login_page or (asks_to_log_in and says_no_more):
        raise UnreadableError("login_wall")
    if signs.has_captcha and not sentences:
        raise UnreadableError("robot_check")
    is_waiting = any(map(_WAITING.search, [*sentences, *headings])) and says_little_but(_WAITING)
    if is_waiting or (signs.has_scripts and not sentences):
        raise UnreadableError("needs_scripts")


def _has_a_headline(headings: list[str], sentences: list[str]) -> bool:
    """Whether the page opens with a heading that is neither a demand nor a site's address."""
    if not headings or _CHECK_TITLE.fullmatch(headings[0]) or _CHECK.search(headings[0]):
        return False
    demands = sum(bool(_CHECK.search(it) or _WAITING.search(it)) for it in sentences)
    return not re.fullmatch(r"[\w.-]+\.[a-z]+", headings[0]) and 2 * demands <= len(sentences)
