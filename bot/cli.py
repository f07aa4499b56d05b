"""The `copydesk` command. Each command imports what it needs, since ADK takes seconds to load."""

import asyncio
import gc
import io
import os
import sys
from collections.abc import Coroutine
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from agents.errors import SetupError

app = typer.Typer(
    help="An editorial desk in Slack: it researches, drafts and reviews an article in a thread.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.command("try")
def try_(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The page's port. With 0, any free one.")
    ] = 0,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the page's address.")
    ] = False,
    source: Annotated[
        list[Path] | None,
        typer.Option(
            exists=True, metavar="PATH", help="A file or folder to research in. Repeatable."
        ),
    ] = None,
) -> None:
    """Try the bot on a local page, with no Slack workspace and no key."""
    from bot.sandbox.page.trial import offer_page

    _run(offer_page(port, source or [], browser=not no_browser))


@app.command()
def serve(
    only: Annotated[
        Literal["receive", "work"] | None,
        typer.Option(help="Only store Slack's requests, or only work on them."),
    ] = None,
) -> None:
    """Run the bot.

    It uses Socket Mode if SLACK_APP_TOKEN is set, and otherwise POST /slack/events.
    """

    async def run() -> None:
        from agents.settings import FlowSettings
        from bot.settings import BotSettings

        settings = BotSettings.load(**({"copydesk_only": only} if only else {}))
        flow = None if settings.copydesk_only == "receive" else FlowSettings.load()
        from bot.app import serve

        await serve(settings, flow)

    _run(run())


@app.command()
def doctor(
    timeout: Annotated[float, typer.Option(min=0.1, help="Seconds that a check may take.")] = 30,
) -> None:
    """Check the set-up, and print the fix for each problem.

    It covers Slack, Redis, the models, search, the library, formats, remote roles and destinations.
    Exits 1 on a problem.
    """
    from bot.commands.doctor.report import examine

    _run(examine(timeout))


@app.command()
def forget(
    thread: Annotated[
        str, typer.Argument(help="A link to any message of the thread, or its key from the log.")
    ],
) -> None:
    """Erase all that is stored for a thread.

    Exits 1 if there was nothing.
    """
    from bot.commands.forget import forget_thread

    _run(forget_thread(thread))


@app.command()
def write(
    topic: Annotated[str, typer.Argument(help="What to write about or, with --draft, your notes.")],
    draft: Annotated[
        Path | None,
        typer.Option(
            exists=True,
            dir_okay=False,
            metavar="FILE",
            help="Start from this Markdown or Word file, and apply the notes to it."
            " Give the files that it links to with --source.",
        ),
    ] = None,
    source: Annotated[
        list[Path] | None,
        typer.Option(
            exists=True,
            metavar="PATH",
            help="A file to read whole, or a folder to search. Repeatable."
            " More than 20 files are searched as a folder is.",
        ),
    ] = None,
    format_: Annotated[
        str | None, typer.Option("--format", help="article, lifestyle, code, or one of your own.")
    ] = None,
    yes: Annotated[
        bool,
        typer.Option(
            "--yes",
            help="Approve at both gates, whatever is found. Exits 1 at a question or a failure.",
        ),
    ] = False,
    out: Annotated[
        Path | None,
        typer.Option(
            dir_okay=False, help="Where to save it: .md, .html, .docx, or .json for the record."
        ),
    ] = None,
    citations: Annotated[
        Literal["footnotes", "links", "none"] | None,
        typer.Option(help="How the saved file cites. Footnotes, unless you say otherwise."),
    ] = None,
    sandbox: Annotated[
        bool, typer.Option("--sandbox", help="Use the stand-in model, which needs no key.")
    ] = False,
) -> None:
    """Research, draft and review an article in this terminal, or edit a draft of your own."""
    if not topic.strip():
        raise typer.BadParameter("Say what to write about.", param_hint="TOPIC")
    if out and not os.access(out if out.exists() else out.parent, os.W_OK):
        raise typer.BadParameter(f"{out} cannot be written. Check its folder.", param_hint="--out")

    async def run() -> int:
        from agents.llm.transport import NoKeyError
        from agents.messages import in_english
        from agents.settings import FlowSettings
        from bot.commands.terminal import write_article
        from bot.sandbox.model.in_place import in_place_of_the_model

        async with in_place_of_the_model() if sandbox else nullcontext():
            settings = FlowSettings.load(**({"copydesk_format": format_} if format_ else {}))
            try:
                signed_off = await write_article(
                    settings, topic, source or [], draft, yes=yes, out=out, citations=citations
                )
            except NoKeyError as error:
                raise SetupError(in_english("models.try_sandbox", problem=error)) from None
        return 0 if signed_off else 1

    _run(run())


@app.command()
def check(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Markdown, MDX or Word drafts, or folders of them."),
    ],
    source: Annotated[
        list[Path] | None,
        typer.Option(
            exists=True,
            metavar="PATH",
            help="Also check against this file, or this folder's files, whether or not the draft"
            " links to them. Repeatable.",
        ),
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Count a figure with no citation as a finding.")
    ] = False,
    no_model: Annotated[
        bool, typer.Option("--no-model", help="Check by code alone, which needs no key.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False,
    format_: Annotated[
        str | None, typer.Option("--format", help="Also apply this format's rules.")
    ] = None,
) -> None:
    """Check drafts against the sources they link to.

    Exits 0 if all are clean, 1 with findings, and 2 if one could not be checked.
    """
    from bot.commands.check import check_drafts

    _run(
        check_drafts(
            files,
            source or [],
            model=not no_model,
            as_json=as_json,
            strict=strict,
            format_name=format_,
        )
    )


@app.command()
def read(
    file: Annotated[str, typer.Argument(help="A source file, or a web page's address.")],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the title, date, text and warnings as JSON.")
    ] = False,
) -> None:
    """Print what Copydesk reads from a source.

    Exits 2 if it cannot be read.
    """
    from bot.commands.read import print_source

    _run(print_source(file, as_json=as_json))


@app.command()
def a2a(
    host: Annotated[
        str, typer.Option(envvar="HOST", help="Any but a loopback address needs a token.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(envvar="PORT", min=0, max=65535, help="The port to listen on.")
    ] = 8001,
) -> None:
    """Serve the planner, researcher, writer and reviewer as A2A agents."""
    from bot.commands.a2a import serve
    from bot.monitoring import logs
    from bot.settings import LogSettings

    async def run() -> None:
        logs.configure(with_text=LogSettings.load().copydesk_log_text)
        await serve(host, port)

    _run(run())


def _run(command: Coroutine[Any, Any, int | None]) -> None:
    try:
        status = asyncio.run(command)
    except SetupError as error:
        typer.echo(error, err=True)
        status = 2
    raise typer.Exit(status or 0)


def main() -> None:
    # By default the collector runs so often that it takes a fifth of the CPU in a rush.
    gc.set_threshold(50_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal in an older encoding lacks some characters, and that must not lose the work.
        sys.stdout.reconfigure(errors="replace")
    app()
