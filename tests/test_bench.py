from random import Random
from statistics import mean
from xml.etree import ElementTree

import pytest

from benchmarks.speed import sides
from benchmarks.speed.chart import chart
from benchmarks.speed.report import Report, Row, percentile
from benchmarks.speed.threads import BaselineThread, as_read
from bot.sandbox.model import SIMULATED, Pace


@pytest.mark.parametrize(
    ("ours", "target", "expected"),
    [
        (6, {"faster": 2}, ("2.00x faster", "2x faster", "holds")),
        (8, {"faster": 2}, ("1.50x faster", "2x faster", "MISSED")),
        (15, {"faster": 1}, ("0.80x faster", "no slower", "MISSED")),
        (15, {"within": 1.5}, ("1.25x of it", "within 1.5x", "holds")),
        (15, {"within": 1.2}, ("1.25x of it", "within 1.2x", "MISSED")),
        (3, {}, ("4.00x faster", "", "")),
    ],
)
def test_a_row_says_whether_its_target_holds(ours, target, expected):
    row = Row("Work", "s", 12, ours, **target)

    assert (row.ratio, row.target, row.verdict) == expected


def test_percentiles_are_values_that_were_seen():
    assert [percentile(range(200, 0, -1), percent) for percent in (50, 99, 100)] == [100, 198, 200]


def test_a_shorter_article_fails_the_run_and_a_shorter_review_does_not():
    report = Report()

    report.compare_lengths(
        {"report": 5700, "article": 3000, "review": 2400},
        {"report": 5700, "article": 2999, "review": 500},
    )

    assert report.too_short == ["article"]
    assert "FAILED: our article is shorter" in str(report)


def test_markup_citations_and_sources_add_nothing_to_a_length():
    shown = "## Tides\n\n**High** water. [\\[1\\]](https://a.example/)\n\n## Sources\n\n1. Tables"

    assert as_read(shown) == "Tides\nHigh water."


def test_the_chart_draws_bars_in_proportion():
    drawn = ElementTree.fromstring(chart([Row("Fish & <chips>", "s", 12, 3, faster=2)], ""))

    widths = {box.get("class"): float(box.get("width")) for box in drawn.findall("{*}rect")}
    assert widths["reference"] == 4 * widths["ours"]


def test_an_uneven_pace_varies_from_call_to_call_and_is_no_slower_on_average():
    chance = Random(0)

    waits = [Pace(1, spread=0.5).for_one_call(chance).first_token for _ in range(5000)]

    assert min(waits) < 0.5 < 2 < max(waits)
    assert mean(waits) == pytest.approx(1, abs=0.03)
    assert SIMULATED.for_one_call(chance) == SIMULATED


async def test_the_baseline_takes_a_thread_to_a_reviewed_draft():
    async with sides.baseline(Pace()) as side:
        thread = BaselineThread(side)
        await thread.mention()
        await thread.approve()

    jobs = [call.job for call in side.model.calls]
    assert jobs == ["router", "topics", "report", "router", "writer", "reviewer"]
    assert await thread.lengths() == {
        "topic list": 1700,
        "report": 5700,
        "article": 3000,
        "review": 2400,
    }
    assert thread.posts()[1].text in side.model.calls_to("writer")[0].prompt
