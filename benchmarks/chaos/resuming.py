"""How long it takes after a fault until each request acknowledged before it has led to a post.

The second figure leaves out the time in which no process could have posted in that thread: Slack or
Redis was down, the token revoked or the channel closed. All else counts, such as a second kill, a
frozen worker, a rate limit, or a pause that outlasts an outage.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from benchmarks.chaos.faults import REDIS, SLACK, TOKEN, Outage
from benchmarks.chaos.story import Story

LIMIT_SECONDS = 15
"""For a kill, by the second figure."""


@dataclass(frozen=True)
class Wait:
    seconds: float
    while_able: float
    """Those of the seconds in which posting was possible."""
    request: str


def waits(
    stories: list[Story], fault: float, heard: set[str], outages: list[Outage]
) -> Iterator[Wait]:
    for story in stories:
        later = [post for post in story.thread.posts if float(post.ts) > fault]
        if later and (act := story.cause(later[0])) and act.id in heard:
            posted = float(later[0].ts)
            able = seconds_able(story, fault, posted, outages)
            yield Wait(posted - fault, able, f"{act.kind} {act.id}")


def seconds_able(story: Story, start: float, end: float, outages: list[Outage]) -> float:
    """The seconds between two moments in which a process could have posted in the thread."""
    seconds, needed = 0.0, (SLACK, TOKEN, REDIS, story.thread.channel.id)
    for outage in sorted((it for it in outages if it.of in needed), key=lambda it: it.began):
        seconds += max(min(outage.began, end) - start, 0)
        start = max(start, outage.ended)
    return seconds + max(end - start, 0)
