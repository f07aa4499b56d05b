"""An ADK artifact service that keeps all of a session's artifacts in two hashes."""

import json
import time
from typing import Any, NamedTuple

from google.adk.artifacts import artifact_util
from google.adk.artifacts.base_artifact_service import (
    ArtifactVersion,
    BaseArtifactService,
    ensure_part,
)
from google.adk.errors.input_validation_error import InputValidationError
from google.genai import types
from pydantic_core import to_json
from redis.asyncio import Redis

from bot.store.compression import compress, decompress
from bot.store.keys import ThreadKey, key
from bot.store.version import FORMAT

USER_PREFIX = "user:"

_PRELUDE = """
local counts, contents = unpack(KEYS)
local name = ARGV[1]
local count = tonumber(redis.call('HGET', counts, name) or 0)
local function field(kind, version) return kind .. ':' .. version .. ':' .. name end
"""

_SAVE = """
local about, part = ARGV[2], ARGV[3]
redis.call('HSET', contents, field('about', count), about, field('part', count), part)
redis.call('HSET', counts, name, count + 1)
return count
"""

# A version that is not a number stands for the newest.
_READ = """
local version = tonumber(ARGV[2]) or count - 1
if version < 0 or version >= count then return nil end
return {version, redis.call('HGET', contents, field(ARGV[3], version))}
"""

_DELETE = """
for i = 0, count - 1 do redis.call('HDEL', contents, field('about', i), field('part', i)) end
redis.call('HDEL', counts, name)
"""


class _ArtifactId(NamedTuple):
    app: str
    user: str
    session: str | None
    filename: str


class RedisArtifactService(BaseArtifactService):
    """ADK artifacts in Redis, compressed, over a client that returns bytes.

    Unlike in ADK's own services, one cannot be a link to another.
    """

    def __init__(self, client: Redis) -> None:
        self._client = client

    async def save_artifact(
        self,
        *,
        app_name: str,
        user_id: str,
        filename: str,
        artifact: types.Part | dict[str, Any],
        session_id: str | None = None,
        custom_metadata: dict[str, Any] | None = None,
    ) -> int:
        address = _address(app_name, user_id, session_id, filename)
        part = ensure_part(artifact)
        about = {
            "format": FORMAT,
            "create_time": time.time(),
            "mime_type": _mime_type(part),
            "custom_metadata": custom_metadata or {},
        }
        content = await compress(part.model_dump_json(exclude_none=True).encode())
        return int(await self._run(_SAVE, address, to_json(about), content))

    async def load_artifact(
        self,
        *,
        app_name: str,
        user_id: str,
        filename: str,
        session_id: str | None = None,
        version: int | None = None,
    ) -> types.Part | None:
        address = _address(app_name, user_id, session_id, filename)
        found = await self._run(_READ, address, str(version), "part")
        part = types.Part.model_validate_json(await decompress(found[1])) if found else None
        return None if part and artifact_util._is_rewind_tombstone(part) else part

    async def list_artifact_keys(
        self, *, app_name: str, user_id: str, session_id: str | None = None
    ) -> list[str]:
        async with self._client.pipeline() as pipeline:
            for session in {session_id, None}:
                counts, _ = _hashes(app_name, user_id, session)
                pipeline.hkeys(counts)
            return sorted(json.loads(name) for names in await pipeline.execute() for name in names)

    async def delete_artifact(
        self, *, app_name: str, user_id: str, filename: str, session_id: str | None = None
    ) -> None:
        await self._run(_DELETE, _address(app_name, user_id, session_id, filename))

    async def list_versions(
        self, *, app_name: str, user_id: str, filename: str, session_id: str | None = None
    ) -> list[int]:
        address = _address(app_name, user_id, session_id, filename)
        return list(range(await self._run("return count", address)))

    async def list_artifact_versions(
        self, *, app_name: str, user_id: str, filename: str, session_id: str | None = None
    ) -> list[ArtifactVersion]:
        address = _address(app_name, user_id, session_id, filename)
        count = await self._run("return count", address)
        return [found for n in range(count) if (found := await self._describe(address, n))]

    async def get_artifact_version(
        self,
        *,
        app_name: str,
        user_id: str,
        filename: str,
        session_id: str | None = None,
        version: int | None = None,
    ) -> ArtifactVersion | None:
        return await self._describe(_address(app_name, user_id, session_id, filename), version)

    async def _describe(self, address: _ArtifactId, version: int | None) -> ArtifactVersion | None:
        if not (found := await self._run(_READ, address, str(version), "about")):
            return None
        number, about = found
        app, user, session, filename = address
        uri = artifact_util.get_artifact_uri(app, user, filename, number, session)
        return ArtifactVersion(**json.loads(about), version=number, canonical_uri=uri)

    async def _run(self, script: str, address: _ArtifactId, *arguments: str | bytes) -> Any:
        """Runs Lua that may use the names in `_PRELUDE`. Its own arguments begin at ARGV[2]."""
        *scope, filename = address
        run = self._client.register_script(_PRELUDE + script)
        return await run(_hashes(*scope), [json.dumps(filename), *arguments])


def keys_of(app: str, user: str, session: str) -> list[ThreadKey]:
    return [ThreadKey("texts", name) for name in _hashes(app, user, session)]


def _hashes(*scope: str | None) -> list[str]:
    owner = [part for part in scope if part is not None]
    return [key("artifact-counts", *owner), key("artifacts", *owner)]


def _address(app: str, user: str, session: str | None, filename: str) -> _ArtifactId:
    if session is None or filename.startswith(USER_PREFIX):
        return _ArtifactId(app, user, None, USER_PREFIX + filename.removeprefix(USER_PREFIX))
    return _ArtifactId(app, user, session, filename)


def _mime_type(part: types.Part) -> str | None:
    if part.inline_data is not None:
        return part.inline_data.mime_type
    if part.text is not None:
        return "text/plain"
    if part.file_data is not None and not artifact_util.is_artifact_ref(part):
        return part.file_data.mime_type
    raise InputValidationError("An artifact must hold text, inline data or an outside file.")
