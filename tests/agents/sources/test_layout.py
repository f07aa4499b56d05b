"""The rules that every rich kind of file is laid out by, tried through HTML in Markdown."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.sources.files.readers import UnreadableError
from agents.sources.files.reading import read_page


def text_of(html):
    return read_page("a.md", html.encode()).text


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("420<sup>1</sup> ships", "420¹ ships"),
        ("420<sup>1, 12</sup>", "420¹, ¹²"),
        ("420<sup><a href=#n>[37]</a></sup>", "420[37]"),
        ("420<a href=#fn3>3</a>", "420³"),
        ("420<span style='vertical-align: super'>3</span>", "420³"),
        ("420<span class=footnote-ref>3</span>", "420³"),
        ("See table <a href=#t3>3</a>", "See table 3"),
        ("Calls: <span>120</span><span class=n>340</span>", "Calls: 120; 340"),
        ("In 20<span lang=en>2</span><b>4</b>", "In 2024"),
        ("420<sup>m</sup>", "420[^m]"),
        ("10<sup>-6</sup> m<sup>2</sup> of CO<sub>2</sub>", "10⁻⁶ m² of CO₂"),
        ("the 21<sup>st</sup>, Tide<sup>®</sup>", "the 21st, Tide®"),
        ("2<sup>1</sup>/<sub>2</sub> miles", "2 1/2 miles"),
        ("<math><mn>2</mn><mfrac><mn>1</mn><mn>4</mn></mfrac></math> m", "2 1/4 m"),
        (
            "<math><semantics><msup><mn>10</mn><mn>6</mn></msup>"
            "<annotation>10^{6}</annotation></semantics></math>",
            "10⁶",
        ),
        ("<ruby>港<rp>(</rp><rt>みなと</rt><rp>)</rp></ruby>へ", "港へ"),
        ("On <time datetime=2021-03-05>5 March</time>.", "On 5 March."),
        ("Ships: <input value=40><input type=hidden value=7>", "Ships: 40"),
        ("Size: <select><option>12<option selected>340</select>", "Size: 340"),
        ("<input type=checkbox checked>Paid <input type=checkbox>Late", "☑ Paid ☐ Late"),
        ("12. Tides\n13. Fog", "12. Tides\n\n13. Fog"),
        ("<ol type=i start=3><li>Tides<li value=9>Fog</ol>", "iii. Tides\n\nix. Fog"),
    ],
)
def test_what_a_reader_sees_is_kept_and_never_runs_into_a_figure(html, text):
    assert text_of(html) == text


@pytest.mark.parametrize(
    "old",
    [
        "~~$90~~",
        "<del>$<b>90</b></del>",
        "<span hidden>$90</span>",
        "<span style='color:red; DISPLAY : none'>$90</span>",
        "<span style='text-decoration: underline line-through'>$90</span>",
        "<span class='price hidden'>$90</span>",
        "<template>$90</template>",
    ],
)
def test_hidden_and_struck_text_is_left_out(old):
    assert text_of(f"Now {old} <span class='hidden md:inline'>$60</span>.") == "Now $60."


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        (
            "<tr><th>Port<th colspan=2>Calls<tr><td rowspan=2>Aber<td>1<td>2<tr><td><td>4",
            ["| Port | Calls | Calls |", "| Aber | 1 | 2 |", "| Aber |  | 4 |"],
        ),
        ("<tr><th>Port<tr><td>Aber<td>12<br>340", ["| Port |  |", "| Aber | 12; 340 |"]),
        ("<tr><td>Aber<td class=line-through>90<td>60<td hidden>1", ["| Aber |  | 60 |"]),
        ("<thead><tr><th rowspan=2>A<th>B</thead><tr><td>1<td>2", ["| A | B |", "| 1 | 2 |"]),
        ("<tr><td>Plan<td><ul><li>180 nights<li>a|b</ul>", ["| Plan | 180 nights; a¦b |"]),
        (
            "<tr><td>Aber<td><table><tr><td>In<td>12<tr><td>Out<td>340</table><td>7",
            ["| Aber | In ¦ 12; Out ¦ 340 | 7 |"],
        ),
        (
            "<caption>Calls</caption><tfoot><tr><td>All<td>3</tfoot><tbody><tr><td>Aber<td>3",
            ["Calls", "", "| Aber | 3 |", "| All | 3 |"],
        ),
        ("<tr><td><h1>Tides</h1><p>They turn.<td>Menu", ["# Tides", "", "They turn.", "", "Menu"]),
    ],
)
def test_cells_keep_their_row_and_column(rows, lines):
    assert text_of(f"<table>{rows}</table>").split("\n") == lines


def test_each_part_of_a_long_table_has_the_header():
    rows = [f"| Port {n} | {n} |" for n in range(400)]

    parts = text_of("\n".join(["| Port | Ships |", "| - | - |", *rows])).split("\n\n")

    assert [part.split("\n")[0] for part in parts] == ["| Port | Ships |"] * 3
    assert [row for part in parts for row in part.split("\n")[1:]] == rows


def test_merged_cells_cannot_make_a_small_file_huge():
    with pytest.raises(UnreadableError, match="too_large"):
        text_of(f"<table><tr>{'<td colspan=1000 rowspan=0>x' * 3000}</table>")


def test_text_below_any_depth_is_kept():
    assert text_of("<div>" * 3000 + "12<div>340</div>7").split() == ["12", "340", "7"]


TAGS = ["table", "tr", "td colspan=2", "td rowspan=2", "th", "caption", "ol", "li", "pre", "aside"]
TAGS += ["blockquote", "h2", "p", "math", "mfrac", "dl", "tfoot", "div", "button"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["<", "</"]), st.sampled_from(TAGS)), min_size=1))
def test_no_arrangement_of_tags_loses_a_word(tags):
    html = "".join(f"{opening}{tag}> w{n}w " for n, (opening, tag) in enumerate(tags))

    assert set(re.findall(r"w(\d+)w", text_of(html))) == set(map(str, range(len(tags))))
