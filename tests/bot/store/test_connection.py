import asyncio

import pytest
from redis.exceptions import ConnectionError as RedisConnectionError

from bot.store.connection import POOL_SIZE, connect


@pytest.fixture
async def pool(redis_url):
    async with connect(redis_url) as client:
        yield client.connection_pool


async def test_a_newcomer_does_not_pass_one_who_waits_for_a_connection(pool):
    held, served = [await pool.get_connection() for _ in range(POOL_SIZE)], []

    async def use(name):
        connection = await pool.get_connection()
        served.append(name)
        await pool.release(connection)

    waiting = asyncio.create_task(use("waiting"))
    await asyncio.sleep(0)
    await pool.release(held.pop())
    await use("newcomer")
    await waiting

    assert served == ["waiting", "newcomer"]


async def test_a_wait_that_runs_out_is_a_redis_error_and_costs_no_connection(pool):
    held = [await pool.get_connection() for _ in range(POOL_SIZE)]
    patience, pool.timeout = pool.timeout, 0

    with pytest.raises(RedisConnectionError):
        await pool.get_connection()

    pool.timeout = patience
    for connection in held:
        await pool.release(connection)
    assert len({await pool.get_connection() for _ in range(POOL_SIZE)}) == POOL_SIZE
