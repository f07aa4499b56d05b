"""Compresses stored JSON. Short values, and all that formats 1 and 2 stored, are plain."""

import asyncio
import bz2
import zlib

_SHORTEST = 512
_LONGEST_ON_THE_LOOP = 20_000
_LONGEST_IN_BZIP2 = 1_000_000
"""bzip2 makes a page 12 to 20% smaller than zlib does, but takes seven times as long to open."""
# How each kind of stream starts. No JSON starts so.
_ZLIB, _BZIP2 = b"x", b"BZh"


async def compress(json: bytes) -> bytes:
    if len(json) > _LONGEST_ON_THE_LOOP:
        method = bz2.compress if len(json) <= _LONGEST_IN_BZIP2 else zlib.compress
        return await asyncio.to_thread(method, json)
    return zlib.compress(json) if len(json) >= _SHORTEST else json


async def decompress(stored: bytes) -> bytes:
    if stored.startswith(_BZIP2) or len(stored) > 10 * _LONGEST_ON_THE_LOOP:
        return await asyncio.to_thread(opened, stored)
    return opened(stored)


def opened(stored: bytes) -> bytes:
    if stored.startswith(_BZIP2):
        return bz2.decompress(stored)
    return zlib.decompress(stored) if stored.startswith(_ZLIB) else stored
