import json
import shutil

import pytest
import yaml
from aiohttp import web
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.quality.__main__ import main
from benchmarks.quality.blinding import blinded
from benchmarks.quality.briefs import DEFAULT_BRIEFS, load_briefs
from bot.sandbox.model import Fault, StandInModel
from bot.sandbox.model.faults import ChatServer
from bot.sandbox.search import SAMPLE_PAGES
from bot.sandbox.serving import serving

REQUEST = "How do small harbours schedule pilots?"
NOTES = (
    "---\ntitle: Pilot notes\n---\n\n"
    "Small harbours schedule pilots by the tide. The harbour at Ness has 4 pilots on its roster.\n"
)
PASTED = "# Pilots\n\nPasted prose.[1]\n\n## Sources\n\n1. notes.md\n"
BRIEFS = {
    "attached": {"attach": ["notes.md"]},
    "shelved": {"library": "pages"},
    "searched": {"web": "pages"},
}
OTHER_STEPS = ("--step", "pasted", "points", "judge", "report")


class ScriptedModel:
    """Writes the pasted article, lists the points and judges, as a test tells it to."""

    def __init__(self):
        self.calls = []
        self.choices = {1: ("copydesk", "clear"), 2: ("copydesk", "slight")}
        self.points_made = {1: range(1, 11), 2: range(1, 11)}
        self.app = web.Application()
        self.app.router.add_post("/v1/chat/completions", self._chat)

    def asked(self, job):
        return [(prompt, given) for name, prompt, given in self.calls if name == job]

    async def _chat(self, request):
        prompt, question = (it["content"] for it in (await request.json())["messages"])
        job, given = prompt.split()[2], json.loads(question.partition("\n")[0])
        self.calls.append((job, prompt, given))
        message = {"role": "assistant", "content": json.dumps(self._answer(job, given))}
        choice = {"index": 0, "message": message, "finish_reason": "stop"}
        usage = {"prompt_tokens": 9_000, "completion_tokens": 1_000, "total_tokens": 10_000}
        return web.json_response({"model": "scripted", "choices": [choice], "usage": usage})

    def _answer(self, job, given):
        if job == "pasted":
            return {"markdown": PASTED}
        if job == "points":
            return {"points": [f"Fact {number}." for number in range(1, 11)]}
        order, ours, pasted = (1, *"ab") if "Pasted prose" in given["b"]["text"] else (2, *"ba")
        winner, margin = self.choices[order]
        return {
            ours: {"points_made": [*self.points_made[order]], "errors": [], "editing_minutes": 5},
            pasted: {"points_made": [1, 1, 2], "errors": ["No tide."], "editing_minutes": order},
            "preferred": {"copydesk": ours.upper(), "pasted": pasted.upper()}.get(winner, "tie"),
            "margin": margin,
            "why": f"The reason in order {order}.",
        }


class Bench:
    def __init__(self, folder, monkeypatch):
        self.data, self.out, self.briefs = folder / "data", folder / "out", folder / "briefs.yml"
        self.stand_in, self.scripted, self._patch = StandInModel(), ScriptedModel(), monkeypatch
        shutil.copytree(SAMPLE_PAGES, self.data / "pages")
        (self.data / "notes.md").write_text(NOTES)
        briefs = [{"name": name, "request": REQUEST, **paths} for name, paths in BRIEFS.items()]
        self.briefs.write_text(yaml.safe_dump(briefs))

    async def run(self, *options, model=None, only="attached"):
        async with serving((model or self.scripted).app) as url:
            self._patch.setenv("COPYDESK_MODEL", "openai/any")
            self._patch.setenv("OPENAI_BASE_URL", f"{url}/v1")
            folders = map(str, (self.data, self.out, "--briefs", self.briefs))
            return await main([*folders, "--only", only, *options])

    async def write(self, only="attached"):
        return await self.run("--step", "copydesk", model=self.stand_in, only=only)

    def store_article(self, markdown="# Tides\n\nOur prose.", tokens=1000):
        thread = {"score": "clean", "messages": 3, "thread_length": "90 words"}
        (self.out / "attached").mkdir(parents=True, exist_ok=True)
        article = {"markdown": markdown, "tokens": tokens, "model": "any", **thread}
        (self.out / "attached/copydesk.json").write_text(json.dumps(article))

    def read(self, name):
        return (self.out / name).read_text()


