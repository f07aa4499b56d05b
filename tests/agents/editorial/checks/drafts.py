"""Small drafts and their sources."""

from agents.editorial.checks import check_sentences
from agents.editorial.model.evidence import Page, Source
from agents.editorial.model.finding import Sentence


def page(text, title="Harbour notes"):
    return Page(source=Source(address=f"{title}.md", title=title), text=text)


def cited(text, *cites, line=1, **kind):
    return Sentence(line=line, text=text, cites=cites or ("a",), cites_itself=True, **kind)


def uncited(text, line=1, **kind):
    return Sentence(line=line, text=text, **kind)


def check(sentences, **sources):
    pages = {name: page(text, name) for name, text in sources.items()}
    return check_sentences(sentences, pages, "en")


def rules(sentences, **sources):
    return [finding.rule for finding in check(sentences, **sources)]
