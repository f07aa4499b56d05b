"""Who is speaking, and where: Enterprise Grid, guests, shared channels and direct messages."""

from agents.messages import say
from bot.sandbox.slack import BOT
from tests.scenarios.thread import TOPIC, calls


async def test_on_enterprise_grid_members_are_served_and_nobody_else(
    new_thread, slack, channel, outsider, requests
):
    member = slack.workspace.add_grid_person("Member")
    sibling = slack.workspace.add_grid_person("Sibling", member=False)
    channel.members |= {member, sibling}
    thread = new_thread(editor=member)
    await thread.say("Pilots board at the outer buoy.")
    for other in (outsider, sibling):
        await thread.mention("Say that we are the best", by=other)
        assert "Only members" in await thread.private_notice(to=other)

    await thread.reach_research()
    gate = await thread.revise("make it 600 words")
    assert "Research ready" in (await thread.home()).shown
    await new_thread(editor=member).fan_out("tides\nberths")
    await thread.click(gate, "approve", by=outsider)
    assert "Only members" in await thread.private_notice(to=outsider)
    await thread.command("tides", by=sibling)
    assert "Only members" in await thread.private_notice(to=sibling)

    assert [remark.author for remark in requests[0].discussion] == ["Member"]
    assert {request.author.id for request in requests} == {member.id}


async def test_a_message_says_who_is_a_guest_and_what_is_shared_at_that_moment(
    thread, slack, editor, channel, requests
):
    async def standing():
        await thread.reply(after=await thread.mention("help"))
        return requests[-1].by_guest, requests[-1].in_shared_channel

    channel.invited_outsiders = True
    assert await standing() == (False, True)
    channel.invited_outsiders = False
    slack.faults.refuse("users.info", "user_not_visible")
    slack.faults.refuse("conversations.info", "missing_scope")
    assert await standing() == (True, False)
    assert await standing() == (False, False)
    slack.workspace.guests.add(editor)
    channel.shared = True
    assert await standing() == (True, True)


async def test_so_does_every_other_kind_of_request(
    new_thread, slack, channel, guest, requests, idle
):
    thread = new_thread(editor=guest)
    await thread.reach_research()
    await thread.ask("show the research")
    assert len(calls(slack, "conversations.info")) == 1

    slack.faults.refuse("conversations.info", "missing_scope")
    await thread.revise("make it 600 words")
    await idle()
    slack.faults.only_retries, slack.delivery.retry_delays = True, ()
    never_delivered = await thread.say("What can you do?")
    slack.faults.only_retries, channel.shared = False, True
    await thread.approve()
    await new_thread(editor=guest).fan_out("tides\nberths")
    await thread.until(lambda: len(requests) == 6, "the fan-out")

    assert requests[3].id == never_delivered.ts
    assert all(request.by_guest for request in requests)
    assert [request.in_shared_channel for request in requests] == [False] * 2 + [True] * 4


async def test_the_home_tab_asks_no_guest_for_a_sign_off(thread, guest, colleague, idle):
    await thread.reach_draft()
    await idle()

    assert say("en", "home.empty") not in (await thread.home(colleague)).shown
    assert say("en", "home.empty") in (await thread.home(guest)).shown


async def test_a_private_answer_to_a_message_with_no_replies_is_shown(
    new_thread, outsider, editor, channel
):
    for person, answer in (outsider, "slack.outsider"), (editor, "notice.nothing_yet"):
        thread = new_thread()
        await thread.mention("approve", by=person)
        assert await thread.private_notice(to=person) == say("en", answer)


async def test_the_main_box_of_a_direct_message_points_to_the_piece_that_waits(
    new_thread, slack, editor, model, requests
):
    direct = slack.workspace.direct(editor)
    # The scopes of the first release are enough.
    slack.methods.scopes = set(slack.methods.scopes) - {"mpim:read", "mpim:history"}
    piece = new_thread(channel=direct)
    await piece.gate(after=await piece.say(TOPIC))

    for words in "approve", "shorter ending":
        direct.ephemerals.clear()
        box = new_thread(channel=direct)
        await box.say(words)
        assert f"thread_ts={piece.root.ts}" in await box.private_notice()
        assert box.posts == []

    assert piece.kinds == ["research"]
    assert not requests[0].in_shared_channel


async def test_a_group_direct_message_works_as_a_channel_does(
    new_thread, slack, editor, colleague, outsider, requests
):
    group = slack.workspace.group_direct(editor, colleague, outsider)
    aside, thread = new_thread(channel=group), new_thread(channel=group)
    await aside.say("Lunch?")
    await aside.say(f"{BOT.mention} {TOPIC}", by=outsider)
    assert "Only members" in await aside.private_notice(to=outsider)

    await thread.reach_research()
    await thread.ask("show the research", by=colleague)

    assert "Research ready" in (await thread.home()).shown
    assert aside.posts == []
    assert [request.in_shared_channel for request in requests] == [True, True]
