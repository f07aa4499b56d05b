import asyncio

import pytest
from google.adk.errors import StaleSessionError
from google.adk.errors.already_exists_error import AlreadyExistsError
from google.adk.errors.session_not_found_error import SessionNotFoundError
from google.adk.events import Event, EventActions
from google.adk.sessions import InMemorySessionService, Session
from google.adk.sessions.base_session_service import GetSessionConfig
from google.genai import types
from hypothesis import given, settings
from hypothesis import strategies as st
from redis.asyncio import Redis

from bot.store.adk import sessions
from bot.store.adk.sessions import RedisSessionService
from bot.store.keys import key
from bot.store.version import FORMAT

THREAD = {"app_name": "desk", "user_id": "team", "session_id": "thread"}
AWKWARD = [
    {"app_name": "desk", "user_id": "a", "session_id": "b:c"},
    {"app_name": "desk", "user_id": "a:b", "session_id": "c"},
    {"app_name": "desk", "user_id": "a", "session_id": " b%3Ac "},
    {"app_name": "desk:a", "user_id": "", "session_id": "港*\0{x}"},
]

values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e9, 1e9) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)
names = st.sampled_from(["a", "", "app", "app:a", "user:a", "user:user:港", "temp:a", "session:a"])
states = st.dictionaries(names, values, max_size=3)
times = st.sampled_from([1.0, 2.5, 1798876742.1234567, 1798876742.123457])
parts = st.builds(types.Part, text=st.text(max_size=5)) | st.builds(
    types.Part.from_bytes, data=st.binary(max_size=5), mime_type=st.just("image/png")
)
events = st.builds(
    lambda id, part, delta, timestamp, partial: Event(
        id=str(id),
        author="writer",
        content=types.Content(parts=[part]),
        actions=EventActions(state_delta=delta),
        timestamp=timestamp,
        partial=partial,
    ),
    *(st.uuids(), parts, states, times, st.sampled_from([None, False, True])),
)
configs = st.builds(
    GetSessionConfig,
    num_recent_events=st.none() | st.integers(0, 3),
    after_timestamp=st.none() | times,
)
steps = st.tuples(
    st.sampled_from(["append", "append", "append", "create", "delete"]),
    st.sampled_from(AWKWARD),
    states,
    st.lists(events, max_size=4),
    configs,
)


def change(**delta):
    return Event(author="writer", actions=EventActions(state_delta=delta))


def seen(session):
    return session and (session.id, session.state, [event.model_dump() for event in session.events])


async def play(service, action, where, state, batch, config):
    result = None
    try:
        if action == "delete":
            await service.delete_session(**where)
        elif action == "append" and (session := await service.get_session(**where, config=config)):
            copies = [event.model_copy(deep=True) for event in batch]
            result = await service.append_events(session, copies), seen(session)
        else:
            result = seen(await service.create_session(**where, state=state))
    except AlreadyExistsError:
        result = "exists"
    app, user = where["app_name"], where["user_id"]
    listings = [await service.list_sessions(app_name=app, user_id=who) for who in (user, None)]
    for listing in listings:
        updated = [session.last_update_time for session in listing.sessions]
        assert updated == sorted(updated)
    return (
        result,
        seen(await service.get_session(**where)),
        seen(await service.get_session(**where, config=config)),
        await service.get_user_state(app_name=app, user_id=user),
        [{(one.user_id, one.id): seen(one) for one in listing.sessions} for listing in listings],
    )


@pytest.fixture
def service(redis):
    return RedisSessionService(redis)


@settings(max_examples=20)
@given(script=st.lists(steps, min_size=5, max_size=12), decode=st.booleans())
async def test_it_behaves_like_the_in_memory_service(redis_url, script, decode):
    async with Redis.from_url(redis_url, decode_responses=decode) as client:
        await client.flushall()
        ours, reference = RedisSessionService(client), InMemorySessionService()
        for step in script:
            assert await play(ours, *step) == await play(reference, *step)


@given(st.lists(st.lists(st.text(":%3Aa\ud800", max_size=3), max_size=3).map(tuple), unique=True))
def test_different_parts_never_share_a_key(tuples):
    assert len({key(*parts) for parts in tuples}) == len(tuples)


async def test_an_overtaken_writer_changes_nothing(service):
    slow = await service.create_session(**THREAD)
    fast = await service.get_session(**THREAD, config=GetSessionConfig(num_recent_events=0))
    await service.append_event(fast, change(phase="drafted"))

    with pytest.raises(StaleSessionError):
        await service.append_events(slow, [change(phase="new"), change(**{"app:x": 1})])

    assert seen(await service.get_session(**THREAD)) == seen(fast)
    assert (slow.state, slow.events) == ({}, [])


async def test_a_writer_cannot_revive_a_deleted_session_or_join_its_successor(service, redis):
    session = await service.create_session(**THREAD, state={"phase": "new"})
    await service.append_event(session, change(phase="drafted"))
    await service.delete_session(**THREAD)

    with pytest.raises(SessionNotFoundError):
        await service.append_event(session, change(phase="approved"))
    assert await redis.dbsize() == 0

    await service.create_session(**THREAD)
    with pytest.raises(StaleSessionError):
        await service.append_event(session, change(phase="approved"))


async def test_a_session_rebuilt_from_json_is_fenced_too(service):
    saved = (await service.create_session(**THREAD)).model_dump_json()
    await service.append_event(Session.model_validate_json(saved), change(n=1))

    with pytest.raises(StaleSessionError):
        await service.append_event(Session.model_validate_json(saved), change(n=2))


async def test_a_batch_with_an_unstorable_event_stores_none(service):
    session = await service.create_session(**THREAD)
    with pytest.raises(ValueError, match="serialize"):
        await service.append_events(session, [change(n=1), Event(author="a", output=object())])

    assert seen(await service.get_session(**THREAD)) == seen(session) == ("thread", {}, [])


async def test_parallel_branches_append_to_one_session(service):
    session = await service.create_session(**THREAD)
    await asyncio.gather(*(service.append_event(session, change(last=n)) for n in range(30)))

    assert len(session.events) == 30
    assert seen(await service.get_session(**THREAD)) == seen(session)


@pytest.mark.parametrize("turns_of_the_loop", range(1, 8))
async def test_a_cancelled_branch_leaves_the_session_usable(service, turns_of_the_loop):
    session = await service.create_session(**THREAD)
    branch = asyncio.create_task(service.append_event(session, change(branch=1)))
    for _ in range(turns_of_the_loop):
        await asyncio.sleep(0)
    branch.cancel()

    await service.append_event(session, change(stopped=True))

    assert seen(await service.get_session(**THREAD)) == seen(session)


async def test_a_session_names_the_format_of_its_latest_writer(service, redis, monkeypatch):
    session = await service.create_session(**THREAD)
    monkeypatch.setattr(sessions, "FORMAT", FORMAT + 1)

    await service.append_event(session, change(n=1))

    [head] = await redis.keys("*:head")
    assert int(await redis.hget(head, "format")) == FORMAT + 1
