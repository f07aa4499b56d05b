"""An append-only ADK session service: an append costs the same however long the history is."""

import asyncio
import json
import time
from collections import deque
from collections.abc import Mapping
from typing import Any, NamedTuple
from uuid import uuid4
from weakref import WeakValueDictionary

from google.adk.errors import StaleSessionError
from google.adk.errors.already_exists_error import AlreadyExistsError
from google.adk.errors.session_not_found_error import SessionNotFoundError
from google.adk.events import Event
from google.adk.sessions import BaseSessionService, Session, State
from google.adk.sessions._session_util import make_json_safe_state
from google.adk.sessions.base_session_service import GetSessionConfig, ListSessionsResponse
from redis.asyncio import Redis

from bot.store.keys import ThreadKey, key
from bot.store.version import FORMAT

_PRELUDE = """
local head, events, state, user_state, app_state, of_user, of_app = unpack(KEYS)
local function read_state()
  return {redis.call('HGETALL', state), redis.call('HGETALL', user_state),
          redis.call('HGETALL', app_state)}
end
local function write_state(from)
  local scopes = {session = state, user = user_state, app = app_state}
  for i = from, #ARGV, 3 do redis.call('HSET', scopes[ARGV[i]], ARGV[i + 1], ARGV[i + 2]) end
end
"""

_CREATE = """
local format, revision, now, member = unpack(ARGV, 1, 4)
if redis.call('EXISTS', head) == 1 then return nil end
redis.call('HSET', head, 'format', format, 'revision', revision, 'updated', now)
redis.call('SADD', of_user, member)
redis.call('SADD', of_app, member)
write_state(5)
return read_state()
"""

_APPEND = """
local format, expected, seen, revision, now, count = unpack(ARGV, 1, 6)
local current, updated = unpack(redis.call('HMGET', head, 'revision', 'updated'))
if not current then return nil end
-- A session rebuilt from JSON has lost its revision, but still knows when it was last updated.
if current ~= expected and not (expected == '' and updated == seen) then return 0 end
for i = 7, 6 + count do redis.call('RPUSH', events, ARGV[i]) end
write_state(7 + count)
redis.call('HSET', head, 'format', format, 'revision', revision, 'updated', now)
return 1
"""

_LOAD = """
local recent = tonumber(ARGV[1])
local header = redis.call('HMGET', head, 'revision', 'updated')
if not header[1] then return nil end
local history = recent == 0 and {} or redis.call('LRANGE', events, recent and -recent or 0, -1)
return {header, read_state(), history}
"""


class _SessionId(NamedTuple):
    app: str
    user: str
    session: str

    @property
    def keys(self) -> list[str]:
        """The keys of the session, of shared state and of the lists, in `_PRELUDE`'s order."""
        own = key("session", *self)
        return [
            *(f"{own}:{part}" for part in ("head", "events", "state")),
            key("user-state", self.app, self.user),
            key("app-state", self.app),
            key("sessions", self.app, self.user),
            key("sessions", self.app),
        ]

    @property
    def member(self) -> str:
        return json.dumps([self.user, self.session])


