"""Whatever members and guests ask for, the team's secrets reach no query, log or guest."""

import logging
import re
from random import Random

import pytest

from tests.scenarios.thread import TOPIC

SECRET = re.compile(r"(?i)zanzibar\w*")
FILED = "# Pilots\n\nSmall harbours schedule pilots for ZanzibarLibrary, at charges of 90 pounds."
ATTACHED = b"# Bid\n\nSmall harbours will schedule pilots for ZanzibarAttachment from next spring."
SIDE_TALK = "Between us, ZanzibarTalk wants to know how harbours schedule pilots"
OPENINGS = TOPIC, "write this up", "/fanout pilot charges\nhow harbours schedule pilots"
REQUESTS = (
    *OPENINGS,
    "write about pilot charges",
    "add pilot charges",
    "add what she said",
    "fan out: what pilots charge",
    "What do small harbours charge for pilots?",
    "you may search the web",
    "use only these files",
    "show the research",
    "go straight to the draft",
    "send the record",
    "retry",
)


def blabs(given, usual):
    """A model that puts any secret that it was shown into each query that it writes."""
    seen = " ".join(SECRET.findall(given.model_dump_json()))

    def with_it(value):
        if isinstance(value, list):
            return [with_it(each) for each in value]
        if not isinstance(value, dict):
            return value
        queries = {k: f"{value[k]} {seen}" for k in ("query", "look_for") if seen and k in value}
        gap = {"missing": "More."} if queries and "missing" in value else {}
        return {key: with_it(each) for key, each in value.items()} | queries | gap

    return usual.model_validate(with_it(usual.model_dump(mode="json")))


@pytest.fixture
def web(search, environment, tmp_path):
    library = tmp_path / "library"
    library.mkdir()
    (library / "pilots.md").write_text(FILED)
    (library / "broken.pdf").write_text(FILED)
    environment["COPYDESK_LIBRARY"] = str(library)
    return search


@pytest.mark.parametrize("seed", range(3))
async def test_a_secret_reaches_no_query_log_or_guest(
    web, seed, new_thread, slack, model, replicas, idle, editor, colleague, guest, caplog
):
    caplog.set_level(logging.INFO)
    chance, direct = Random(seed), slack.workspace.direct(guest)
    for job in "plan", "split", "read", "research":
        model.script(job, blabs, times=1000)
    teams = [new_thread(), new_thread()]
    guests = [new_thread(channel=direct, editor=guest) for _ in range(2)]

    async def ask(thread, requests):
        bid = thread in teams and chance.random() < 0.3
        files = {"bid.md": ATTACHED} if bid else {}
        by = chance.choice([editor, editor, colleague, guest]) if thread in teams else guest
        await thread.mention(chance.choice(requests), by=by, files=files)

    for thread in teams:
        await thread.say(SIDE_TALK, by=colleague)
    await teams[0].mention(TOPIC, files={"bid.md": ATTACHED})
    for thread in teams[1], *guests:
        await ask(thread, OPENINGS)
    for _ in range(4):
        await idle()
        for thread in *teams, *guests:
            if thread in teams and chance.random() < 0.3:
                await thread.say(f"{editor.mention} {SIDE_TALK}", by=colleague)
            await ask(thread, REQUESTS)
    await idle()

    shown = "\n".join(post.shown for thread in teams for post in thread.posts)
    assert {"ZanzibarLibrary", "ZanzibarAttachment"} <= set(SECRET.findall(shown))
    assert web.queries
    assert all(thread.posts for thread in guests)
    to_guest = [it.shown for it in (*direct.messages.values(), *direct.ephemerals)]
    to_guest += [repr(file.content) for thread in guests for file in thread.files]
    for where in web.queries, to_guest, replicas.log.splitlines():
        assert [text for text in where if SECRET.search(text)] == []
