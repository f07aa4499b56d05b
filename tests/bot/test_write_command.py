import os

import pytest
from typer.testing import CliRunner

from agents.contract import Outcome, Reply
from agents.runtime.runner import FlowRunner
from agents.stages.intake.new_sources import MOST_AT_ONCE
from bot.cli import app
from bot.sandbox.search import SAMPLE_PAGES
from tests.agents.conversation import JAPANESE_TOPIC, TOPIC
from tests.agents.own_drafts import EDITED, ROUGH
from tests.agents.pictures import picture


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.environ", os.environ.copy())


def write(topic, *options, typed=None):
    command = ["write", topic, "--source", str(SAMPLE_PAGES), "--sandbox", *options]
    return CliRunner().invoke(app, command, input=typed, catch_exceptions=False)


@pytest.mark.parametrize("topic", [TOPIC, JAPANESE_TOPIC])
def test_yes_passes_both_gates_and_saves_a_cited_article(topic, tmp_path):
    result = write(topic, "--yes", "--out", "piece.md")

    article = (tmp_path / "piece.md").read_text()
    assert result.exit_code == 0
    assert f"# {topic}" in article
    assert article.count(".md") >= 2


def test_an_image_is_saved_beside_the_markdown(tmp_path):
    (tmp_path / "boat.png").write_bytes(picture())
    (tmp_path / "site").mkdir()

    write(TOPIC, "--source", "boat.png", "--yes", "--out", "site/piece.md")

    assert "](boat.png)" in (tmp_path / "site/piece.md").read_text()
    assert b"Secret Cove" not in (tmp_path / "site/boat.png").read_bytes()


def test_the_saved_file_can_go_without_citations(tmp_path):
    write(TOPIC, "--yes", "--out", "piece.md", "--citations", "none")

    text = (tmp_path / "piece.md").read_text()
    assert "draft: false" in text and "[^" not in text


def test_files_of_a_folder_that_were_not_read_are_named(tmp_path, caplog):
    (tmp_path / "more").mkdir()
    (tmp_path / "more/budget.numbers").write_text("x")
    (tmp_path / "more/report.docx").write_text("x")

    write(TOPIC, "--source", "more", typed="")

    assert "budget.numbers: I don't read that kind of file" in caplog.text
    assert "report.docx: it is damaged" in caplog.text


@pytest.mark.parametrize("library", ["", "library"])
def test_use_only_these_means_the_folder_that_was_named(library, tmp_path, monkeypatch):
    (tmp_path / "library").mkdir()
    (tmp_path / "library/bid.md").write_text(f"# {TOPIC}\n\nZanzibar harbours schedule pilots.")
    monkeypatch.setenv("COPYDESK_LIBRARY", library)

    result = write(f"{TOPIC} Use only these files.", typed="")

    assert "Looked in: what you gave me." in " ".join(result.output.split())
    assert "Zanzibar" not in result.output


def test_only_the_teams_library_is_kept_and_only_in_a_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("COPYDESK_LIBRARY", str(SAMPLE_PAGES))
    from_the_library = ["write", TOPIC, "--sandbox"]
    CliRunner().invoke(app, from_the_library, input="")
    assert list(tmp_path.iterdir()) == []

    (data := tmp_path / ".copydesk").mkdir()
    write(TOPIC, typed="")
    assert list(data.iterdir()) == []

    CliRunner().invoke(app, from_the_library, input="")
    assert list(data.rglob("index.sqlite"))


def test_the_gates_are_prompts(tmp_path):
    result = write(TOPIC, typed="approve\nshorter ending\nyes\n")

    assert "v2 approved by" in result.output
    assert [path.name for path in tmp_path.iterdir()] == [
        "how-do-small-harbours-schedule-pilots-v2.md"
    ]


def test_leaving_at_a_gate_signs_off_nothing_and_keeps_the_draft(tmp_path):
    result = write(TOPIC, "--out", "piece.md", typed="approve\n")

    assert result.exit_code == 1
    assert [path.name for path in tmp_path.iterdir()] == [
        "unsigned-how-do-small-harbours-schedule-pilots-v1.md"
    ]


def test_a_file_in_the_way_is_kept(tmp_path):
    (tmp_path / "piece.md").write_text("My own edits")

    write(TOPIC, "--yes", "--out", "piece.md")

    assert (tmp_path / "piece.md.bak").read_text() == "My own edits"


