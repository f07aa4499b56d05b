"""`copydesk forget`: erases the thread that a link or a key names."""

import fnmatch
import re

import typer
from redis.asyncio import Redis
from redis.exceptions import RedisError
from yarl import URL

from agents.errors import SetupError
from agents.messages import in_english
from bot.settings import StoreSettings
from bot.store.embedded import rewrite_files
from bot.store.forgetting import forget, stay_forgotten
from bot.store.house_style import threads_with_rules
from bot.store.opening import open_store
from bot.store.queue.jobs import Jobs
from bot.store.queue.lanes import ACTIVITY, BUSY

_KEY = re.compile(r"[A-Z0-9]+-[A-Z0-9]+-\d+\.\d{6}")
_LINK = re.compile(r"https?://[\w.:-]+/archives/([A-Z0-9]+)/p(\d+)(\d{6})/?(?:[?#]\S*)?")


async def forget_thread(target: str) -> int:
    """Returns the exit status, which is 1 if nothing is stored for the thread."""
    target = target.strip()
    linked = None if _KEY.fullmatch(target) else _linked(target)
    settings, erased = StoreSettings.load(), False
    async with open_store(settings) as (redis, url), Jobs.open(redis, url) as jobs:
        try:
            for thread in sorted(await _threads_at(redis, *linked)) if linked else [target]:
                async with jobs.ending(thread):
                    kinds = await forget(redis, thread)
                await stay_forgotten(redis, thread)
                if kinds:
                    erased = True
                    typer.echo(_say("erased", thread=thread))
                    typer.echo("\n".join(f"  {_say(kind)}" for kind in kinds))
            if not settings.redis_url:
                await rewrite_files(redis)
        except (RedisError, TimeoutError) as error:
            raise SetupError(_say("interrupted", cause=type(error).__name__)) from None
    typer.echo(_say("still_in_slack" if erased else "nothing"))
    return 0 if erased else 1


async def _threads_at(redis: Redis, channel: str, root: str) -> set[str]:
    """The keys of the threads with this root, since a link does not give the workspace's id."""
    pattern = f"*-{channel}-{root}"
    waiting = [thread async for thread, _ in redis.hscan_iter(BUSY, pattern, 1000)]
    served = [thread async for thread, _ in redis.zscan_iter(ACTIVITY, pattern, 1000)]
    known = {thread.decode() for thread in (*waiting, *served)}
    return known or set(fnmatch.filter(await threads_with_rules(redis), pattern))


def _linked(link: str) -> tuple[str, str]:
    """The channel and root of the thread that a message is in."""
    if found := _LINK.fullmatch(link):
        root = URL(link, encoded=True).query.get("thread_ts", f"{found[2]}.{found[3]}")
        if re.fullmatch(r"\d+\.\d{6}", root):
            return found[1], root
    raise SetupError(_say("not_a_thread"))


def _say(name: str, /, **values: object) -> str:
    return in_english(f"forget.{name}", **values)
