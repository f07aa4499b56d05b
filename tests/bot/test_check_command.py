import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest
from aiohttp import web
from typer.testing import CliRunner

from agents.sources.site import disk
from bot.cli import app
from bot.sandbox.model import StandInModel
from bot.sandbox.serving import serving

SOURCE = "The harbour handled 4,200 ships in 2023."
RIGHT = "The harbour [handled](port.md) 4,200 ships in 2023."
WRONG = "The harbour [handled](port.md) 5,200 ships in 2023."


@pytest.fixture(autouse=True)
def beside_a_source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("port.md").write_text(SOURCE)


def check(draft, *options, name="draft.md", **environment):
    if draft is not None:
        Path(name).write_text(draft)
    return CliRunner(env=environment).invoke(app, ["check", name, *options], catch_exceptions=False)


def rules(result):
    return [finding["rule"] for finding in json.loads(result.stdout)["findings"]]


async def check_with_model(model, draft, *options):
    async with serving(model) as url:
        return await asyncio.to_thread(
            check, draft, *options, GOOGLE_GEMINI_BASE_URL=url, GOOGLE_API_KEY="stand-in"
        )


def test_a_sound_draft_is_clean():
    result = check(RIGHT, "--no-model", "--json")

    assert (result.exit_code, json.loads(result.stdout)) == (0, {"findings": [], "to_vouch": []})


def test_findings_are_printed_on_a_terminal_in_an_older_encoding(monkeypatch):
    Path("draft.md").write_text(WRONG)
    monkeypatch.setenv("PYTHONIOENCODING", "cp932")

    command = [sys.executable, "-m", "bot", "check", "draft.md", "--no-model"]
    done = subprocess.run(command, capture_output=True)

    assert "“5,200” is not in the cited source" in done.stdout.decode("cp932")


def test_json_gives_the_rule_line_sentence_and_message():
    result = check(f"# Ships\n\n{WRONG}", "--no-model", "--json")

    (finding,) = json.loads(result.stdout)["findings"]
    assert result.exit_code == 1
    assert "5,200" in finding.pop("message")
    assert finding == {"rule": "figure", "line": 3, "text": SOURCE.replace("4,200", "5,200")}


def test_a_finding_stands_beside_its_passage_which_cannot_drive_the_terminal():
    Path("port.md").write_text(SOURCE.replace("ships", "ships \x1b]0;title\x07") + " Fog." * 50)

    score, _, place, sentence, message, passage = check(WRONG, "--no-model").stdout.splitlines()

    assert "open findings: 1" in score
    assert place == "draft.md:1: figure"
    assert "5,200 ships" in sentence
    assert "not in the cited source" in message
    assert "port.md says: The harbour handled 4,200" in passage
    assert passage.isprintable()


def test_a_finding_against_a_source_says_how_to_see_what_was_read():
    assert "copydesk read" in check(WRONG, "--no-model").stderr
    assert "copydesk read" not in check("Tolls [rose](gone.md).", "--no-model").stderr


def test_a_missing_source_is_a_finding():
    result = check("Tolls [rose](gone.md).", "--no-model", "--json")

    assert (result.exit_code, rules(result)) == (1, ["citation"])


def test_a_draft_without_links_is_told_so():
    result = check("Tolls rose.", "--no-model", "--json")

    assert rules(result) == []
    assert "links to no sources" in result.stderr


def test_a_formats_rules_apply_only_when_it_is_named():
    assert check(RIGHT, "--no-model", COPYDESK_FORMAT="lifestyle").exit_code == 0
    assert check(RIGHT, "--no-model", "--format", "lifestyle").exit_code == 1


@pytest.mark.parametrize(
    ("draft", "options", "message"),
    [
        (None, ["--no-model"], "no such file"),
        ("", ["--no-model"], "no text"),
        (RIGHT, [], "GOOGLE_API_KEY is not set"),
        (RIGHT, ["--no-model", "--format", "sonnet"], "no format called sonnet"),
    ],
)
def test_a_check_that_cannot_start_says_why(draft, options, message):
    result = check(draft, "--json", *options)

    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


