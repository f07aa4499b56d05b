"""CSV files, and the rules on headers that workbooks share."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.editorial.figures.scanning import figures_in
from agents.editorial.figures.stated import StatedFigures
from agents.sources.files.readers import UnreadableError
from agents.sources.files.reading import read_page

ABER, BRAE = "Port: Aber; Ships: 1200; Fee: 14.", "Port: Brae; Ships: 40; Fee: 9."
PORTS = "Port,Ships,Fee\nAber,1200,14\nBrae,40,9\n"


def lines(table):
    return [line for line in read_page("a.csv", table.encode()).text.splitlines() if line]


def backs(table, claim):
    return StatedFigures("\n".join(lines(table))).bears_out(*figures_in(claim))


@pytest.mark.parametrize(
    "table",
    [
        PORTS,
        PORTS.replace(",", ";").replace("\n", "\r\n"),
        PORTS.replace(",", "\t"),
        PORTS.replace(",", ", "),
        "sep=|\n" + PORTS.replace(",", "|"),
        PORTS.replace("\n", "\r\r\n"),
        PORTS.replace("\n", ",\n"),
        PORTS.replace(",", ",,"),
        "Port,Ships,Fee\nAber,1200,14,\nBrae,40,9,",
        "\n,,,\n,Port,Ships,Fee\n\n,Aber,1200,14\n,,,\n,Brae,40,9",
        "Port,Ships,Fee\nAber,1200,14\nPort,Ships,Fee\nBrae,40,9",
        '"Port","Ships","Fee"\n"Aber" ,="1200","14"\n"Brae",40,9',
    ],
)
def test_each_row_names_its_columns_however_the_file_was_saved(table):
    assert lines(table) == [ABER, BRAE]


def test_titles_notes_and_totals_are_kept_and_name_no_column():
    above = '"Calls, by port",,\nExported,2024-05-01,\nAuthor,Ann,\n'
    table = f"{above}{PORTS}\nTotal,1240,23\n\nSource: the harbour office,,\nRows,2,"

    assert read_page("a.csv", table.encode()).source.title == "Calls, by port"
    assert lines(table) == [
        *("Calls, by port", "Exported; 2024-05-01", "Author; Ann", ABER, BRAE),
        *("Port: Total; Ships: 1240; Fee: 23.", "Source: the harbour office", "| Rows | 2 |"),
    ]


@pytest.mark.parametrize(
    ("table", "last"),
    [
        ("Name,Role\nAnn,Pilot\nBob,Master", "Name: Bob; Role: Master."),
        ("Port,2022,2023\nAber,12,14", "Port: Aber; 2022: 12; 2023: 14."),
        (",Ships\nAber,12\nBrae,14", "Brae; Ships: 14."),
        ("Fee,Note\n12,old\n14,", "Fee: 14."),
        ("Port,Ships,Fee\n,-,£\nAber,1,2", "Port: Aber; Ships: 1; Fee £: 2."),
        ("Ships\n12\n14", "Ships: 14."),
        ("Author,Ann\n\nPort,Ships\nAber,12", "Port: Aber; Ships: 12."),
        ("Harbour,,May 2024\nPort,In,Out\nAber,1,2", "Port: Aber; In: 1; Out: 2."),
        ("Port,In,Out\nAber,closed,closed\nBrae,1,2", "Port: Brae; In: 1; Out: 2."),
        ("Port,In,Out\nWales,,\nAber,1,2\nFife,,\nBrae,,4", "Port: Brae; Out: 4."),
        ("Port,Cargo,Share\n,(t),%\nAber,1,2", "Port: Aber; Cargo (t): 1; Share %: 2."),
        ("Port,Calls,\n,In,Out\nAber,1,2", "Port: Aber; Calls In: 1; Calls Out: 2."),
        (
            ",2023,,2024,,\nPort,In,Out,In,Out,All\nAber,1,2,3,4,10",
            "Port: Aber; 2023 In: 1; 2023 Out: 2; 2024 In: 3; 2024 Out: 4; All: 10.",
        ),
        (f"{PORTS}\nTown,People,Area\nCorra,7,8", "Town: Corra; People: 7; Area: 8."),
        (f"{PORTS}Year,Pilots\n2020,7", "Year: 2020; Pilots: 7."),
        (f"{PORTS}\nStaff\nName,Role,Home\nAnn,Pilot,Aber", "Name: Ann; Role: Pilot; Home: Aber."),
        ("Plan,Fee,Seats\nBase,Free,Any\nPro,$12,5\nTeam,$30,9", "Plan: Team; Fee: $30; Seats: 9."),
        (f"{PORTS}Corra,closed,flooded\nDun,5,6", "Port: Dun; Ships: 5; Fee: 6."),
        (f"{PORTS}Corra,No,No\nDun,5,6", "Port: Dun; Ships: 5; Fee: 6."),
        ("Port,Fee\nAber,14\nBrae,9,from May", "Port: Brae; Fee: 9; from May."),
        ("Port,Fee,\nAber,14,3\nBrae,9,4", "Port: Brae; Fee: 9; 4."),
    ],
)
def test_a_value_stands_under_its_own_name(table, last):
    assert lines(table)[-1] == last


@pytest.mark.parametrize(
    "table",
    [
        "Aber,1200,14\nBrae,,9",
        "Aber,2019,Wales\nBrae,2021,Fife",
        "Aber,n/a\nBrae,12",
        "A7,Aber\nB12,Brae",
        "Ann,Pilot\nBob,Master\nCy,Pilot",
        "Aber,Wales\nAber,Wales",
        "Source,Office\nPort,Ships\nAber,12",
    ],
)
def test_a_table_with_no_clear_header_keeps_each_cell_in_its_place(table):
    assert lines(table) == [f"| {row.replace(',', ' | ')} |" for row in table.split("\n")]


def test_a_long_table_with_no_header_repeats_no_row():
    assert lines("Aber,Wales\n" + "Brae,Wales\n" * 400).count("| Aber | Wales |") == 1


def test_a_header_that_may_lack_either_end_names_nothing_and_identical_rows_are_kept():
    assert lines("Ships,Fee\nAber,12,14\nAber,12,14") == ["Ships; Fee", *["| Aber | 12 | 14 |"] * 2]


@pytest.mark.parametrize(
    "rest", ["Corra,1,200,14", "Corra, North,7,8", "7,8", "Town,People,Area\nCorra,7,8"]
)
def test_a_row_that_may_have_moved_gets_no_names(rest):
    first, second, *others = lines(PORTS + rest)

    assert (first, second) == (ABER, BRAE)
    assert others and ":" not in "".join(others)


@pytest.mark.parametrize(
    "rest",
    ["Help,Email,Phone\nSince,2019,2021", "\nFund,1Y,3Y\nAlpha,2,4", "\n年齢,10代,20代\n東,2,4"],
)
def test_rows_under_what_may_be_another_header_get_no_names(rest):
    assert lines(PORTS + rest)[2:] == [f"| {it.replace(',', ' | ')} |" for it in rest.split()]


def test_a_name_with_nothing_under_it_is_kept():
    assert "Fees rose by 4%" in lines("Port,Ships,Fees rose by 4%\nAber,12,")


@pytest.mark.parametrize(
    "rest",
    [
        '"Corra,7,8\nDun,5,6',
        '"Corra,7,8',
        '"Corra,7,8\n"Dun",5,6',
        '"Corra,7,"8"',
        'Corra,",8\nDun,",6',
    ],
)
def test_an_open_quotation_mark_is_refused(rest):
    with pytest.raises(UnreadableError, match="open_quote"):
        lines(PORTS + rest)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ('"North\nquay, east"', "North quay, east"),
        ('5" pipe', '5" pipe'),
        ('"The ""Gut"", east"', 'The "Gut", east'),
        (r'"The \"Gut\", east"', 'The "Gut", east'),
        ('"Big" quay', "Big quay"),
    ],
)
def test_quotation_marks_that_move_no_cell_are_read(written, read):
    assert lines(f"{PORTS}{written},7,8")[-1] == f"Port: {read}; Ships: 7; Fee: 8."


@pytest.mark.parametrize(
    ("cells", "right", "wrong"),
    [
        (["1.234,5"], "1,234.5", "1.234"),
        (["1234,5"], "1,234.5", "1,234"),
        (["1,234", "0,5"], "1.234", "1,234"),
        (["1.234", "12,5"], "1,234", "1.23"),
        (["1 234,50 €"], "€1,234.50", "€234"),
        (["1,234", "0.5"], "1,234", "1.23"),
    ],
)
def test_a_decimal_comma_backs_the_number_that_it_means(cells, right, wrong):
    table = "Calls, by port\nPort;Fee\n" + "\n".join(f"Aber;{cell}" for cell in cells)

    assert backs(table, right)
    assert not backs(table, wrong)


@pytest.mark.parametrize("cell", ["01/02/2024", "01.02.2024", "10.100.200.123", "1.20E+06", "007"])
def test_other_values_stay_as_written(cell):
    assert lines(f"Port;Fee;Code\nAber;0,5;{cell}") == [f"Port: Aber; Fee: 0.5; Code: {cell}."]


def test_between_commas_only_a_whole_column_shows_a_decimal_comma():
    listed = 'Port,Ships,Berths\nAber,"1,234","1,2"\nBrae,"2,500",3'
    decimal = 'Port,Ships,Fee\nAber,1.234,"1,2"\nBrae,40,"3,25"'

    assert lines(listed)[0] == "Port: Aber; Ships: 1,234; Berths: 1,2."
    assert lines(decimal)[0] == "Port: Aber; Ships: 1,234; Fee: 1.2."


def test_a_single_column_is_not_cut_at_its_decimal_commas():
    assert lines("Fee\n1,5\n2,25") == ["Fee: 1.5.", "Fee: 2.25."]


@pytest.mark.parametrize(
    "table", ["12,500\n3,4", f"Berths,12,500\n\n{PORTS}", f'{PORTS}Corra,"12\n500",3']
)
def test_neighbours_never_join_into_one_number(table):
    assert backs(table, "500")
    assert not backs(table, "12,500")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.lists(st.sampled_from(["", "x", "#"]), max_size=4), min_size=1, max_size=7))
def test_no_cell_is_lost_whatever_the_shape(shape):
    forms = {"": "", "x": "w{}{}w", "#": "7{}{}7.5"}
    rows = [[forms[it].format(y, x) for x, it in enumerate(row)] for y, row in enumerate(shape)]
    csv.writer(file := io.StringIO()).writerows([*rows, ["end"]])

    text = "\n".join(lines(file.getvalue()))

    assert [cell for row in rows for cell in row if cell not in text] == []


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(',;\t"\n x1'))
def test_a_ragged_table_keeps_its_last_cell_or_is_refused_for_its_quotes(rest):
    try:
        assert "end" in "".join(lines(f"Port,Ships\n{rest}end"))
    except UnreadableError as error:
        assert (error.cause, '"' in rest) == ("open_quote", True)


def test_a_note_on_the_export_is_no_title():
    page = read_page("a.csv", b"# Exported: 2025-12-08\nPort,Ships\nAber,12\nBrae,40")

    assert page.source.title == "a.csv"