@pytest.fixture
def bench(tmp_path, monkeypatch):
    return Bench(tmp_path, monkeypatch)


@pytest.mark.parametrize(
    ("name", "source"),
    [("attached", "notes.md"), ("shelved", ".md"), ("searched", "https://pages.example/")],
)
async def test_a_brief_is_written_from_its_sources_and_judged_blind(bench, name, source):
    billed = []
    bench.stand_in.chat = ChatServer(reports=lambda usage: billed.append(usage) or usage)

    assert await bench.write(name) == 0
    assert await bench.run(*OTHER_STEPS, only=name) == 0

    assert source in bench.read(f"{name}/copydesk.md").partition("[^1]: ")[2]
    assert "Sign off v1?" in bench.read(f"{name}/thread.txt")
    assert bench.stand_in.calls_to("route")
    [(_, first), (_, second)] = bench.scripted.asked("compare")
    assert (first["a"], first["b"]) == (second["b"], second["a"])
    assert first["b"] == {"length": "3 words", "text": "# Pilots\n\nPasted prose."}
    assert first["a"]["text"].startswith("# ") and "[^" not in first["a"]["text"]
    tokens = sum(usage["total_tokens"] for usage in billed)
    row = f"| {name} | 10 / 2 | 0 / 1 | 5 / 1.5 | preferred | {tokens:,} / 10,000 | 80,000 |"
    assert row in bench.read("report.md")
    assert "The reason in order 2." in bench.read("report.md")


async def test_the_pasted_side_and_the_points_get_the_files_as_they_are_and_no_house_rules(bench):
    await bench.run("--step", "pasted", "points")

    files = [{"name": "notes.md", "text": NOTES}]
    [(prompt, pasted)], [(_, points)] = map(bench.scripted.asked, ("pasted", "points"))
    assert pasted == {"request": REQUEST, "files": files}
    assert points == {"request": REQUEST, "sources": files}
    assert len(prompt.partition("The schema:")[0].split()) < 30


async def test_the_developers_own_settings_do_not_reach_the_desk(bench, monkeypatch):
    monkeypatch.setenv("COPYDESK_THREAD_BUDGET", "1")
    monkeypatch.setenv("COPYDESK_WRITER_MODEL", "openai/another")

    assert await bench.write() == 0
    assert {call.model for call in bench.stand_in.calls} == {"any"}


async def test_the_reviewer_can_be_another_model_than_the_writer(bench, monkeypatch):
    monkeypatch.setenv("COPYDESK_REVIEWER_MODEL", "openai/another")

    assert await bench.write() == 0
    models = {call.job: call.model for call in bench.stand_in.calls}
    assert (models["write"], models["judge"]) == ("any", "another")


async def test_only_what_is_missing_or_out_of_date_is_done_again(bench):
    bench.store_article()
    await bench.run("--step", "pasted", "points", "judge", "--order", "2")
    assert await bench.run("--step", "report") == 1
    assert await bench.run() == 0
    assert [job for job, *_ in bench.scripted.calls] == ["pasted", "points", "compare", "compare"]

    bench.store_article("# Tides\n\nBetter prose.")

    assert await bench.run("--step", "report") == 1
    assert await bench.run() == 0
    assert len(bench.scripted.calls) == 6


async def test_a_desk_that_stops_fails_its_brief_and_the_report_says_why(bench):
    bench.stand_in.script("write", Fault(400), times=9)

    assert await bench.write() == 1
    assert await bench.run(*OTHER_STEPS) == 1
    assert "The desk stopped short of the review" in bench.read("report.md")
    assert "refused" in bench.read("attached/thread.txt")