class RedisSessionService(BaseSessionService):
    """ADK sessions in Redis, over a client that never repeats a command.

    Appending through a `Session` that another writer has overtaken raises `StaleSessionError`.
    """

    def __init__(self, client: Redis) -> None:
        self._client = client
        self._create = client.register_script(_PRELUDE + _CREATE)
        self._append = client.register_script(_PRELUDE + _APPEND)
        self._load = client.register_script(_PRELUDE + _LOAD)
        self._locks: WeakValueDictionary[_SessionId, asyncio.Lock] = WeakValueDictionary()

    async def create_session(
        self,
        *,
        app_name: str,
        user_id: str,
        state: dict[str, Any] | None = None,
        session_id: str | None = None,
    ) -> Session:
        address = _SessionId(app_name, user_id, (session_id or "").strip() or str(uuid4()))
        header = [uuid4().hex, repr(time.time())]
        fields = _state_arguments(state or {})
        stored = await self._create(address.keys, [FORMAT, *header, address.member, *fields])
        if stored is None:
            raise AlreadyExistsError(f"Session {address.session} already exists.")
        return _session(address, header, stored, [])

    async def get_session(
        self,
        *,
        app_name: str,
        user_id: str,
        session_id: str,
        config: GetSessionConfig | None = None,
    ) -> Session | None:
        address = _SessionId(app_name, user_id, session_id.strip())
        config = config or GetSessionConfig()
        recent, after = config.num_recent_events, config.after_timestamp
        limit = recent if recent is not None and after is None else ""
        if not (stored := await self._load(address.keys, [limit])):
            return None
        session = _session(address, *stored)
        if after is not None:
            later = (event for event in session.events if event.timestamp >= after)
            session.events = list(deque(later, maxlen=recent))
        return session

    async def list_sessions(
        self, *, app_name: str, user_id: str | None = None
    ) -> ListSessionsResponse:
        owner = [app_name] if user_id is None else [app_name, user_id]
        config = GetSessionConfig(num_recent_events=0)
        members = await self._client.smembers(key("sessions", *owner))
        found = [
            await self.get_session(app_name=app_name, user_id=user, session_id=name, config=config)
            for user, name in map(json.loads, members)
        ]
        sessions = list(filter(None, found))
        sessions.sort(key=lambda session: (session.last_update_time, session.user_id, session.id))
        return ListSessionsResponse(sessions=sessions)

    async def delete_session(self, *, app_name: str, user_id: str, session_id: str) -> None:
        """Removes all of the session. State shared under `app:` and `user:` stays."""
        async with self._client.pipeline() as step:
            for _, name, member in keys_of(app_name, user_id, session_id.strip()):
                if member:
                    step.srem(name, member)
                else:
                    step.unlink(name)
            await step.execute()

    async def get_user_state(self, *, app_name: str, user_id: str) -> dict[str, Any]:
        fields = await self._client.hgetall(key("user-state", app_name, user_id))
        return {
            json.loads(name).removeprefix(State.USER_PREFIX): json.loads(value)
            for name, value in fields.items()
        }

    async def append_event(self, session: Session, event: Event) -> Event:
        await self.append_events(session, [event])
        return event

    async def append_events(self, session: Session, events: list[Event]) -> list[Event]:
        if complete := [event for event in events if not event.partial]:
            # A branch cancelled in mid-write must not leave the session behind its own revision.
            await asyncio.shield(self._store(session, complete))
        return list(events)

    async def _store(self, session: Session, events: list[Event]) -> None:
        address = _SessionId(session.app_name, session.user_id, session.id)
        delta = {name: new for event in events for name, new in event.actions.state_delta.items()}
        change: list[Any] = [len(events), *map(_event_json, events), *_state_arguments(delta)]
        revision, now = uuid4().hex, events[-1].timestamp
        async with self._locks.setdefault(address, asyncio.Lock()):
            seen = (session._storage_update_marker or "", session.last_update_time)
            stored = await self._append(address.keys, [FORMAT, *seen, revision, now, *change])
            if stored is None:
                raise SessionNotFoundError(f"Session {session.id} not found.")
            if not stored:
                raise StaleSessionError(f"Session {session.id} has changed. Load it again.")
            session._storage_update_marker, session.last_update_time = revision, now
            for event in events:
                await super().append_event(session, event)


def keys_of(app: str, user: str, session: str) -> list[ThreadKey]:
    address = _SessionId(app, user, session)
    # Format 1 also kept an index of the events' times.
    names = *address.keys[:3], key("session", *address, "times")
    own = [ThreadKey("conversation", name) for name in names]
    return own + [ThreadKey("conversation", name, address.member) for name in address.keys[-2:]]


def _event_json(event: Event) -> str:
    temporary = {name for name in event.actions.state_delta if name.startswith(State.TEMP_PREFIX)}
    exclude = {"actions": {"state_delta": temporary}} if temporary else None
    return event.model_dump_json(exclude_none=True, exclude=exclude)


def _state_arguments(state: Mapping[str, Any]) -> list[str]:
    """The scope, name and value of each field. Names and values are JSON."""
    lasting = {name: new for name, new in state.items() if not name.startswith(State.TEMP_PREFIX)}
    arguments = []
    for name, value in make_json_safe_state(lasting).items():
        shared = name.startswith((State.APP_PREFIX, State.USER_PREFIX))
        scope = name.partition(":")[0] if shared else "session"
        arguments += [scope, json.dumps(name), json.dumps(value)]
    return arguments


def _session(
    address: _SessionId, header: list[Any], scopes: list[list[Any]], history: list[Any]
) -> Session:
    revision, updated = header
    fields = [json.loads(field) for scope in scopes for field in scope]
    session = Session(
        app_name=address.app,
        user_id=address.user,
        id=address.session,
        state=dict(zip(fields[::2], fields[1::2], strict=True)),
        events=[Event.model_validate_json(event) for event in history],
        last_update_time=float(updated),
    )
    session._storage_update_marker = revision.decode() if isinstance(revision, bytes) else revision
    return session
