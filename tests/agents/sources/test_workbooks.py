"""Excel workbooks."""

import io
import zipfile

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.sources.files.readers import UnreadableError
from agents.sources.files.reading import read_page


class Book(xlsxwriter.Workbook):
    def __init__(self, **options):
        super().__init__(io.BytesIO(), {"in_memory": True, **options})

    def sheet(self, *rows, name=None):
        sheet = self.add_worksheet(name)
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        return sheet

    def content(self):
        self.close()
        return self.filename.getvalue()

    def read(self):
        page = read_page("a.xlsx", self.content())
        return page.text.split("\n\n"), {it.cause: it.which for it in page.omissions}


def rewritten(content, old, new):
    """The workbook with its XML changed, as another program would have written it."""
    source, file = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(old, new))
    assert any(old in source.read(name) for name in source.namelist())
    return file.getvalue()


def shown(cells, **options):
    book = Book(**options)
    sheet = book.sheet(["Port", "Value", "Ships"], *[["Aber", 1, 1]] * 20)
    for row, (value, code) in enumerate(cells, 21):
        sheet.write_row(row, 0, ["Brae", "", 1])
        sheet.write(row, 1, value, book.add_format({"num_format": code}))
    return [
        line.partition("Value: ")[2].removesuffix("; Ships: 1.") for line in book.read()[0][20:]
    ]


def test_a_value_is_read_as_its_format_shows_it():
    accounts = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'
    scaled = '[>=1000000]0.0,,"M";[>=1000]0,"K";0'
    expected = {
        (4200.0, "General"): "4200",
        (0.1 + 0.2, "General"): "0.3",
        (123456789012, "General"): "123456789012",
        (0.00001, "General"): "0.00001",
        (0.125, "0.0%"): "12.5%",
        (0.125, 9): "13%",
        (12.5, '0.0"%"'): "12.5%",
        (2.675, "0.00"): "2.68",
        (-0.001, "0.0"): "0.0",
        (-1234.5, '"£"#,##0.00'): "-£1,234.50",
        (1234.5, "#,##0.00\\ [$€-407]"): "1,234.50 €",
        (-1234.5, accounts): "$(1,234.50)",
        (0, accounts): "$-",
        (-12, "0;[Red]0"): "-12",
        (12, '0.0# "m/s"'): "12.0 m/s",
        (12, 'General" days"'): "12 days",
        (4_200_400, "#,##0,"): "4,200",
        (4_200_400, scaled): "4.2M",
        (4_200, scaled): "4K",
        (7.5, "# ??/16"): "7 8/16",
        (12, "0.00 EUR"): "12.00 EUR",
        (42, "00000"): "00042",
        (600042, "000\\-0000"): "060-0042",
        (1_200_000, 11): "1.20E+06",
        (1.75, "# ?/?"): "1 3/4",
        (45323, 14): "2024-02-01",
        (45323, "ddd\\,\\ dd\\ mmm\\ yyyy"): "2024-02-01",
        (45323, 'yyyy"年"m"月"d"日"'): "2024-02-01",
        (45323, "[$-409]mmm\\-yy;@"): "February 2024",
        (45323.604166666664, "dd/mm/yyyy hh:mm"): "2024-02-01 14:30",
        (0.604166666664, "h:mm:ss AM/PM"): "14:30:00",
        (1.5208333333, "[h]:mm"): "36:30",
        (0.00096875, "mm:ss.0"): "1:23.7",
        (1e9, 14): "1000000000",
        ("007", "@"): "007",
        (True, "General"): "TRUE",
    }

    assert dict(zip(expected, shown(expected), strict=True)) == expected


def test_dates_may_count_from_1904():
    assert shown([(43861, 14)], date_1904=True) == ["2024-02-01"]


@settings(derandomize=True, max_examples=15, deadline=None)
@given(
    st.lists(st.text('0#?.,%;"\\_*[]<$/E+dmhs@ ', max_size=9), min_size=10), st.floats(-1e9, 1e9)
)
def test_no_format_stops_the_reading(codes, number):
    assert shown([*((number, code) for code in codes), (7, "0")])[-1] == "7"


def test_each_visible_sheet_is_read_under_its_name_and_a_hidden_one_is_named():
    book = Book()
    book.sheet(["Port", "Ships"], ["Aber", 12])
    book.sheet(["Port", "Fee"], ["Aber", 14], name="Fees")
    book.sheet(["Port", "Fee"], ["Aber", 99], name="Old").hide()
    book.sheet(["Ask Ann."])

    assert book.read() == (
        ["Port: Aber; Ships: 12.", "## Fees", "Port: Aber; Fee: 14.", "## Sheet", "Ask Ann."],
        {"hidden_sheets": "Old"},
    )


