"""Web addresses: finding them in a message, and naming the source that one stands for."""

import re

from yarl import URL

from agents.editorial.model.evidence import Source
from agents.sources.files.labels import day_of, short_title

_WEB_ADDRESS = re.compile(r"https?://[^\s<>/][^\s<>]{0,4000}", re.IGNORECASE)
_LINK = re.compile(
    r"""https?://(?:(?!
        (?<=[a-z0-9])[ぁ-ゖ]             # Japanese goes on after an address with no space,
        | を | (?<=/)[のとにはがで](?![ぁ-ゖ])  # mostly with a particle.
        | [,;(]https?:// | \]\(
    )[^\s<>"`|“”‘’«»…、。「」『』【】〈〉《》（）！？，．：；])+""",
    re.IGNORECASE | re.VERBOSE,
)
_OPENING = {")": "(", "]": "[", "}": "{"}


def links_in(text: str) -> list[str]:
    """The http(s) addresses in plain text, in order, each once."""
    links = map(_without_punctuation, _LINK.findall(text))
    return list(dict.fromkeys(link for link in links if _WEB_ADDRESS.fullmatch(link)))


def web_source(url: str, title: str = "", date: str = "") -> Source | None:
    """The source at a web page's address, or None for any other address."""
    try:
        host = URL(url).host if _WEB_ADDRESS.fullmatch(url) else None
    except ValueError:
        return None
    if not host:
        return None
    site = host.lower().rstrip(".").removeprefix("www.")
    title = short_title(title) or short_title(url)
    return Source(address=url, title=title, url=url, site=site, date=day_of(date))


def _without_punctuation(link: str) -> str:
    depth = dict.fromkeys("([{", 0)
    for index, character in enumerate(link):
        if character in depth:
            depth[character] += 1
        elif opening := _OPENING.get(character):
            if not depth[opening]:
                link = link[:index]
                break
            depth[opening] -= 1
    return link.rstrip(".,;:!?'*~([{")
