import io
import random
import re
import zlib

import pytest
from pypdf import PdfReader, PdfWriter
from pypdf.generic import DecodedStreamObject, NameObject, read_object
from pypdfium2 import PdfDocument

from agents.sources.files.readers import LARGEST_FILE, UnreadableError
from agents.sources.files.reading import read_page
from tests.agents.sources.documents import pdf

FONTS = b"""<< /Font <<
/F << /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>
/H << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>
/J %s /V %s /X %s >> >>"""
WIDE_FONT = b"""<< /Type /Font /Subtype /Type0 /BaseFont /Mincho /Encoding /%s /DescendantFonts [
<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Mincho
/CIDSystemInfo << /Registry (Adobe) /Ordering (%s) /Supplement 2 >> >> ] >>"""
RESOURCES = FONTS % (
    WIDE_FONT % (b"UniJIS-UCS2-H", b"Japan1"),
    WIDE_FONT % (b"UniJIS-UCS2-V", b"Japan1"),
    WIDE_FONT % (b"Identity-H", b"Identity"),
)
LETTER = 6
"""The width of a letter in the usual size."""
SAID = "The master told the board that we have never had a busier"
REST = "summer than this one."


def at(x, y, text, size=10, font="F"):
    codes = text.encode("cp1252" if font in "FH" else "utf-16-be").hex()
    return f"BT /{font} {size} Tf {x} {y} Td <{codes}> Tj ET "


def down(x, y, *texts, size=10, font="F"):
    return "".join(at(x, y - 12 * n, text, size, font) for n, text in enumerate(texts))


def row(y, *cells, step=100):
    return "".join(at(50 + step * n, y, cell) for n, cell in enumerate(cells) if cell)


def image(x=0, y=0, width=600, height=800):
    return f"q {width} 0 0 {height} {x} {y} cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q "


def parsed(source):
    return read_object(io.BytesIO(source + b" "), None)


def document(*pages, fields=(), rotate=0):
    writer = PdfWriter()
    for drawing in pages:
        page, stream = writer.add_blank_page(600, 800).rotate(rotate), DecodedStreamObject()
        stream.set_data(drawing.encode())
        page[NameObject("/Resources")] = parsed(RESOURCES)
        page.replace_contents(stream)
    if fields:
        form = writer.root_object[NameObject("/AcroForm")] = parsed(b"<< /Fields [ ] >>")
        for n, field in enumerate(fields):
            widget = parsed(f"<< /Type /Annot /Subtype /Widget /T (f{n}) {field} >>".encode())
            form["/Fields"].append(writer.add_annotation(0, widget).indirect_reference)
    writer.add_metadata({"/Title": "untitled", "/CreationDate": "D:20200102000000Z"})
    writer.write(saved := io.BytesIO())
    return saved.getvalue()


def page_of(*pages, **options):
    return read_page("a.pdf", document(*pages, **options))


def text_of(*pages, **options):
    return page_of(*pages, **options).text


def omitted(page):
    return [(each.cause, each.which) for each in page.omissions]


@pytest.mark.parametrize(
    ("before", "mark", "rise", "size", "expected"),
    [
        ("420", "1", 4, 6, "420¹"),
        ("10", "-6", 3, 7, "10⁻⁶"),
        ("420", "1", 4, 10, "420¹"),
        ("21", "st", 3, 7, "21st"),
        ("420", "a", 3, 7, "420[^a]"),
        ("CO", "2", -2, 7, "CO₂"),
        ("CO", "2", -5, 8, "CO₂"),
    ],
)
def test_a_mark_is_no_digit_of_the_figure_before_it(before, mark, rise, size, expected):
    x = 50 + LETTER * len(before)
    rest = at(x + len(mark) * size * 0.6, 600, " in all.")
    start, shifted = at(50, 600, before), at(x, 600 + rise, mark, size)

    assert text_of(start + shifted + rest) == f"{expected} in all."
    assert rise < -4 or text_of(start + rest + shifted) == f"{expected} in all."


