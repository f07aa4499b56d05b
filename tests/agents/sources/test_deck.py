import io
import random
from datetime import date

import pytest
from lxml import etree
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches

from agents.sources.files.readers import UnreadableError
from agents.sources.files.readers.ooxml.elements import NAMESPACES
from agents.sources.files.reading import read_page

DECLARED = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
TITLE, BULLETS, BLANK = 0, 1, 6
PIXEL = b"GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"


@pytest.fixture
def deck():
    return Presentation()


def slide(deck, layout=BLANK, *texts):
    added = deck.slides.add_slide(deck.slide_layouts[layout])
    for placeholder, text in zip(added.placeholders, texts, strict=False):
        placeholder.text = text
    return added


def place(*inches):
    return map(Inches, inches)


def box(on, text, left=1, top=1, width=2, height=0.5):
    added = on.shapes.add_textbox(*place(left, top, width, height))
    added.text = text
    return added


def xml(inside):
    return list(etree.fromstring(f"<a {DECLARED}>{inside}</a>"))


def run(text, look=""):
    return f"<a:r><a:rPr {look}/><a:t>{text}</a:t></a:r>"


def write(shape, *paragraphs):
    shape.element.txBody.extend(xml("".join(f"<a:p>{it}</a:p>" for it in paragraphs)))


def read(deck):
    deck.save(saved := io.BytesIO())
    return read_page("a.pptx", saved.getvalue())


def omitted(page):
    return {it.cause: it.which for it in page.omissions}


def test_slides_come_in_order_and_what_is_left_out_is_named(deck):
    slide(deck, TITLE, "Port review", "Spring")
    slide(deck, BULLETS, "Secret", "£18").element.set("show", "0")
    slide(deck).shapes.add_picture(io.BytesIO(PIXEL), *place(0, 0, 9, 7))
    last = slide(deck, BULLETS, "Calls", "420 ships\n48 tugs")
    last.notes_slide.notes_text_frame.text = "Pause here."
    for side in (1, 4):
        last.shapes.add_picture(io.BytesIO(PIXEL), *place(0, 0, side, side))

    page = read(deck)

    calls = "## Calls\n\n- 420 ships\n\n- 48 tugs\n\nSpeaker notes: Pause here."
    assert (page.source.title, page.text) == ("Port review", f"# Port review\n\nSpring\n\n{calls}")
    assert page.page_starts == (0, *[page.text.index(calls)] * 3)
    assert omitted(page) == {"hidden_slides": "2", "picture_slides": "3", "objects": "1"}


@pytest.mark.parametrize(
    ("stated", "title"), [("Fees", "Fees"), ("PowerPoint Presentation", "a.pptx")]
)
def test_without_a_title_slide_only_a_real_property_is_the_title(deck, stated, title):
    slide(deck, BULLETS, "Agenda")
    deck.core_properties.title = stated

    assert read(deck).source.title == title


def test_a_deck_of_pictures_is_a_scan(deck):
    slide(deck).shapes.add_picture(io.BytesIO(PIXEL), *place(0, 0, 9, 7))

    with pytest.raises(UnreadableError, match="scan"):
        read(deck)


@pytest.mark.parametrize("seed", range(4))
def test_a_figure_stays_with_its_label_in_any_order_of_drawing(deck, seed):
    on = slide(deck)
    boxes = [("Totals", 0, 0, 9)]
    for n in range(6):
        left, top = n % 3 * 3, 2 + n // 3 * 2.5
        boxes += [(f"{n}00", left, top), (f"label{n}", left, top + 0.45)]
    for each in random.Random(seed).sample(boxes, len(boxes)):
        box(on, *each)

    assert read(deck).text.split() == [text for text, *_ in boxes]


def test_what_the_audience_cannot_see_and_the_margins_are_dropped(deck):
    on = slide(deck)
    box(on, "Off 11", left=-3)
    box(on, "Hidden 12").element.xpath(".//p:cNvPr")[0].set("hidden", "1")
    for kind in ("sldNum", "dt", "ftr"):
        box(on, "13").element.xpath(".//p:nvPr")[0].extend(xml(f'<p:ph type="{kind}" idx="9"/>'))
    write(box(on, ""), '<a:fld type="slidenum"><a:t>14</a:t></a:fld>')
    moved_on, moved_off = on.shapes.add_group_shape(), on.shapes.add_group_shape()
    box(moved_on, "Seen", left=20)
    box(moved_off, "Off 15")
    moved_on.left, moved_off.left = place(1, 20)

    assert read(deck).text == "Seen"