@pytest.mark.parametrize(
    ("environment", "message"),
    [
        ({}, "GOOGLE_API_KEY is not set"),
        ({"COPYDESK_SEARCH": "tavily"}, "TAVILY_API_KEY is not set"),
        ({"COPYDESK_SEARCH": "bing"}, "COPYDESK_SEARCH is wrong"),
        ({"COPYDESK_LIBRARY": "nowhere"}, "COPYDESK_LIBRARY is wrong"),
    ],
)
def test_a_bad_setting_is_named(environment, message):
    result = CliRunner(env=environment).invoke(app, ["write", TOPIC], catch_exceptions=False)

    assert result.exit_code == 2
    assert message in result.output


def test_an_unwritable_place_is_refused_before_any_work():
    result = write(TOPIC, "--yes", "--out", "missing/piece.md")

    assert result.exit_code == 2
    assert "Research" not in result.output


def test_the_sandbox_keeps_every_role_on_the_stand_in(tmp_path):
    os.environ.update(
        COPYDESK_MODEL="openai/small",
        COPYDESK_A2A_URL="http://127.0.0.1:1",
        COPYDESK_A2A_ROLES="writer,reviewer=http://127.0.0.1:1/legal",
    )

    result = write(TOPIC, "--yes")

    assert result.exit_code == 0
    assert "127.0.0.1:1/" not in result.output


@pytest.mark.parametrize(
    ("name", "start"), [("a.HTML", b"<!"), ("a.docx", b"PK"), ("a.json", b"{")]
)
def test_the_extension_picks_the_kind_of_file(name, start, tmp_path):
    write(TOPIC, "--yes", "--out", name)

    assert (tmp_path / name).read_bytes().startswith(start)


def test_an_unknown_extension_is_refused_before_any_work():
    result = write(TOPIC, "--yes", "--out", "piece.pdf")

    assert (result.exit_code, "Research" in result.output) == (2, False)


def notes(folder, count):
    """Options that give so many files, each of one name in a folder of its own."""
    options = []
    for number in range(count):
        path = folder / f"port-{number}" / "notes.md"
        path.parent.mkdir()
        path.write_text(f"Small harbours schedule pilots by the tide at berth {number + 100}.")
        options += ["--source", str(path)]
    return options


def write_from(*options):
    command = ["write", TOPIC, "--sandbox", "--yes", "--out", "piece.md", *options]
    return CliRunner().invoke(app, command, catch_exceptions=False)


def test_files_are_attached_once_each_even_if_they_share_a_name(tmp_path, requests):
    options = notes(tmp_path, 2)

    result = write_from(*options, *options[:2])

    assert [file.name for file in requests[0].attachments] == ["notes.md", "notes (2).md"]
    assert "berth 100" in result.output
    assert "berth 101" in result.output
    assert str(tmp_path) not in (tmp_path / "piece.md").read_text()


def test_more_files_than_a_message_takes_are_searched(tmp_path, requests):
    result = write_from(*notes(tmp_path, MOST_AT_ONCE + 1))

    assert (result.exit_code, requests[0].attachments) == (0, ())
    assert "berth" in (tmp_path / "piece.md").read_text()


@pytest.mark.parametrize("kind", ["notice", "failure"])
@pytest.mark.parametrize("turn", ["1", "2"])
def test_yes_gives_up_at_a_reply_with_nothing_to_approve(kind, turn, monkeypatch):
    take_turn = FlowRunner.take_turn

    async def stuck(runner, thread, request, controls):
        assert request.id <= turn
        if request.id == turn:
            return Outcome(effects=(Reply(kind=kind, language="en", body="For whom?"),))
        return await take_turn(runner, thread, request, controls)

    monkeypatch.setattr(FlowRunner, "take_turn", stuck)

    assert write(TOPIC, "--yes").exit_code == 1


def test_a_draft_is_taken_as_it_is_and_the_notes_are_applied_to_it(tmp_path):
    (tmp_path / "rough.md").write_text(ROUGH)

    result = write("copy-edit this", "--draft", "rough.md", "--yes", "--out", "piece.md")

    assert (result.exit_code, (tmp_path / "piece.md").read_text()) == (0, EDITED)


@pytest.mark.parametrize("notes", ["check this", "copy-edit this"])
def test_a_draft_that_needs_no_change_is_saved_too(tmp_path, notes):
    clean = "# Pilots\n\nThey board at dawn.\n"
    (tmp_path / "clean.md").write_text(clean)

    result = write(notes, "--draft", "clean.md", "--yes", "--out", "piece.md")

    assert (result.exit_code, (tmp_path / "piece.md").read_text()) == (0, clean)
