"""A thread's companions, and requests that come from a timer."""

from google.adk import Event
from google.adk.events import EventActions

from agents.intents import Approve, Export


async def add_companion(thread, name):
    """No intent makes one yet, so this stores a copy of the main piece."""
    session = await thread.sessions.get_session(
        app_name="copydesk", user_id="team", session_id=thread.id
    )
    state = session.state["desk"]
    state["pieces"][name] = state["pieces"]["main"] | {"gate": f"{name}/v1", "language": "ja"}
    event = Event(author="test", actions=EventActions(state_delta={"desk": state}))
    await thread.sessions.append_event(session, event)


async def test_a_companion_has_its_own_versions_gate_and_sign_off(thread):
    review = await thread.reach_draft()
    await add_companion(thread, "post")

    _, own_review = await thread.say("end with: Mine.", action="revise", gate="post/v1")
    [companion] = await thread.click(own_review, "approve")
    [article] = await thread.click(review, "approve")

    assert (companion.title, article.title) == ("v2 approved by", "v1 approved by")
    assert (b"Mine." in companion.file.content, b"Mine." in article.file.content) == (True, False)


async def test_a_timer_can_ask_for_work_but_approves_nothing(thread):
    review = await thread.reach_draft()

    [refusal] = await thread.say("", intent=Approve(gate=review.gate.id), by_timer=True)
    [answer] = await thread.say("", intent=Export(file="md"), by_timer=True)

    assert refusal.kind == "notice"
    assert b"draft: true" in answer.file.content
