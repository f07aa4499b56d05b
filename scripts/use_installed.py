"""Uses the Copydesk that is installed beside this Python, in the current folder."""

import asyncio
import os
import re
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urljoin

import aiohttp
import docx

import bot
from bot.sandbox.model import StandInModel
from bot.sandbox.search import SAMPLE_PAGES
from bot.sandbox.serving import serving
from bot.sandbox.slack import BOT, StandInSlack

TOPIC = "How do small harbours schedule pilots?"
JAPANESE_TOPIC = "小さな港は水先人の予約と当番をどう決めているか"
SECONDS_EACH = 120
ASSET = re.compile(r"""(?:\bsrc=|<link[^>]*\bhref=|\bfrom |\bimport )["']([\w./-]+\.\w+)["']""")


@asynccontextmanager
async def copydesk(*arguments: str, **settings: str) -> AsyncIterator[asyncio.subprocess.Process]:
    """It gets none of the developer's settings. Its output is shown if the check fails."""
    process = await asyncio.create_subprocess_exec(
        Path(sys.executable).with_name("copydesk"),
        *arguments,
        env={"PATH": os.environ["PATH"], "HOME": str(Path.cwd()), **settings},
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.terminate()
        await process.communicate()


async def written(topic: str, out: str, *options: str) -> Path:
    options = ("--sandbox", "--yes", "--source", str(SAMPLE_PAGES), "--out", out, *options)
    async with copydesk("write", topic, *options) as process:
        printed, _ = await process.communicate()
    assert process.returncode == 0, printed.decode()
    return Path(out)


async def write_a_lifestyle_piece() -> None:
    article = (await written(TOPIC, "lifestyle.md", "--format", "lifestyle")).read_text()
    assert "things to try" in article.lower(), article


async def write_in_japanese_to_word() -> None:
    file = await written(JAPANESE_TOPIC, "japanese.docx")
    article = "\n".join(paragraph.text for paragraph in docx.Document(str(file)).paragraphs)
    assert "水先人" in article and "出典" in article, article


async def serve_to_the_first_research() -> None:
    async with StandInSlack().running() as slack, serving(StandInModel().app) as model:
        editor = slack.workspace.add_person("Editor")
        channel = slack.workspace.add_channel("editorial", editor)
        async with copydesk(
            "serve",
            **slack.environment(socket_mode=True),
            PORT="0",
            GOOGLE_API_KEY="stand-in",
            GOOGLE_GEMINI_BASE_URL=model,
            COPYDESK_SEARCH="none",
            COPYDESK_WRITE_AHEAD="false",
            COPYDESK_LIBRARY=str(SAMPLE_PAGES),
        ) as process:
            while not slack.delivery.sockets:
                assert process.returncode is None, "The bot did not start."
                await asyncio.sleep(0.05)
            mention = await slack.people.say(editor, channel, f"{BOT.mention} {TOPIC}")
            await slack.workspace.until(
                lambda: any("approve" in reply.buttons for reply in mention.replies)
            )


async def try_serves_its_page() -> None:
    async with copydesk("try", "--no-browser", "--port", "0") as process:
        assert process.stdout
        address = None
        while not address:
            line = await process.stdout.readline()
            assert line, "It ended without giving an address."
            address = re.search(r"http://\S+[\w/]", line.decode())
        found = [address[0]]
        async with aiohttp.ClientSession(raise_for_status=True) as http:
            for url in found:
                async with http.get(url) as response:
                    text = await response.text(errors="replace")
                found += {urljoin(url, asset) for asset in ASSET.findall(text)} - set(found)
    assert {".js", ".css"} <= {Path(url).suffix for url in found}, found


async def main() -> None:
    assert Path(bot.__file__).is_relative_to(sys.prefix), f"This is a checkout: {bot.__file__}"
    for use in (
        write_a_lifestyle_piece,
        write_in_japanese_to_word,
        serve_to_the_first_research,
        try_serves_its_page,
    ):
        async with asyncio.timeout(SECONDS_EACH):
            await use()
        print("ok:", use.__name__.replace("_", " "), flush=True)


if __name__ == "__main__":
    asyncio.run(main())
