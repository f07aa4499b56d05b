import json
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
import yaml
from markdown_it import MarkdownIt

from agents.settings import FlowSettings
from bot.settings import BotSettings, StoreSettings
from scripts import docs, settings_reference
from scripts.links import broken_links

PROJECT = Path(__file__).parents[2]


@pytest.fixture
def project(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/slack-setup.md").write_text("[Create the app][create-app]\n\n")
    shutil.copy(PROJECT / "manifest.yml", tmp_path)
    docs.main(project=tmp_path)
    return tmp_path


def test_the_link_carries_the_whole_manifest(project):
    page = MarkdownIt().parse((project / "docs/slack-setup.md").read_text())
    query = parse_qs(urlsplit(page[1].children[0].attrs["href"]).query)

    assert query["new_app"] == ["1"]
    manifest = yaml.safe_load((project / "manifest.yml").read_text())
    assert json.loads(query["manifest_json"][0]) == manifest


def test_a_changed_manifest_fails_the_check_until_the_page_is_written_again(project):
    manifest = project / "manifest.yml"
    manifest.write_text(manifest.read_text().replace("users:read", "users:write"))

    with pytest.raises(SystemExit, match=r"^docs/slack-setup.md is out of date. Run `make docs`.$"):
        docs.main(check=True, project=project)
    docs.main(project=project)
    docs.main(check=True, project=project)


@pytest.mark.parametrize("listed", ["", "  - PORT\n  - PORT\n", "  - PORT\n  - PORTS\n"])
def test_a_setting_that_is_missing_doubled_or_unknown_is_named(tmp_path, monkeypatch, listed):
    groups = tmp_path / "settings.yml"
    groups.write_text(settings_reference.GROUPS.read_text().replace("  - PORT\n", listed))
    monkeypatch.setattr(settings_reference, "GROUPS", groups)

    with pytest.raises(SystemExit, match=r"once: PORTS?$"):
        settings_reference.page()


def test_every_line_of_the_example_can_be_loaded_and_gives_the_default(project, monkeypatch):
    needed = {"slack_bot_token": "xoxb-1", "slack_app_token": "xapp-1"}
    defaults = BotSettings.load(**needed), FlowSettings.load()
    (project / ".env").write_text(re.sub(r"(?m)^#(?=\w)", "", settings_reference.example()))

    shell = ["/bin/sh", "-ec", f"{settings_reference.LOADING}; /usr/bin/env"]
    loaded = subprocess.check_output(shell, cwd=project, env={}, text=True)
    for line in loaded.splitlines():
        monkeypatch.setenv(*line.split("=", 1))

    assert "PORT=3000" in loaded
    assert BotSettings.load(**needed) == defaults[0]
    assert FlowSettings.load(copydesk_router_model=None) == defaults[1]
    assert FlowSettings.load().model_for("router") == defaults[1].model_for("router")


def test_a_dot_env_file_is_not_read_unasked(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("REDIS_URL=unix:///production.sock\n")
    monkeypatch.chdir(tmp_path)

    assert StoreSettings.load().redis_url is None


def test_only_links_to_missing_files_and_headings_are_reported(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/a b.md").write_text("# The `Home` tab!\n## 設定\n[up](../README.md)")
    (tmp_path / "README.md").write_text(
        "[a](docs/a%20b.md#the-home-tab) [b](<docs/a b.md#設定>) [c](https://example.com/x) "
        '`[d](code.md)` [e](gone.md) [f](#nowhere) <img src="gone.png">'
    )

    assert broken_links(tmp_path) == [
        f"README.md links to {target}, which does not exist."
        for target in ("gone.md", "#nowhere", "gone.png")
    ]
