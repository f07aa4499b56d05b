"""Compresses stored JSON. Short values, and all that formats 1 and 2 stored, are plain."""

import asyncio
import zlib

_SHORTEST = 512
_ZLIB = b"x"
"""The first byte of a zlib stream. No JSON starts with it."""
_LONGEST_ON_THE_LOOP = 20_000


async def compress(json: bytes) -> bytes:
    if len(json) > _LONGEST_ON_THE_LOOP:
        return await asyncio.to_thread(zlib.compress, json)
    return zlib.compress(json) if len(json) >= _SHORTEST else json


async def decompress(stored: bytes) -> bytes:
    if not stored.startswith(_ZLIB):
        return stored
    if len(stored) > 10 * _LONGEST_ON_THE_LOOP:
        return await asyncio.to_thread(zlib.decompress, stored)
    return zlib.decompress(stored)
