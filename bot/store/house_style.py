"""The house style: a hash of rules for the workspace and one for each channel."""

import json
from dataclasses import dataclass

from redis.asyncio import Redis

from agents.contract import ChangeStyle
from agents.editorial.model.style import HouseRule, HouseStyle
from bot.store.keys import ThreadKey, key
from bot.store.version import Record

# A turn that is run again must not bring back a rule that another thread has dropped since.
_ONCE = """
if redis.call('SADD', KEYS[1], ARGV[1]) == 0 then return end
for _, command in ipairs(cjson.decode(ARGV[2])) do redis.call(unpack(command)) end
"""


class _StoredRule(Record):
    rule: HouseRule


@dataclass(frozen=True)
class RedisStyleStore:
    redis: Redis
    workspace: str

    async def read(self, channel: str) -> HouseStyle:
        async with self.redis.pipeline() as step:
            for name in self.hashes(channel):
                step.hvals(name)
            found = await step.execute()
        return HouseStyle().changed(tuple(_StoredRule.read(it).rule for of in found for it in of))

    async def text(self, rule: str) -> str:
        stored = await self.redis.get(_text(rule))
        return stored.decode() if isinstance(stored, bytes) else ""

    async def apply(self, change: ChangeStyle) -> None:
        everywhere, here = self.hashes(change.channel)
        commands: list[tuple[str, ...]] = [("SET", _text(i), it) for i, it in change.texts.items()]
        for rule in change.kept:
            stored = _StoredRule(rule=rule).model_dump_json()
            commands.append(("HSET", everywhere if rule.whole_workspace else here, rule.id, stored))
        for id_ in change.dropped:
            commands += [("HDEL", everywhere, id_), ("HDEL", here, id_), ("UNLINK", _text(id_))]
        arguments = change.request, json.dumps(commands, ensure_ascii=False)
        await self.redis.register_script(_ONCE)([_applied(change.thread)], arguments)

    def hashes(self, channel: str) -> tuple[str, str]:
        """The keys of the workspace's rules and of the channel's."""
        return key("style", self.workspace), key("style", self.workspace, channel)


async def keys_of(redis: Redis, thread: str, *, with_rules: bool) -> list[ThreadKey]:
    """The thread's receipts and, if asked, the rules and files that were kept in it."""
    keys = [ThreadKey("receipts", _applied(thread))]
    if with_rules:
        workspace, _, rest = thread.partition("-")
        store, channel = RedisStyleStore(redis, workspace), rest.partition("-")[0]
        for rule in (await store.read(channel)).rules:
            if rule.thread == thread:
                keys += (ThreadKey("style", name, rule.id) for name in store.hashes(channel))
                keys.append(ThreadKey("style", _text(rule.id)))
    return keys


async def threads_with_rules(redis: Redis) -> set[str]:
    """The threads in which rules were set. Retention may have erased all else of them."""
    names = redis.scan_iter(f"{key('style')}:*", 1000)
    hashes = [await redis.hvals(name) async for name in names]
    return {_StoredRule.read(it).rule.thread for rules in hashes for it in rules}


def _text(rule: str) -> str:
    return key("style-text", rule)


def _applied(thread: str) -> str:
    return key("style-changes", thread)
