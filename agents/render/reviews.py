"""A version's review as a reply: the score, what is in doubt, and the reviewers' points."""

from agents.contract import Reply
from agents.editorial.document import article
from agents.editorial.document.display.escaping import plain
from agents.editorial.document.parser import MARKER
from agents.editorial.model.draft import Draft, Opinion
from agents.messages import say
from agents.render.audits import audit_text
from agents.render.text import bullets, paragraphs


def review_reply(language: str, draft: Draft) -> Reply:
    points = _points(language, draft)
    origin = None if draft.made_from else draft.origin
    is_clean = not draft.audit.findings and (not origin or origin.reviewed)
    clean = say(language, "review.clean") if is_clean else ""
    body = paragraphs(
        audit_text(language, draft.audit),
        _line(draft.checked),
        say(language, "own.not_checked") if origin and not origin.checked else "",
        say(language, "own.how_to_fix") if origin and draft.audit.findings and not points else "",
        say(language, "review.left_out", what=_line(draft.left_out)) if draft.left_out else "",
        _listed(say(language, "heading.works"), [_line(line) for line in draft.review.works]),
        _listed(say(language, "heading.to_fix"), points) or clean,
        say(language, "review.how_to_apply") if points else "",
        *(_opinion(language, opinion) for opinion in draft.opinions),
    )
    title = say(language, "title.review", version=draft.number)
    return Reply(kind="review", language=language, title=title, body=body)


def _points(language: str, draft: Draft) -> list[str]:
    """The reviewer's points. One that is made about several sections is shown once."""
    headings = dict(enumerate(_line(article.title(it)) for it in article.sections(draft.text)))
    places: dict[str, list[str]] = {}
    for point in draft.review.points:
        where = places.setdefault(_line(point.fix), [])
        if point.section and headings.get(point.section):
            where.append(headings[point.section])
    return [
        f"**{say(language, 'review.separator').join(where)}**: {fix}" if where else fix
        for fix, where in places.items()
    ]


def _opinion(language: str, opinion: Opinion) -> str:
    if opinion.failure:
        cause = say(language, f"failure.{opinion.failure}")
        return say(language, "review.no_opinion", reviewer=plain(opinion.reviewer), cause=cause)
    lines = (f"> {plain(line)}" for line in opinion.text.splitlines() if line.strip())
    return f"**{plain(opinion.reviewer)}**\n\n" + "\n>\n".join(lines)


def _line(text: str) -> str:
    return plain(MARKER.sub("", text))


def _listed(heading: str, items: list[str]) -> str:
    return paragraphs(f"**{heading}**", bullets(items)) if items else ""