def test_merged_cells_fill_their_rows_and_columns_but_a_title_is_said_once():
    book = Book()
    sheet = book.sheet([], [], ["", "In", "Out"], ["", 1, 2], ["", 3, 4])
    for cells, text in {
        "A1:C1": "Harbour",
        "A2:A3": "Port",
        "B2:C2": "Calls",
        "A4:A5": "Aber",
    }.items():
        sheet.merge_range(cells, text)

    page = read_page("a.xlsx", book.content())

    assert page.source.title == "Harbour"
    assert page.text.split("\n\n") == [
        "Harbour",
        "Port: Aber; Calls In: 1; Calls Out: 2.",
        "Port: Aber; Calls In: 3; Calls Out: 4.",
    ]


def test_a_raised_mark_stays_apart_from_its_figure():
    book = Book()
    sheet = book.sheet(["Port", "Ships"], ["Aber"])
    sheet.write_rich_string("B2", "420", book.add_format({"font_script": 1}), "1")

    assert book.read() == (["Port: Aber; Ships: 420¹."], {})


@pytest.mark.parametrize(
    "hide",
    [
        lambda sheet, style: (sheet.write_row("A3", ["Brae", 99]), sheet.set_row(2, 0)),
        lambda sheet, style: (
            sheet.write_column("C1", ["Old", 99]),
            sheet.set_column("C:XFD", options={"hidden": True}),
        ),
        lambda sheet, style: sheet.write("C2", 99, style({"font_strikeout": True})),
        lambda sheet, style: sheet.write("C2", 99, style({"num_format": ";;;"})),
        lambda sheet, style: sheet.write("C2", "old", style({"num_format": ";;;"})),
        lambda sheet, style: sheet.write_rich_string(
            "B2", style({"font_strikeout": True}), "99", "12"
        ),
    ],
)
def test_what_is_hidden_or_struck_is_left_out_and_named(hide):
    book = Book()
    hide(book.sheet(["Port", "Ships"], ["Aber", 12], name="Calls"), book.add_format)

    assert book.read() == (["## Calls", "Port: Aber; Ships: 12."], {"hidden_cells": "Calls"})


@pytest.mark.parametrize("result", [0, ""])
def test_a_formula_gives_its_saved_result_or_is_named(result):
    book = Book()
    sheet = book.sheet(["Port", "In", "Out", "Rate"], ["Aber"])
    for column, saved in enumerate([12, result, "#DIV/0!"], 1):
        sheet.write_formula(1, column, "=Z9", None, saved)

    lines, omitted = book.read()

    assert (lines[-1], omitted) == ("Port: Aber; In: 12; Rate: #DIV/0!.", {"formulas": "Sheet1"})


def test_an_array_formula_with_no_result_leaves_no_zeros():
    book = Book()
    sheet = book.sheet(["Port", "In", "Out"], ["Aber", 12], ["Brae", 40], ["Corra", 7, 0])
    sheet.write_array_formula("C2:C3", "{=B2:B3*2}")

    assert book.read() == (
        ["Port: Aber; In: 12.", "Port: Brae; In: 40.", "Port: Corra; In: 7; Out: 0."],
        {"formulas": "Sheet1"},
    )


def test_a_chart_is_named():
    book = Book()
    chart = book.add_chart({"type": "bar"})
    chart.add_series({"values": "=Sheet1!B2:B2"})
    book.sheet(["Port", "Ships"], ["Aber", 12]).insert_chart("D1", chart)

    assert book.read()[1] == {"objects": "1"}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b' r="B2"', b""),
        (b'<c r="A2" t="s"><v>2</v>', b'<c r="A2" t="inlineStr"><is><t>Aber_x000D_</t></is>'),
        (b"<t>Aber</t>", "<t>Aber</t><rPh><t>アバー</t></rPh>".encode()),
        (b'Target="worksheets', b'Target="/xl/worksheets'),
        (b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"),
    ],
)
def test_the_xml_of_other_programs_is_read_alike(old, new):
    book = Book()
    book.sheet(["Port", "Ships"], ["Aber", 12])

    assert read_page("a.xlsx", rewritten(book.content(), old, new)).text == "Port: Aber; Ships: 12."


def test_a_stray_cell_in_the_far_corner_costs_nothing():
    book = Book()
    book.sheet(["Port", "Ships"], ["Aber", 12]).write("XFD1048576", "stray")

    assert book.read()[0] == ["Port: Aber; Ships: 12.", "stray"]


def test_a_zip_bomb_and_a_locked_workbook_are_refused():
    book = Book()
    book.sheet(["Port"])
    bomb = rewritten(book.content(), b"</sheetData>", b" " * 35_000_000 + b"</sheetData>")
    locked = b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le")

    for content, cause in ((bomb, "too_large"), (locked, "encrypted")):
        with pytest.raises(UnreadableError, match=cause):
            read_page("a.xlsx", content)