async def test_an_attachment_that_the_desk_cannot_read_fails_its_brief(bench, capsys):
    (bench.data / "notes.md").write_text("")

    assert await bench.write() == 1
    assert "couldn't read" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [
        (("copydesk", "clear"), ("pasted", "slight"), "preferred"),
        (("copydesk", "slight"), ("pasted", "slight"), "tie"),
        (("tie", "slight"), ("pasted", "clear"), "loss"),
        (("pasted", "slight"), ("pasted", "slight"), "loss"),
        (("pasted", "slight"), ("pasted", "clear"), "clear loss"),
    ],
)
async def test_the_verdict_takes_both_orders_together(bench, first, second, verdict):
    bench.store_article()
    bench.scripted.choices = {1: first, 2: second}

    assert await bench.run() == (verdict != "preferred")
    assert f"| {verdict} |" in bench.read("report.md")
    assert ("| No clear loss | 1 | MISSED" in bench.read("report.md")) == (verdict == "clear loss")


@pytest.mark.parametrize(
    ("points", "tokens", "status"), [(9, 80_000, 0), (8, 80_000, 1), (10, 80_001, 1), (10, 0, 1)]
)
async def test_too_few_points_or_too_many_tokens_fail_the_run(bench, points, tokens, status):
    bench.store_article(tokens=tokens)
    bench.scripted.points_made[2] = range(1, points + 1)

    assert await bench.run() == status


async def test_an_unknown_brief_or_a_missing_file_is_named_before_any_call(bench, capsys):
    (bench.data / "notes.md").unlink()

    assert [await bench.run(only="other"), await bench.run()] == [2, 2]
    said = capsys.readouterr().err
    assert "no brief called other" in said and "notes.md is not a file" in said
    assert bench.scripted.calls == []


def test_the_default_briefs_load():
    assert len(load_briefs(DEFAULT_BRIEFS)) == 5


BLOCKS = [
    "Tides turn{} twice a day.{}",
    "潮は一日に二度変わる{}。{}",
    "- Read `tides[1]` first{}\n- Then `[^2]`{}",
    "> Wait for the flood.{}{}",
    "| Port | Pilots |\n| --- | --- |\n| Ness{} | 4{} |",
    "```python\nprint(tides[1], r'\\[^2]')\n\n\n\nwait()\n```",
]
MARKS = ["", "[^1]", "[^1][^a]", " [2]", " [1, 2]", "[?]", r" [\[1\]](https://a.example/x_(y))"]
OPENINGS = ["", "---\ntitle: Other\ndraft: true\n---\n\n", '+++\ntitle = "Other"\n+++\n']
ENDINGS = [
    "",
    "[^1]: [Tables](https://a.example/)\n[^a]: An aside.",
    "---\n\n## Sources\n\n1. Tables\n2. Rosters",
    "## 出典\n\n- 潮汐表",
    "*Sources: the tide tables.*",
    "*Version 2, approved by editor on 2030-01-02*",
]


@given(
    st.sampled_from(OPENINGS),
    st.lists(st.tuples(*map(st.sampled_from, (BLOCKS, MARKS, MARKS))), min_size=1, max_size=4),
    st.sampled_from(ENDINGS),
)
def test_an_article_is_the_same_to_the_judge_however_it_cites(opening, blocks, ending):
    cited = "\n\n".join(["# Tides", *(block.format(*marks) for block, *marks in blocks)])
    bare = "\n\n".join(["# Tides", *(block.format("", "") for block, *_ in blocks)])

    assert blinded(f"{opening}{cited}\n\n{ending}\n") == bare


def test_blinding_keeps_a_links_words_and_a_title_that_is_only_in_the_front_matter():
    article = '---\ntitle: "Tides"\n---\nSee [the `tide` table](https://a.example/), \\{ 5\\*2.'

    assert blinded(article) == "# Tides\n\nSee the `tide` table, { 5*2."
