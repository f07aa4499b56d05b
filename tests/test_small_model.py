"""`copydesk write` on a real model. Opt in with `-m small_model`, as docs/models.md describes."""

import os
import subprocess
import sysconfig
from pathlib import Path

import pytest

from agents.messages import say
from bot.sandbox.search import SAMPLE_PAGES
from tests.agents.conversation import TOPIC

URL = os.environ.get("SMALL_MODEL_URL")
FAILURES = ("cut_off", "malformed", "blocked", "refused")
PATIENCE_SECONDS = 3600


@pytest.mark.small_model
@pytest.mark.timeout(PATIENCE_SECONDS + 60)
def test_a_small_model_ends_in_an_article_or_a_clear_failure(tmp_path):
    assert URL, "Set SMALL_MODEL_URL to the address of the model's server."
    settings = {
        "COPYDESK_MODEL": f"openai/{os.environ.get('SMALL_MODEL_NAME', 'small')}",
        "OPENAI_BASE_URL": URL,
        "COPYDESK_MODEL_SLOTS": "1",
        "COPYDESK_MODEL_MAX_TOKENS": "1000",
        "COPYDESK_MODEL_TIMEOUT": "600",
        "COLUMNS": "1000",
    }
    program = Path(sysconfig.get_path("scripts"), "copydesk")

    run = subprocess.run(
        [program, "write", TOPIC, "--source", SAMPLE_PAGES, "--yes", "--out", "piece.md"],
        env=os.environ | settings,
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
    )

    print(run.stdout, run.stderr)
    assert "Traceback" not in run.stderr
    if run.returncode == 0:
        assert (tmp_path / "piece.md").read_text().strip()
    else:
        assert run.returncode == 1
        assert any(say("en", f"failure.{reason}") in run.stdout for reason in FAILURES)