def test_a_digit_that_its_font_draws_raised_is_a_mark():
    writer = PdfWriter(clone_from=io.BytesIO(document(at(50, 600, "420¹ in all."))))
    letters = DecodedStreamObject()
    letters.set_data(b"1 beginbfchar <b9> <0031> endbfchar")
    writer.pages[0]["/Resources"]["/Font"]["/F"][NameObject("/ToUnicode")] = writer._add_object(
        letters
    )
    writer.write(saved := io.BytesIO())

    assert "4201" in PdfReader(saved).pages[0].extract_text()
    assert read_page("a.pdf", saved.getvalue()).text == "420¹ in all."


@pytest.mark.parametrize("number", ["7", "Page 1 of 2", "- 3 -", "iv", "1/1", "Trust | 4"])
def test_the_number_of_a_lone_page_is_dropped(number):
    assert text_of(at(50, 600, "Tides.") + at(280, 30, number)) == "Tides."


def test_a_sentence_runs_on_past_a_footnote_a_footer_and_a_header():
    def margins(n):
        return at(50, 770, "Harbour Trust 2026") + at(50, 30, f"Review, sheet {n + 40}")

    first = at(50, 130, "We saw 420") + at(110, 134, "1", 6) + at(50, 100, SAID)
    note = at(50, 70, "1 35 were ferries.", 8)

    page = page_of(margins(1) + first + note, margins(2) + at(50, 720, REST))

    assert page.text == f"We saw 420¹\n\n¹ 35 were ferries.\n\n{SAID} {REST}"
    assert page.page_starts == (0, page.text.index(REST))


def test_a_header_that_only_the_second_page_has_is_dropped():
    second = at(50, 775, "Annual report") + at(50, 740, REST)

    assert text_of(at(50, 740, SAID), second) == f"{SAID} {REST}"


def test_content_near_the_margin_stays():
    pages = [
        row(770, "Port", "Ships") + row(756, port, "7") + down(50, 42, "Total", total)
        for port, total in [("Aber", "420"), ("Brill", "815")]
    ]

    text = text_of(*pages)

    assert text.count("| Port | Ships |") == 2
    assert re.findall(r"\d+", text) == ["7", "420", "7", "815"]


def test_every_page_has_a_start():
    page = page_of("", at(50, 600, "Tides."), "", at(50, 500, "Ferries."), "")

    assert page.page_starts == (0, 0, 8, 8, len(page.text))


@pytest.mark.parametrize("seed", range(40))
def test_each_cell_keeps_its_row_and_column(seed):
    pick = random.Random(seed)
    width = pick.randint(2, 5)
    rows = [["Port", "Cranes", "Ships", "Tugs", "Ferries"][:width]]
    for port in ["Aber", "Brill Head", "Cove", "Dun"][: pick.randint(2, 4)]:
        figures = [pick.choice(["", "7", "12", "340", "1,900.5"]) for _ in range(width - 1)]
        figures[pick.randrange(width - 1)] = "48"
        rows.append([port, *figures])
    shares, step = [pick.choice([0, 0.5, 1]) for _ in range(width)], pick.choice([12, 16, 24])
    cells = [(r, c) for r in range(len(rows)) for c in range(width) if rows[r][c]]
    cells.sort(key=pick.choice([lambda it: it, lambda it: it[::-1]]))
    drawing = "".join(
        at(50 + 90 * c + shares[c] * (75 - LETTER * len(rows[r][c])), 600 - step * r, rows[r][c])
        for r, c in cells
    )

    assert text_of(drawing) == "\n".join(f"| {' | '.join(each)} |" for each in rows)


def test_cells_that_nearly_touch_are_two_figures_and_a_typed_space_is_not():
    tight = at(50, 600, "12", font="H") + at(64, 600, "340", font="H")

    assert text_of(tight + at(50, 500, "12 340", font="H")) == "12 | 340\n\n12 340"


def test_a_wrapped_cell_stays_in_its_row():
    aber = down(50, 580, "Aber and", "Isles") + down(150, 580, "Shut in", "May") + at(250, 580, "7")
    drawing = row(600, "Port", "Note", "Ships") + aber + row(550, "Cove", "Open", "9")

    assert text_of(drawing).splitlines()[1:] == [
        "| Aber and Isles | Shut in May | 7 |",
        "| Cove | Open | 9 |",
    ]