def test_runs_keep_raised_marks_apart_and_drop_what_is_struck(deck):
    fraction = (
        "<m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>"
    )
    on = slide(deck)
    shape = box(on, "")
    write(
        shape,
        run("420") + run("1", 'baseline="30000"') + run(" 9", 'strike="sngStrike"'),
        run("CO") + run("2", 'baseline="-25000" strike="noStrike"') + "<a:br/>" + run("5 &lt;b>"),
        run("3") + f"<m:oMath>{fraction}</m:oMath>",
    )
    [both] = xml("<mc:AlternateContent><mc:Choice/><mc:Fallback/></mc:AlternateContent>")
    both[1].append(box(on, "A picture of it").element)
    shape.element.addprevious(both)
    both[0].append(shape.element)

    assert read(deck).text == "420¹\n\nCO₂\n5 <b>\n\n3 1/2"


def test_lists_have_the_numbers_that_they_show(deck):
    def item(scheme="arabicPeriod", depth=0, start=1):
        number = f'<a:buAutoNum type="{scheme}" startAt="{start}"/>'
        return f'<a:pPr lvl="{depth}">{number}</a:pPr>{run("x")}'

    inner = item("alphaLcParenBoth", 1)
    items = (
        item(),
        inner,
        inner,
        "",
        item(),
        inner,
        run("x"),
        item(),
        item("romanUcPeriod", start=4),
    )
    write(box(slide(deck), ""), *items)

    assert read(deck).text.replace("\n\n", " ") == "1. x (a) x (b) x 2. x (a) x x 1. x IV. x"


def test_a_list_can_take_its_numbers_from_the_layout(deck):
    [style] = deck.slide_layouts[BULLETS].placeholders[1].element.xpath(".//a:lstStyle")
    style.extend(xml('<a:lvl1pPr><a:buAutoNum type="arabicParenR"/></a:lvl1pPr>'))
    slide(deck, BULLETS, "", "Call\nMoor")

    assert read(deck).text == "1) Call\n\n2) Moor"


def test_merged_cells_keep_their_columns(deck):
    table = slide(deck).shapes.add_table(3, 3, *place(1, 1, 6, 3)).table
    texts = ["Port", "Calls", "", "Aber", "120", "40", "", "140", "48"]
    for cell, text in zip(table.iter_cells(), texts, strict=True):
        cell.text = text
    table.cell(0, 1).merge(table.cell(0, 2))
    table.cell(1, 0).merge(table.cell(2, 0))

    assert read(deck).text == "| Port | Calls | Calls |\n| Aber | 120 | 40 |\n| Aber | 140 | 48 |"


def chart(deck, kind, categories, code, **series):
    data = CategoryChartData(number_format=code)
    data.categories = categories
    for name, values in series.items():
        data.add_series(name, values)
    return slide(deck).shapes.add_chart(kind, *place(1, 1, 6, 4), data).chart


def test_a_chart_is_a_table_of_its_values_as_they_show(deck):
    days = [date(2026, 3, 1), date(2026, 3, 2)]
    added = chart(deck, XL_CHART_TYPE.LINE, days, "0.0%", Aber=[None, 0.125], Brae=[0.07, 0.5])
    added.chart_title.text_frame.text = "Full berths"

    assert read(deck).text.replace("  ", " ") == (
        "Full berths\n\n| | Aber | Brae |\n| 2026-03-01 | | 7.0% |\n| 2026-03-02 | 12.5% | 50.0% |"
    )


def test_a_pie_has_the_shares_that_it_shows(deck):
    plot = chart(deck, XL_CHART_TYPE.PIE, ["Aber", "Brae"], "General", Calls=[30, 90]).plots[0]
    plot.has_data_labels = True
    plot.data_labels.show_percentage = True

    assert (
        read(deck).text.replace("  ", " ")
        == "| | Calls |\n| Aber | 30 (25%) |\n| Brae | 90 (75%) |"
    )


def test_a_title_slide_as_libreoffice_saves_it_is_known_by_its_subtitle(deck):
    title, subtitle = slide(deck, BULLETS, "Harbour report", "May").placeholders
    subtitle.element.ph.set("type", "subTitle")
    deck.save(saved := io.BytesIO())

    assert read_page("a.pptx", saved.getvalue()).source.title == title.text