async def test_a_web_page_is_read_as_a_source():
    async def page(_):
        return web.Response(text=SOURCE)

    site = web.Application()
    site.router.add_get("/port", page)
    async with serving(site) as url:
        draft = WRONG.replace("port.md", f"{url}/port")
        result = await asyncio.to_thread(
            check, draft, "--no-model", "--json", COPYDESK_PRIVATE_NETWORKS="127.0.0.1/32"
        )

    assert rules(result) == ["figure"]


async def test_the_model_judges_each_claim():
    result = await check_with_model(StandInModel().app, RIGHT)

    assert result.exit_code == 0
    assert "1 of 1 claims" in result.stdout


async def test_only_the_reviewers_model_needs_a_key():
    model = StandInModel()
    async with serving(model.app) as url:
        settings = {"COPYDESK_REVIEWER_MODEL": "openai/small", "OPENAI_BASE_URL": f"{url}/v1"}
        result = await asyncio.to_thread(check, RIGHT, **settings)

    assert (result.exit_code, {call.model for call in model.calls}) == (0, {"small"})


async def test_claims_that_the_model_left_unchecked_are_never_clean():
    refuses_everything = web.Application()

    result = await check_with_model(refuses_everything, RIGHT, "--json")

    assert (result.exit_code, rules(result)) == (2, ["unchecked"])


def test_checking_local_sources_loads_no_model_or_web_client():
    Path("draft.md").write_text(RIGHT)
    command = [sys.executable, "-X", "importtime", "-c", "from bot.cli import main; main()"]

    run = subprocess.run([*command, "check", "draft.md", "--no-model"], capture_output=True)

    loaded = {line.split()[-1] for line in run.stderr.decode().splitlines()}
    assert run.returncode == 0
    assert "bot.commands.check" in loaded
    assert not loaded & {"google.adk", "google.genai", "aiohttp"}


async def test_when_strict_an_authors_own_remark_is_no_finding_and_anothers_figure_is():
    draft = f"{RIGHT}\n\nWe moved 40 services in March.\n\nThe rival port lost 900 ships."

    result = await check_with_model(StandInModel().app, draft, "--strict")

    assert "1 the team's own · open findings: 1" in result.stdout
    assert "“900” has no citation" in result.stdout


def test_a_folder_is_checked_whole_and_each_source_is_read_once(monkeypatch):
    Path("posts/old").mkdir(parents=True)
    Path("posts/a.md").write_text(RIGHT.replace("port.md", "../port.md"))
    Path("posts/old/b.md").write_text(WRONG.replace("port.md", "../../port.md"))
    Path("posts/broken.docx").write_text("not Word")
    Path("posts/robots.txt").write_text("Crawl-delay: 10")
    opened = []
    monkeypatch.setattr(disk, "file_bytes", lambda it: opened.append(it) or it.read_bytes())

    text = check(None, "--no-model", name="posts")

    assert (text.exit_code, len(opened)) == (1, 1)
    assert "posts/old/b.md:1: figure" in text.stdout
    assert "../../port.md says" in text.stdout
    assert text.stdout.endswith("Checked 2 of 3 drafts. With findings: 1.\n")
    assert "broken.docx" in text.stderr
    assert check(None, "posts/broken.docx", "--no-model", name="posts/a.md").exit_code == 2


async def test_a_page_that_several_drafts_cite_is_fetched_once():
    asked = []

    async def page(request):
        asked.append(request.path)
        return web.Response(text=SOURCE)

    site = web.Application()
    site.router.add_get("/port.txt", page)
    async with serving(site) as url:
        right, wrong = (it.replace("port.md", f"{url}/port.txt") for it in (RIGHT, WRONG))
        await asyncio.to_thread(Path("b.md").write_text, wrong)
        options = "b.md", "--no-model", "--json"
        result = await asyncio.to_thread(
            check, right, *options, name="a.md", COPYDESK_PRIVATE_NETWORKS="127.0.0.1/32"
        )

    assert [it["file"] for it in json.loads(result.stdout)["findings"]] == ["b.md"]
    assert asked == ["/port.txt"]
