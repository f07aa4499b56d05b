"""What went wrong in a thread, judged only by what its people did and what Slack holds.

- Unanswered: an acknowledged message, click or form with no reply or private notice. A note must
  be listed under a draft.
- Twice or out of order: a repeated reply, card, file or answer, or any departure from `ORDER`.
- A wrong sign-off: no Approve by that person under that version's review, a version that a note had
  replaced, or a file whose version, approver or words are not those shown.
- An ignored Revise click: no form opened and no private notice said what to do, though the process
  that got the click stayed alive. Acknowledged or not makes no difference.
- With `--publish`: a second post or link, a post with no link, an unsigned version, or a live post.

`leftovers.py` counts the keys left in Redis, at rest and again once every thread is forgotten.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from agents.messages import say
from benchmarks.chaos.faults import Outage
from benchmarks.chaos.resuming import seconds_able
from benchmarks.chaos.story import FORM_SECONDS, NOTE, Act, Story, request_id, version
from bot.sandbox.slack import ChatMessage, StandInSlack
from tests.scenarios.thread import label

ORDER = [
    ("research", None),
    ("draft", 1),
    ("review", 1),
    ("draft", 2),
    ("review", 2),
    ("signoff", 2),
]
NO_ANSWER = {say("en", key) for key in ("aside.noted", "slack.not_stored", "slack.modal_failed")}
OPENED, TOLD = "opened the form", "were answered with how else to give notes"
NO_PROCESS, IGNORED = "went to a process that died or froze", "were ignored"


def acknowledged(slack: StandInSlack, first: int | None = None) -> set[str]:
    """The requests that the bot accepted, in all deliveries or in the first so many."""
    return {request_id(each) for each in slack.delivery.attempts[:first] if each.acknowledged}


def unanswered(story: Story, heard: set[str]) -> Iterator[str]:
    """A private notice does not say what it answers, so each stands for one act of its reader."""
    notices = Counter(
        (notice.only_for, "show" if notice in story.full_text() else "approve")
        for notice in story.thread.private_notices
        if notice.shown not in NO_ANSWER
    )
    for act in story.acts:
        if act.id in heard and not _answered_in_public(story, act):
            answer = act.person, "approve" if act.kind in ("retry", "publish") else act.kind
            notices[answer] -= 1
            if notices[answer] < 0:
                yield f"{act.kind} {act.id} by {act.person.name}"


def _answered_in_public(story: Story, act: Act) -> bool:
    replies = story.thread.replies()
    if act.kind == "note":
        return any(NOTE in reply.text for reply in replies if reply.kind == "draft")
    if any(story.cause(reply.messages[0]) == act for reply in replies):
        return True
    # A Retry that only brings a note back leaves the round to the request behind it.
    retried = say("en", "decided.retry", person=act.person.mention)
    return act.kind == "retry" and any(
        label(post) == label(act.on) and retried in post.shown for post in story.thread.posts
    )


def revise_outcomes(story: Story, outages: list[Outage]) -> Iterator[str]:
    """What came of each Revise click. A notice stands for the latest click before it."""
    unopened = [click for click in story.revise_clicks if not click.opened]
    yield from [OPENED] * (len(story.revise_clicks) - len(unopened))
    advice = say("en", "slack.modal_failed")
    notices = [it for it in story.thread.private_notices if it.only_for == story.colleague]
    told = [float(notice.ts) for notice in notices if notice.shown == advice]
    for click in reversed(unopened):
        # A process needs time to try the form, and as much again to send the notice.
        cut_off = any(
            click.at < it.ended
            and seconds_able(story, click.at, it.began, outages) < 2 * FORM_SECONDS
            for it in outages
            if it.of == click.attempt.address
        )
        if told and told[-1] > click.at:
            told.pop()
            yield TOLD
        else:
            # Slack itself warns of a click that is not acknowledged.
            yield NO_PROCESS if cut_off and not click.attempt.acknowledged else IGNORED


def twice_or_out_of_order(story: Story) -> Iterator[str]:
    thread = story.thread
    marks = Counter(tuple(label(post).values()) for post in thread.posts if label(post))
    for name, copies in (marks + Counter(file.name for file in thread.files)).items():
        if copies > 1:
            yield f"{name} is there {copies} times"
    posts = [post for post in thread.posts if label(post).get("kind") not in (None, "progress")]
    for before, mark in pairwise([{}, *map(label, posts)]):
        if mark["part"] and before != {**mark, "part": mark["part"] - 1}:
            yield f"{mark} does not follow its previous part"
    turns = {label(post)["id"].rpartition("-")[0]: story.cause(post) for post in posts}
    for act, answers in Counter(filter(None, turns.values())).items():
        if answers > 1:
            yield f"{act.kind} {act.id} was answered {answers} times"
    steps = [_step(post) for post in posts if _is_a_step(story, post)]
    follows = dict(pairwise([None, *ORDER]))
    for before, step in pairwise([None, *steps]):
        if follows.get(before) != step:
            yield f"{step} follows {before}"


def _step(post: ChatMessage) -> tuple[str, int | None]:
    return label(post)["kind"], version(post)


def _is_a_step(story: Story, post: ChatMessage) -> bool:
    """A Retry under the research rightly repeats it, so its answer is no step."""
    act, mark = story.cause(post), label(post)
    asked_again = act and act.kind == "retry" and label(act.on)["kind"] == "research"
    is_aside = mark["kind"] in ("failure", "notice", "publication")
    return not asked_again and not mark["part"] and not is_aside


def wrong_signoffs(story: Story) -> Iterator[str]:
    signoffs, files = story.thread.replies("signoff"), story.thread.files
    if files and not signoffs:
        yield "a file with no sign-off"
    for signoff in signoffs:
        post = signoff.messages[0]
        act, number = story.cause(post), version(post)
        if not act or act.kind != "approve" or _step(act.on) != ("review", number):
            yield f"v{number} was signed off without an Approve under its review"
        elif act.person == story.latecomer or ("signoff", number) != ORDER[-1]:
            yield f"v{number} was signed off though a note had replaced it"
        elif act.person.mention not in post.shown:
            yield f"the sign-off does not name {act.person.name}"
        else:
            for file in files:
                if not {f"version: {number}", f"approved_by: {act.person.name}"} <= {
                    *file.text.splitlines()
                }:
                    yield f"{file.name} names another version or person"
                elif story.topic not in file.text or _filed(file.text) != _shown(story):
                    yield f"{file.name} is not the text that was shown"


def wrong_publications(story: Story, posts: list[dict[str, Any]]) -> Iterator[str]:
    """`posts` are all that WordPress holds. Each names its version in a class."""
    own = [post for post in posts if story.topic in post["title"]["raw"]]
    links = story.thread.replies("publication")
    if len(own) > 1 or len(own) != len(links):
        yield f"{len(own)} posts on the site, and {len(links)} links in the thread"
    signed = [version(each.messages[0]) for each in story.thread.replies("signoff")]
    for post in own:
        if int(re.findall(r"copydesk-\w+-v(\d+)-", post["content"]["raw"])[0]) not in signed:
            yield f"post {post['id']} is a version that nobody signed"
        elif post["status"] != "draft":
            yield f"post {post['id']} went live unasked"


def _filed(text: str) -> list[str]:
    article = text.split("---\n", 2)[-1]
    return _words(re.sub(r"(?m)^\[\^\d+\]:", "", article))


def _shown(story: Story) -> list[str]:
    _title, _, article = story.full_text()[0].shown.partition("\n")
    article = article.partition(f"**{say('en', 'details.heading')}**")[0]
    body, _, sources = article.partition(f"## {say('en', 'heading.sources')}")
    return _words(body + re.sub(r"(?m)^\d+\.", "", sources))


def _words(text: str) -> list[str]:
    """Without citation marks, since a file has one for a whole run of sentences."""
    return re.sub(r"\[\^?\d+\]", "", text).split()
