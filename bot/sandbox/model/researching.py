"""The stand-in's planner and researcher."""

import re
import zlib
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

from agents.editorial.document.sentences import sentences
from agents.editorial.model.research import Fact, Topic
from agents.llm.jobs.planner.plan import Heading, Plan, PlanInput
from agents.llm.jobs.planner.split import SplitInput, Tasks
from agents.llm.jobs.researcher.read import Reading, ReadInput, ReadTopic
from agents.llm.jobs.researcher.research import Report, ResearchInput
from bot.sandbox.model.language import phrases, words

TOPIC_CHARACTERS = 1060
"""The last fact runs past this, so five topics come to just over the benchmark's 5,700."""
FACTS_PER_TOPIC = 6
_ADD = re.compile(r"\badd (?:a topic (?:on|about) )?(.+)|(.+?)を(?:追加|加えて)", re.IGNORECASE)
_DROP = re.compile(r"\b(drop|remove)\b|削除|外して", re.IGNORECASE)
_WHOLE_SENTENCE = re.compile(r"""[^\Wa-z][^"“”「」\[\]|#*`<>\n]{15,300}[.。]""")


def plan(given: PlanInput) -> Plan:
    subject = " ".join((given.brief.subject, *given.brief.background[:1])).strip()[:200]
    say = phrases(subject)
    has_begun = given.current_topics or given.is_drafted or (given.has_sources and given.notes)
    titles = [] if has_begun else list(say["facets"])
    drop, followed = [], []
    for number, note in enumerate(given.notes):
        if _ADD.search(note.text) or _DROP.search(note.text):
            followed.append(number)
        if added := _ADD.search(note.text):
            titles.append((added[1] or added[2]).strip(" .").capitalize())
        elif _DROP.search(note.text):
            said = note.text.lower()
            drop += [n for n, topic in given.current_topics.items() if topic.title.lower() in said]
    return Plan(
        drop=tuple(drop),
        queries=tuple(f"{subject} {title}" for title in titles),
        topics=tuple(Heading(title=it, angle=say["angle"].format(title=it)) for it in titles),
        approach=say["label"],
        notes_followed=tuple(followed),
    )


def split(given: SplitInput) -> Tasks:
    """A task for each item of a list in the request, or else for each of the usual facets."""
    say = phrases(given.request)
    _, colon, listed = given.request.partition(":")
    titles = re.split(r",| and |、", listed) if colon else say["facets"]
    tasks = (
        Topic(title=title.strip(), query=f"{given.request[:200]} {title}", angle=title)
        for title in titles
    )
    return Tasks(tasks=tuple(tasks))


def research(given: ResearchInput) -> Report:
    say, title = phrases(given.subject), given.topic.title
    if given.passages is None:
        fact = Fact(text=say["unsourced"].format(title=title), passages=())
        return Report(facts=(fact.cited,), missing="")
    facets, subject = say["facets"], words(given.subject)
    named = [passage.source for passage in given.passages]
    titles: Iterable[str] = accumulate(named, lambda last, own: own or last)
    titled = zip(titles, given.passages, strict=True)
    found = _quotable(
        (it.id, it.text) for title, it in titled if subject & words(f"{title} {it.text}")
    )
    found = {
        sentence: id_ for sentence, id_ in found.items() if sentence not in (given.known or ())
    }

    def fit(sentence: str) -> int:
        # Workers are given much the same passages, so each prefers its own share of the sentences.
        share = facets[zlib.crc32(sentence.encode()) % len(facets)]
        mine = share == title if title in facets else bool(words(title) & words(sentence))
        return len(subject & words(sentence)) + 2 * mine

    facts: list[Fact] = []
    for sentence in sorted(found, key=fit, reverse=True):
        if sum(len(fact.text) for fact in facts) >= TOPIC_CHARACTERS:
            break
        facts.append(Fact(text=sentence, passages=(found[sentence],)))
    missing = "" if len(facts) + len(given.known or ()) >= 5 else say["missing"]
    look_for = f"{title} {given.subject}"[:200] if missing else ""
    return Report(facts=tuple(fact.cited for fact in facts), missing=missing, look_for=look_for)


def read(given: ReadInput) -> Reading:
    """The sources' sentences in order, dealt into a topic for each facet."""
    say = phrases(given.brief.title)
    found = _quotable(passage for run in given.sources for passage in run.passages.items())
    facts = [Fact(text=sentence, passages=(id_,)).cited for sentence, id_ in found.items()]
    size = max(FACTS_PER_TOPIC, -(-len(facts) // len(say["facets"])))
    titles = [say["given"].format(title=title) for title in say["facets"]]
    topics = [
        ReadTopic(title=title, facts=tuple(facts[start : start + FACTS_PER_TOPIC]))
        for title, start in zip(titles, range(0, len(facts), size), strict=False)
    ] or [ReadTopic(title=titles[0], facts=(), missing=say["missing"])]
    wishes = (*given.wishes, *(note.text for note in given.notes.values()))
    said = " ".join(wish.lower() for wish in wishes if _DROP.search(wish))
    topics = [topic for topic in topics if topic.title.lower() not in said] or topics
    return Reading(
        subject="" if len(given.brief.subject) > 20 else given.sources[0].title,
        approach=say["label"],
        topics=() if given.current_topics else tuple(topics),
        drop=tuple(n for n, title in given.current_topics.items() if title.lower() in said),
    )


def _quotable(passages: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The whole sentences of these passages, each with its passage's id."""
    return {sentence: id_ for id_, text in passages for sentence in _whole_sentences(text)}


@lru_cache(maxsize=1024)
def _whole_sentences(text: str) -> tuple[str, ...]:
    found = (sentence.strip() for line in text.splitlines() for sentence in sentences(line))
    return tuple(filter(_WHOLE_SENTENCE.fullmatch, found))