def test_a_table_keeps_its_columns_on_the_next_page():
    first = row(100, "Port", "Ships", "Tugs") + row(86, "Aber", "1", "2")

    text = text_of(first, row(720, "Brill", "", "5"))

    assert text.endswith("\n\n| Port | Ships | Tugs |\n| Brill |  | 5 |")


def test_a_list_with_hanging_numbers_is_no_table():
    items = at(50, 600, "1.") + down(80, 600, SAID, REST) + at(50, 576, "2.") + at(80, 576, "Go.")

    assert text_of(items) == f"1. {SAID} {REST}\n\n2. Go."


def test_justified_text_is_no_table():
    lines = ["the pilots met the ships", "and      boarded    them", "when     weather     let"]

    assert text_of(down(50, 600, *lines)) == " ".join(" ".join(lines).split())


@pytest.mark.parametrize("line_by_line", [False, True])
def test_two_columns_are_read_one_after_the_other(line_by_line):
    left = ["The harbour took in more ships", "than in any year since 1990 and", "the pilots were"]
    right = ["busy from the spring until the", "storms came and shut the outer", "berths."]
    drawing = down(50, 600, *left) + down(300, 600, *right)
    if line_by_line:
        pairs = enumerate(zip(left, right, strict=True))
        drawing = "".join(row(600 - 12 * n, *pair, step=250) for n, pair in pairs)

    assert text_of(drawing) == " ".join(left + right)


@pytest.mark.parametrize(
    ("end", "start", "expected"),
    [
        ("har-", "bour", "harbour"),
        ("well-", "known", "well-known"),
        ("1990-", "1995", "1990-1995"),
        ("Anglo-", "French", "Anglo-French"),
    ],
)
def test_only_the_typesetters_hyphen_is_dropped(end, start, expected):
    assert text_of(down(50, 600, f"{SAID} {end}", f"{start} day.")) == f"{SAID} {expected} day."


def test_a_ligature_is_spelled_out():
    assert text_of(at(50, 600, "®ve", font="H")) == "five"


def test_japanese_gains_no_spaces_across_or_down():
    lines = ["港湾局は昨年の入港数が過去最高", "に達したと発表した。"]
    vertical = at(500, 700, lines[0], font="V") + at(485, 700, lines[1], font="V")

    assert text_of(down(50, 600, *lines, font="J")) == "".join(lines)
    with PdfDocument(document(vertical)) as file:
        left, _, right, _ = next(file[0].get_objects()).get_bounds()
    if left == right:
        pytest.skip("Vertical text needs a Japanese font, such as fonts-ipafont-mincho.")
    assert text_of(vertical) == "".join(lines)


@pytest.mark.parametrize(
    ("matrix", "rotate"),
    [
        ("1 0 0 1 0 0", 90),
        ("0 1 -1 0 600 0", 90),
        ("0 -1 1 0 0 800", 0),
        ("-1 0 0 -1 600 800", 180),
    ],
)
def test_a_turned_page_is_read_upright(matrix, rotate):
    drawing = f"{matrix} cm " + row(400, "Port", "Ships") + row(386, "Aber", "12")

    assert text_of(drawing, rotate=rotate) == "| Port | Ships |\n| Aber | 12 |"


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ("/FT /Tx /V (4,200)", "Ships: 4,200"),
        ("/FT /Tx /V (4,200) /F 2", "Ships:"),
        ("/FT /Ch /Ff 131072 /V (2) /Opt [ [ (1) (Few) ] [ (2) (Many) ] ]", "Ships: Many"),
        ("/FT /Btn /V /Yes /AS /Yes /AP << /N << /Yes << >> >> >>", "Ships: ☒"),
        ("/FT /Btn /V /Off /AS /Off /AP << /N << /Yes << >> >> >>", "Ships: ☐"),
    ],
)
def test_a_filled_field_stands_beside_its_label(field, expected):
    fields = [f"/Rect [ 100 595 200 612 ] {field}"]

    assert text_of(at(50, 600, "Ships: ________"), fields=fields) == expected


