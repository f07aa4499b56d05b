"""States of format 1 that the recorded threads do not hold."""

from google.adk import Event
from google.adk.events import EventActions

from agents.contract import Controls


async def store_as_format_1(thread, **fields):
    session = await thread.sessions.get_session(
        app_name="copydesk", user_id="team", session_id=thread.id
    )
    state = session.state["desk"]
    kept = ("brief", "format", "research", "draft", "version", "title", "ledger", "gate")
    old = {name: state["pieces"]["main"][name] for name in kept} | fields
    old |= {"stored_format": 1, "phase": "drafted", "scope": state["scope"]}
    old |= {"notes": [], "retries": [], "stopped_turn": None, "last_outcome": None}
    event = Event(author="test", actions=EventActions(state_delta={"desk": old}))
    await thread.sessions.append_event(session, event)


async def test_no_diff_is_against_a_version_that_format_1_never_posted(thread):
    first = await thread.reach_draft()
    await thread.say("end with: Never seen.")
    await thread.say("change the opening")
    await store_as_format_1(thread)

    async def was_posted(gate):
        return gate == first.gate.id

    draft, _ = await thread.send(
        thread.request("make the lead warmer"), Controls(was_posted=was_posted)
    )

    assert "Never seen." in draft.body


async def test_a_gate_that_is_older_than_companions_is_still_the_articles(thread):
    await thread.reach_draft()
    await store_as_format_1(thread, gate="v1-r2-0")
    await thread.say("a social post", gate="v1-r2-0")

    [signed] = await thread.say("approve the article")

    assert signed.title == "Article · v1 approved by"
