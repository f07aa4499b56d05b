"""`make docs` writes the generated parts of the manual. `make lint` checks them, and the links."""

import json
import re
from pathlib import Path
from urllib.parse import quote

import typer
import yaml

from scripts import commands_reference, settings_reference
from scripts.links import broken_links

NOTICE = "Written by `make docs`. Change the code, not this file."


def generated(project: Path) -> dict[str, str]:
    return {
        "docs/settings.md": f"<!-- {NOTICE} -->\n{settings_reference.page()}",
        "docs/commands.md": f"<!-- {NOTICE} -->\n{commands_reference.page()}",
        "docs/slack-setup.md": _with_current_link(project),
        ".env.example": settings_reference.example(),
    }


def _with_current_link(project: Path) -> str:
    manifest = yaml.safe_load((project / "manifest.yml").read_text())
    encoded = quote(json.dumps(manifest, separators=(",", ":")), safe="")
    link = f"[create-app]: https://api.slack.com/apps?new_app=1&manifest_json={encoded}"
    page = (project / "docs/slack-setup.md").read_text()
    return re.sub(r"(?m)^\[create-app\]:.*\n?", "", page) + link + "\n"


def main(check: bool = False, project: Path = Path()) -> None:
    problems = []
    for name, text in generated(project).items():
        file = project / name
        if not check:
            file.write_text(text)
        elif not file.exists() or file.read_text() != text:
            problems.append(f"{name} is out of date. Run `make docs`.")
    if problems := problems + broken_links(project):
        raise SystemExit("\n".join(problems))


if __name__ == "__main__":
    typer.run(main)
