"""The targets as one SVG: a pair of bars for each, on a scale of its own."""

from html import escape

from benchmarks.speed.report import Row, figure

WIDTH, TOP, STEP = 960, 92, 46
BARS_LEFT, BARS_WIDTH = 340, 300
STYLE = """
text { font: 13px system-ui, sans-serif; fill: #1f2328 }
.title { font-size: 17px; font-weight: 600 } .small { font-size: 11.5px; fill: #59636e }
.end { text-anchor: end } .missed { fill: #b3261e }
.page { fill: #fff } .reference { fill: #9aa4af } .ours { fill: #0969da }
.limit { fill: #1f2328 } .rule { fill: #e6e9ed }
@media (prefers-color-scheme: dark) {
  text, .limit { fill: #f0f6fc } .small { fill: #a5aeb8 } .missed { fill: #ff8f87 }
  .page { fill: #0d1117 } .reference { fill: #656f7b } .ours { fill: #4493f8 }
  .rule { fill: #262c36 }
}
"""


def chart(rows: list[Row], caption: str) -> str:
    rows = [row for row in rows if row.limit]
    height = TOP + STEP * len(rows) + 10
    title = "Copydesk beside a stock ADK bot"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" role="img">',
        f"<title>{title}</title><style>{STYLE}</style>",
        _box("page", 0, 0, WIDTH, height),
        _text("title", 20, 32, title),
        _text("small", 20, 52, f"{caption} Shorter is better. Each row has its own scale."),
        _box("ours", BARS_LEFT, 70, 14, 11),
        _text("small", BARS_LEFT + 20, 80, "Copydesk"),
        _box("reference", BARS_LEFT + 100, 70, 14, 11),
        _text("small", BARS_LEFT + 120, 80, "Compared with"),
        _box("limit", BARS_LEFT + 232, 67, 2, 17),
        _text("small", BARS_LEFT + 240, 80, "Target"),
    ]
    for number, row in enumerate(rows):
        parts += _row(row, TOP + STEP * number)
    return "\n".join([*parts, "</svg>\n"])


def _row(row: Row, top: int) -> list[str]:
    scale = BARS_WIDTH / max(row.reference, row.ours, row.limit)
    figures = BARS_LEFT + BARS_WIDTH + 12
    return [
        _box("rule", 20, top, WIDTH - 40, 1),
        _text("", 20, top + 28, row.work),
        _box("reference", BARS_LEFT, top + 9, row.reference * scale, 12),
        _box("ours", BARS_LEFT, top + 25, row.ours * scale, 12),
        _box("limit", BARS_LEFT + row.limit * scale - 1, top + 22, 2, 18),
        _text("small", figures, top + 19, f"{figure(row.reference, row.unit)}, {row.against}"),
        _text("", figures, top + 36, figure(row.ours, row.unit)),
        _text("small end", WIDTH - 20, top + 19, f"target: {row.target}"),
        _text(f"end {row.verdict.lower()}", WIDTH - 20, top + 36, f"{row.ratio}, {row.verdict}"),
    ]


def _box(style: str, x: float, y: int, width: float, height: int) -> str:
    size = f'width="{max(width, 1):.1f}" height="{height}"'
    return f'<rect class="{style}" x="{x:.1f}" y="{y}" {size}/>'


def _text(style: str, x: int, y: int, words: str) -> str:
    return f'<text class="{style}" x="{x}" y="{y}">{escape(words)}</text>'
