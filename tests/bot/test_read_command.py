import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(*arguments):
    return CliRunner().invoke(app, ["read", *arguments], catch_exceptions=False)


def test_json_gives_the_title_date_text_and_warnings():
    Path("2026-03-31-port.md").write_text("# Ships\n\nSome 420<sup>1</sup> called.")

    result = read("2026-03-31-port.md", "--json")

    assert json.loads(result.stdout) == {
        "title": "Ships",
        "date": "2026-03-31",
        "text": "# Ships\n\nSome 420¹ called.",
        "warnings": [],
    }


def test_a_source_cannot_drive_the_terminal():
    Path("a.txt").write_text("Fog. " * 30 + "Tides\x1b[2J turn.")

    assert read("a.txt").stdout == "Title: a.txt\nDate: –\n\n" + "Fog. " * 30 + "Tides[2J turn.\n"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("none.md", "no such file"),
        ("a.png", "that kind of file"),
        (".", "it is a folder"),
        ("http://127.0.0.1:9/a", "not on the public internet"),
    ],
)
def test_a_refusal_exits_2_with_its_cause(name, cause):
    Path("a.png").write_text("x")

    result = read(name, "--json")

    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
