"""Forgetting as an operator meets it: `copydesk forget`, and the retention period."""

import asyncio
import re

import structlog
import typer
from redis.asyncio import Redis
from redis.exceptions import RedisError
from yarl import URL

from agents.errors import SetupError
from agents.messages import DEFAULT_LANGUAGE, say
from bot.settings import StoreSettings
from bot.store.embedded import rewrite_files
from bot.store.forgetting import forget, forget_idle, threads_at
from bot.store.keys import NewerFormatError
from bot.store.opening import open_store

log = structlog.get_logger(__name__)

_DAY_SECONDS = 24 * 3600
_RETENTION_ROUND_SECONDS = 3600
_KEY = re.compile(r"[A-Z0-9]+-[A-Z0-9]+-\d+\.\d{6}")
_LINK = re.compile(r"https?://[\w.:-]+/archives/([A-Z0-9]+)/p(\d+)(\d{6})/?(?:[?#]\S*)?")


async def forget_thread(target: str) -> int:
    """The exit status: 1 if nothing is stored for the thread."""
    target = target.strip()
    place = None if _KEY.fullmatch(target) else _linked(target)
    settings, erased = StoreSettings.load(), False
    async with open_store(settings) as (redis, _):
        try:
            for thread in sorted(await threads_at(redis, *place)) if place else [target]:
                if kinds := await forget(redis, thread):
                    erased = True
                    typer.echo(_say("erased", thread=thread))
                    typer.echo("\n".join(f"  {_say(kind)}" for kind in kinds))
            if not settings.redis_url:
                await rewrite_files(redis)
        except (RedisError, TimeoutError) as error:
            raise SetupError(_say("interrupted", cause=type(error).__name__)) from None
    typer.echo(_say("still_in_slack" if erased else "nothing"))
    return 0 if erased else 1


async def keep_to_retention(redis: Redis, days: float, *, embedded: bool) -> None:
    while True:
        try:
            threads = await forget_idle(redis, days * _DAY_SECONDS)
            for thread in threads:
                log.info("erased, as its retention period is over", thread=thread)
            if threads and embedded:
                await rewrite_files(redis)
        except (RedisError, TimeoutError, NewerFormatError) as error:
            log.warning("old threads wait for the next round", error=repr(error))
        await asyncio.sleep(_RETENTION_ROUND_SECONDS)


def _linked(link: str) -> tuple[str, str]:
    """The channel and root of the thread that a message is in."""
    if found := _LINK.fullmatch(link):
        root = URL(link, encoded=True).query.get("thread_ts", f"{found[2]}.{found[3]}")
        if re.fullmatch(r"\d+\.\d{6}", root):
            return found[1], root
    raise SetupError(_say("not_a_thread"))


def _say(name: str, /, **values: object) -> str:
    return say(DEFAULT_LANGUAGE, f"forget.{name}", **values)
