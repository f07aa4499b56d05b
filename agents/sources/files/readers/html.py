"""The main text of a web page."""

from agents.sources.files.layout.markdown import prose
from agents.sources.files.readers import Reading, UnreadableError

LONGEST_LOGIN_PAGE = 500
"""An article may have a login form beside it. A login page has little else."""


def read_html(content: bytes) -> Reading:
    import trafilatura
    from lxml import etree  # type: ignore[import-untyped]

    tree = trafilatura.load_html(content)
    if tree is None:
        # trafilatura turns down a fragment, such as a lone paragraph.
        tree = trafilatura.load_html(b"<html><body>" + content)
    if tree is None:
        raise UnreadableError("empty")
    asks_for_password = bool(tree.xpath("//input[@type='password']"))
    # An extensive search would take any year on the page for the date.
    about = trafilatura.extract_metadata(tree, extensive=False)
    # Emphasis in the middle of a word, as in Japanese, would be left as asterisks.
    etree.strip_tags(tree, "b", "strong", "i", "em", "u")
    text = prose(trafilatura.extract(tree, output_format="markdown", include_comments=False) or "")
    if asks_for_password and len(text) < LONGEST_LOGIN_PAGE:
        raise UnreadableError("login_wall")
    return Reading(text, about.title or "", about.date or "")