@pytest.mark.parametrize(
    "unseen",
    [
        at(700, 600, "999"),
        f"q 3 Tr {at(80, 600, '999')} Q ",
        f"q 1 g {at(80, 600, '999')} Q ",
        at(80, 600, "999") + "80 603 m 98 603 l S ",
    ],
    ids=["off the page", "invisible", "white", "struck"],
)
def test_hidden_text_is_left_out(unseen):
    assert text_of(at(50, 600, "Fee:") + unseen + at(104, 600, "45")) == "Fee: 45"


def test_white_on_a_dark_ground_and_underlined_text_are_read():
    white = f"40 590 200 30 re f q 1 g {at(50, 600, 'Tides.')} Q "

    assert text_of(white + at(50, 500, "Fees.") + "50 498 m 80 498 l S") == "Tides.\n\nFees."


def test_scanned_pages_are_named_and_typed_pages_with_pictures_are_not():
    page = page_of(
        image(50, 650, 200, 120) + at(50, 600, "Tides."),
        image(),
        image() + at(280, 30, "3"),
        image() + f"3 Tr {at(50, 600, 'The ledger of calls was recognised.')}",
        image() + at(50, 500, "A slide on a photograph of the quay."),
        image(50, 100, 500, 550) + at(50, 680, "Appendix A"),
        "",
    )

    assert omitted(page) == [("scanned_pages", "2–3, 6")]
    assert "The ledger of calls was recognised." in page.text


def test_a_page_whose_font_names_no_letters_is_named():
    page = page_of(at(50, 600, "Tides."), at(50, 600, "7KH\x03KDUERXU\x03LV\x03EXV", font="X"))

    assert (page.text, omitted(page)) == ("Tides.", [("garbled_pages", "2")])


