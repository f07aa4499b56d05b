"""Runs a `copydesk` command beside the stand-ins, which need this process's event loop."""

import asyncio
import os
from unittest.mock import patch

from typer.testing import CliRunner

from bot.cli import app


async def copydesk(environment, *arguments):
    """The exit status, and all that was printed."""
    variables = {name: str(value) for name, value in environment.items() if value is not None}
    with patch.dict(os.environ, variables):
        for name in environment.keys() - variables.keys():
            os.environ.pop(name, None)
        result = await asyncio.to_thread(CliRunner().invoke, app, arguments, catch_exceptions=False)
    return result.exit_code, result.output
