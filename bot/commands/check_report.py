"""What `copydesk check` prints."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import typer

from agents.editorial.checks.text.excerpts import excerpt, shortened
from agents.editorial.model.audit import Audit
from agents.editorial.model.finding import NOT_BACKED
from agents.messages import DEFAULT_LANGUAGE, in_english
from agents.render.audits import vouch_lines
from bot.commands.printable import printable


def print_text(path: Path, result: Audit, *, named: bool) -> None:
    """`named` puts the draft's path before its score, for one of several."""
    score = result.score(DEFAULT_LANGUAGE)
    lines = [f"{path}: {score}" if named else score, *_lines(path, result)]
    typer.echo("\n".join(map(one_line, lines)) + "\n" * (named and len(lines) > 1))


def print_json(results: Mapping[Path, Audit], *, named: bool) -> None:
    report: dict[str, list[object]] = {"findings": [], "to_vouch": []}
    fields = {"rule", "line", "text", "message"}
    for path, result in results.items():
        file = {"file": str(path)} if named else {}
        report["findings"] += (file | it.model_dump(include=fields) for it in result.open_findings)
        report["to_vouch"] += (file | it.model_dump() for it in result.to_vouch)
    typer.echo(json.dumps(report))


def warn(*lines: str) -> None:
    for line in dict.fromkeys(lines):
        typer.echo(one_line(line), err=True)


def _lines(path: Path, result: Audit) -> Iterator[str]:
    for finding in result.open_findings:
        yield ""
        yield f"{path}:{finding.line}: {finding.rule}"
        yield from (f"  {line}" for line in (shortened(finding.text), finding.message) if line)
        if passage := finding.passage:
            yield "  " + in_english("command.passage", source=passage.place, text=excerpt(finding))
    if lines := vouch_lines(DEFAULT_LANGUAGE, result):
        yield from ("", in_english("vouch_list.title"), *(f"  {line}" for line in lines))


def is_against_a_source(result: Audit) -> bool:
    rules = NOT_BACKED if result.claims else ()
    return any(finding.passage or finding.rule in rules for finding in result.findings)


def one_line(line: str) -> str:
    return printable(re.sub(r"\s*\n\s*|\t", " ", line))
