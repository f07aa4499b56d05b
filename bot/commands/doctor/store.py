"""Checks that Redis will keep what it is given. It asks INFO, since many hosts forbid CONFIG."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from redis.exceptions import ResponseError

from bot.commands.doctor.diagnosis import Diagnosis, note, ok, problem
from bot.settings import StoreSettings
from bot.store.connection import try_a_write
from bot.store.opening import open_store

_OLDEST = (6, 2)


async def redis() -> list[Diagnosis]:
    settings = StoreSettings.load()
    found: list[Diagnosis] = []
    facts: dict[Any, Any] = {}
    async with open_store(settings) as (client, _):
        try:
            await try_a_write(client)
        except ResponseError as error:
            found.append(problem("read_only", cause=type(error).__name__))
        with suppress(ResponseError):
            facts |= await client.info()
        with suppress(ResponseError):
            facts |= await client.config_get("save")
    found += _risks(facts)
    if any(diagnosis.level == "problem" for diagnosis in found):
        return found
    if settings.redis_url:
        return [ok("redis_ok"), *found]
    return [ok("embedded_ok", folder=settings.copydesk_data_dir), *found]


def _risks(facts: dict[Any, Any]) -> Iterator[Diagnosis]:
    """What the server's version, eviction policy and persistence put at risk."""
    version = str(facts.get("redis_version", ""))
    if version and tuple(map(int, version.split(".")[:2])) < _OLDEST:
        yield problem("old", version=version)
    # The volatile policies drop only keys that expire, and a piece never does.
    if not (policy := facts.get("maxmemory_policy")):
        yield note("policy_unknown")
    elif policy.startswith("allkeys"):
        yield problem("evicts", policy=policy)
    if "err" in (facts.get("aof_last_write_status"), facts.get("rdb_last_bgsave_status")):
        yield problem("write_failing")
    elif not facts.get("aof_enabled"):
        if "save" not in facts:
            yield note("persistence_unknown")
        else:
            yield problem("snapshots_only" if facts["save"] else "no_persistence")