def twice_packed(content):
    return (
        b"%PDF-1.7\n1 0 obj << >> stream\n"
        + zlib.compress(zlib.compress(content, 1))
        + b"\nendstream"
    )


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: document(image() + at(280, 30, "1"), image() + at(280, 30, "2")), "scan"),
        (lambda: document(at(50, 600, "7KH\x03KDUERXU", font="X")), "garbled"),
        (lambda: document(""), "empty"),
        (lambda: twice_packed(b" " * (LARGEST_FILE + 1)), "too_large"),
    ],
)
def test_a_file_with_nothing_to_read_is_refused_with_its_cause(make, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_page("a.pdf", make())


def test_the_headline_is_the_title_and_a_dateline_is_the_date():
    top = at(50, 700, "Ferry report", 20) + at(50, 670, "Published 3 March 2026")

    page = page_of(top + at(50, 630, "Traffic", 14) + down(50, 600, SAID, REST))

    assert (page.source.title, page.source.date) == ("Ferry report", "2026-03-03")
    assert page.text.startswith("# Ferry report\n\nPublished 3 March 2026\n\n## Traffic\n\n")


def test_a_banner_a_subheading_and_the_day_of_saving_are_not_the_documents():
    pages = [
        at(50, 760, "Harbour Trust", 22) + at(50, 680, heading, 14) + down(50, 650, SAID, REST)
        for heading in ("Traffic", "Fees")
    ]

    page = page_of(*pages)

    assert (page.source.title, page.source.date) == ("a.pdf", "")


def test_a_file_with_only_an_owners_password_opens():
    content = pdf(b"BT /F 10 Tf 50 600 Td (Tides.) Tj ET", title="Annual report", password="")

    page = read_page("a.pdf", content)

    assert PdfReader(io.BytesIO(content)).is_encrypted
    assert (page.source.title, page.text) == ("Annual report", "Tides.")


@pytest.mark.parametrize("seed", range(20))
def test_no_scatter_of_words_loses_one_or_makes_a_figure(seed):
    pick = random.Random(seed)
    words = [
        "Tide",
        "ferries",
        "1.",
        "12",
        "340",
        "quay.",
        "(a)",
        "pilots met the ships in fog",
    ]
    slots = pick.sample([(x, y) for x in (50, 260, 330, 400) for y in range(200, 600, 12)], 60)
    placed = [(x, y, pick.choice(words[: 8 if x in (50, 400) else 7])) for x, y in slots]

    text = text_of("".join(at(*each, size=pick.choice([9, 10])) for each in placed))

    written = " ".join(word for *_, word in placed)
    assert sorted(re.findall(r"\w+", text)) == sorted(re.findall(r"\w+", written))
    assert "12 340" not in text


@pytest.mark.parametrize("totals", [("420", "421", "422"), ("£420", "£420", "£97")])
def test_a_total_at_the_foot_of_each_page_is_no_footer(totals):
    pages = [at(50, 600, "Tides.") + at(50, 50, f"Total due: {it}") for it in totals]

    assert tuple(re.findall(r"Total due: (\S+)", text_of(*pages))) == totals


def test_a_footer_that_states_an_amount_is_kept_once_without_its_page_number():
    def footer(n):
        return at(50, 30, "Survey of 1,204 pilots") + at(520, 30, n)

    text = text_of(at(50, 100, SAID) + footer("1"), at(50, 720, REST) + footer("2"))

    assert text == f"Survey of 1,204 pilots\n\n{SAID} {REST}"


def test_a_line_at_the_top_of_the_second_page_alone_is_no_header():
    second = at(50, 775, "Outlook for the quay") + at(50, 740, "Fees will fall.")

    assert "Outlook for the quay" in text_of(at(50, 700, "Tides."), second)


def test_widely_spaced_rows_at_the_margins_stay():
    def table(*rows):
        return "".join(row(770 - 30 * n, *it, step=300) for n, it in enumerate(rows))

    header, rows = ("Port", "Ships"), [("Aber", "48"), ("Cove", "3")]

    assert text_of(table(*rows)) == "| Aber | 48 |\n| Cove | 3 |"
    assert text_of(*[table(header, *rows)] * 2).count("| Port | Ships |") == 2


def test_two_spaces_after_a_sentence_make_no_table():
    lines = ["We met many ships.  The rest of them went back to", "the quay in March.  None sank."]

    assert text_of(down(50, 600, *lines)) == " ".join(" ".join(lines).split())


def test_a_tight_header_names_its_columns():
    header = at(50, 600, "Berth") + at(83, 600, "Ships") + at(116, 600, "Tugs")

    text = text_of(header + at(50, 586, "Dun") + at(83, 586, "12") + at(116, 586, "3"))

    assert text == "| Berth | Ships | Tugs |\n| Dun | 12 | 3 |"


def test_a_merged_name_in_a_ruled_table_stands_in_each_of_its_cells():
    across = [(40, 612), (40, 594), (140, 574), (40, 554)]
    rules = "".join(f"{x} {y} m 340 {y} l S " for x, y in across)
    rules += "".join(f"{x} 554 m {x} {594 if x == 240 else 612} l S " for x in (40, 140, 240, 340))
    cells = row(600, "Port", "2025") + row(580, "Aber", "1", "2") + row(560, "", "", "4")

    assert text_of(rules + cells) == "| Port | 2025 | 2025 |\n| Aber | 1 | 2 |\n| Aber |  | 4 |"


def test_a_table_with_its_own_header_takes_no_columns_from_the_last():
    first = row(100, "Port", "Ships", "Tugs") + row(86, "Aber", "1", "2")

    text = text_of(first, row(720, "Quay", "", "Cranes") + row(706, "East", "", "5"))

    assert text.endswith("\n\n| Quay | Cranes |\n| East | 5 |")


def test_a_sentence_between_two_tables_parts_them():
    first = row(600, "Port", "Ships") + row(586, "Aber", "1")
    second = row(550, "Quay", "Cranes") + row(536, "East", "5")

    assert "\n\nSee below.\n\n" in text_of(first + at(50, 568, "See below.") + second)


def test_text_drawn_twice_to_look_bold_is_read_once():
    assert text_of(at(50, 600, "420") + at(50.3, 600, "420")) == "420"
