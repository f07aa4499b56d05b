import io
import random
import re
import zipfile

import pytest

from agents.editorial.model.evidence import Omission
from agents.sources.files.readers import LARGEST_FILE, UnreadableError
from agents.sources.files.readers.ooxml.elements import NAMESPACES
from agents.sources.files.readers.word import as_markdown
from agents.sources.files.reading import read_page

DECLARED = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
RAISED = '<w:vertAlign w:val="superscript"/>'


def docx(*blocks, files=(), title="", **parts):
    """`parts` are named as in the file, such as `styles`. A file's name is also its id."""
    files = dict(files)
    links = "".join(f'<Relationship Id="{it}" Type="x" Target="{it}"/>' for it in files)
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, inside in {"document": f"<w:body>{''.join(blocks)}</w:body>", **parts}.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {DECLARED}>{inside}</w:{name}>")
        for name, content in files.items():
            archive.writestr(f"word/{name}", content)
        archive.writestr("word/_rels/document.xml.rels", f"<Relationships>{links}</Relationships>")
        archive.writestr("docProps/core.xml", f"<a {DECLARED}><dc:title>{title}</dc:title></a>")
    return saved.getvalue()


def page(*blocks, **parts):
    return read_page("a.docx", docx(*blocks, **parts))


def text(*blocks, **parts):
    return page(*blocks, **parts).text


def r(words, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{words}</w:t></w:r>'


def p(*runs, style="", layout=""):
    inside = "".join(it if it.startswith("<") else r(it) for it in runs)
    named = style and f'<w:pStyle w:val="{style}"/>'
    return f"<w:p><w:pPr>{named}{layout}</w:pPr>{inside}</w:p>"


def style(id_, look="", layout="", base="", name=""):
    return (
        f'<w:style w:styleId="{id_}"><w:name w:val="{name or id_}"/><w:basedOn w:val="{base}"/>'
        f"<w:pPr>{layout}</w:pPr><w:rPr>{look}</w:rPr></w:style>"
    )


def field(code, result="", form=""):
    mark = '<w:r><w:fldChar w:fldCharType="{}">{}</w:fldChar></w:r>'.format
    start = mark("begin", f"<w:ffData>{form}</w:ffData>")
    code = code if code.startswith("<") else f"<w:r><w:instrText>{code}</w:instrText></w:r>"
    return start + code + (result and mark("separate", "") + result) + mark("end", "")


def control(inside, state=""):
    return f"<w:sdt><w:sdtPr>{state}</w:sdtPr><w:sdtContent>{inside}</w:sdtContent></w:sdt>"


def tc(inside, layout=""):
    return f"<w:tc><w:tcPr>{layout}</w:tcPr>{inside if inside[:1] == '<' else p(inside)}</w:tc>"


def tr(*cells, layout=""):
    inside = "".join(it if it.startswith(("<w:tc>", "<w:sdt>")) else tc(it) for it in cells)
    return f"<w:tr><w:trPr>{layout}</w:trPr>{inside}</w:tr>"


def table(*rows):
    return f"<w:tbl>{''.join(rows)}</w:tbl>"


def drawing(inside, inches=1):
    size = f'<wp:extent cx="{inches * 914400}" cy="{inches * 914400}"/>'
    return f"<w:r><w:drawing><wp:anchor>{size}{inside}</wp:anchor></w:drawing></w:r>"


def test_hidden_and_struck_text_is_no_evidence_however_it_is_set():
    styles = (
        style("Aside", "<w:vanish/>") + style("Cue", base="Aside") + style("Old", "<w:dstrike/>")
    )
    content = docx(
        p("The fee is ", r("£18 ", "<w:vanish/>"), r("£19 ", "<w:strike/>"), "£20"),
        p(r("£21 ", '<w:rStyle w:val="Old"/>'), r("a night", '<w:strike w:val="false"/>')),
        p("£22 ", r("in summer", '<w:vanish w:val="0"/>'), style="Cue"),
        styles=styles,
    )

    assert read_page("a.docx", content).text == "The fee is £20\n\na night\n\nin summer"
    assert as_markdown(content) == "The fee is ~~£19~~ £20\n\n~~£21~~ a night\n\nin summer"


def test_tracked_changes_are_read_as_accepted():
    was_hidden = "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>"
    assert (
        text(
            p("We have ", f"<w:del>{r('9')}</w:del>", layout="<w:rPr><w:del/></w:rPr>"),
            p(f"<w:ins>{r('12')}</w:ins><w:moveFrom>{r('3')}</w:moveFrom>", r(" tugs", was_hidden)),
            table(tr("Aber", "4", layout="<w:del/>"), tr("Brae", "5", layout="<w:ins/>")),
        )
        == "We have 12 tugs\n\n| Brae | 5 |"
    )


@pytest.mark.parametrize(
    ("look", "shown"),
    [
        (RAISED, "10⁶"),
        ('<w:rStyle w:val="Mark"/>', "10⁶"),
        ('<w:position w:val="8"/>', "10⁶"),
        ('<w:position w:val="-3pt"/>', "10₆"),
        ('<w:vertAlign w:val="subscript"/>', "10₆"),
        ('<w:rStyle w:val="Mark"/><w:vertAlign w:val="baseline"/>', "106"),
        ('<w:position w:val="1"/>', "106"),
    ],
)
def test_a_raised_digit_stays_apart_from_its_figure(look, shown):
    content = docx(p("10", r("6", look)), styles=style("Mark", RAISED))

    assert (read_page("a.docx", content).text, as_markdown(content)) == (shown, shown)


def test_a_raised_letter_in_a_draft_is_no_footnote():
    assert as_markdown(docx(p("2", r("n", RAISED), " on the 4", r("th", RAISED)))) == (
        r"2\^n on the 4th"
    )


def m(name, **parts):
    inside = (f"<m:{key}>{it if it[:1] == '<' else mr(it)}</m:{key}>" for key, it in parts.items())
    return f"<m:{name}>{''.join(inside)}</m:{name}>"


def mr(words):
    return f"<m:r><m:t>{words}</m:t></m:r>"


@pytest.mark.parametrize(
    ("equation", "shown"),
    [
        (mr("3") + m("f", num="1", den="2"), "3 1/2"),
        (m("f", num="a+1", den=m("sSup", e="10", sup="3")), "(a+1)/(10³)"),
        (m("sSubSup", e="x", sub="1", sup="2") + mr("5"), "x₁²5"),
        (mr("2") + m("rad", deg="3", e="8"), "2 ³√8"),
        (m("nary", sub="0", sup="9", e="4x"), "∫₀⁹ 4x"),
        (m("d", e="7") + m("func", fName="log", e="2"), "(7)log 2"),
        (f"<m:m>{f'<m:mr><m:e>{mr(1)}</m:e><m:e>{mr(2)}</m:e></m:mr>' * 2}</m:m>", "1, 2; 1, 2"),
        (mr("7") + "<m:r><w:rPr><w:vanish/></w:rPr><m:t>8</m:t></m:r>", "7"),
    ],
)
def test_an_equation_is_one_line_whose_digits_stay_apart(equation, shown):
    content = docx(p("Row 4", f"<m:oMathPara><m:oMath>{equation}</m:oMath></m:oMathPara>", "0"))

    for read in (read_page("a.docx", content).text, as_markdown(content)):
        assert re.fullmatch(rf"Row 4{' ' * shown[0].isdigit()}{re.escape(shown)} 0", read)


def level(depth, pattern, kind="decimal", start=1, more=""):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/><w:numFmt w:val="{kind}"/>{more}'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
    )


def lists(*levels):
    """List 2 goes on from list 1, and list 3 starts again at 7."""
    num = '<w:num w:numId="{}"><w:abstractNumId w:val="0"/>{}</w:num>'.format
    again = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
    definition = f'<w:abstractNum w:abstractNumId="0">{"".join(levels)}</w:abstractNum>'
    return definition + num(1, "") + num(2, "") + num(3, again)


def in_list(depth=0, id_=1):
    return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{id_}"/></w:numPr>'


@pytest.mark.parametrize(
    ("pattern", "kind", "start", "shown"),
    [
        ("第%1条", "decimalFullWidth", 12, "第１２条"),
        ("第%1章", "japaneseCounting", 121, "第百二十一章"),
        ("%1", "decimalEnclosedCircle", 3, "③"),
        ("(%1)", "aiueoFullWidth", 2, "(イ)"),
        ("%1)", "lowerLetter", 28, "bb)"),
        ("Part %1", "upperRoman", 14, "Part XIV"),
        ("%1", "ordinal", 12, "12th"),
        ("\uf0b7", "bullet", 1, "-"),
    ],
)
def test_an_item_has_the_number_that_word_shows(pattern, kind, start, shown):
    numbering = lists(level(0, pattern, kind, start))

    assert text(p("Fees", layout=in_list()), numbering=numbering) == f"{shown} Fees"


def test_lists_go_on_and_start_again_as_in_word():
    never_again = '<w:lvlRestart w:val="0"/>'
    numbering = lists(
        level(0, "%1."), level(1, "%1.%2"), level(2, "(%3)", "lowerLetter", more=never_again)
    )
    places = [(0, 1), (1, 1), (2, 1), (0, 2), (2, 1), (1, 1), (0, 0), (1, 3), (0, 3), (0, 3)]

    read = text(*(p("x", layout=in_list(*place)) for place in places), numbering=numbering)

    assert read.replace("\n\n", " ") == "1. x 1.1 x (a) x 2. x (b) x 2.2 x x 2.3 x 7. x 8. x"


def test_a_struck_item_keeps_its_place_and_a_deleted_one_does_not():
    struck = p(r("Old", "<w:strike/>"), layout=in_list())
    deleted = p(f"<w:del>{r('Old')}</w:del>", layout=in_list() + "<w:rPr><w:del/></w:rPr>")

    assert text(struck, deleted, p("New", layout=in_list()), numbering=lists(level(0, "%1."))) == (
        "2. New"
    )


def test_headings_are_numbered_by_their_styles_and_several_are_sections():
    numbered = '<w:numPr><w:numId w:val="1"/></w:numPr>'
    styles = style("1", layout=numbered + '<w:outlineLvl w:val="0"/>', name="heading 1")
    styles += style("2", base="1", name="heading 2") + style("Annex", base="1")
    numbering = lists(level(0, "%1"), level(1, "%1.%2", more='<w:pStyle w:val="2"/>'))
    blocks = p("Tides", style="1"), p("Neaps", style="2"), p("Fees", style="Annex")

    read = page(*blocks, styles=styles, numbering=numbering)

    assert (read.source.title, read.text) == ("a.docx", "## 1 Tides\n\n### 1.1 Neaps\n\n## 2 Fees")


def test_a_drafts_lists_stay_lists():
    numbering = lists(level(0, "第%1条", start=12), level(1, "o", "bullet"))
    items = (p("Pay", layout=in_list(depth)) for depth in (0, 1, 0))

    assert as_markdown(docx(*items, numbering=numbering)) == "12. Pay\n    - Pay\n13. Pay"


@pytest.mark.parametrize(
    ("first", "stated", "title"),
    [
        (p("Port", style="Title") + p("review", style="Title"), "Filed", "Port review"),
        ("", "Filed", "Filed"),
        ("", "Microsoft Word - a.doc", "Tides"),
        (p("Fees", style="Heading1"), "", "a.docx"),
    ],
)
def test_the_title_is_one_that_the_file_states(first, stated, title):
    blocks = first, p("Long. " * 200), p("Tides", style="Heading1")

    assert page(*blocks, title=stated).source.title == title


START, MERGED = '<w:vMerge w:val="restart"/>', tc("", "<w:vMerge/>")


def test_cells_keep_their_columns():
    content = docx(
        table(
            tr("Port", tc("Calls", '<w:gridSpan w:val="2"/>')),
            '<w:bookmarkStart w:name="a"/>',
            tr(tc("Aber", START), "120", control(tc("40"))),
            control(tr(MERGED, "140", "48")),
            tr("7", layout='<w:gridBefore w:val="2"/>'),
            tr(tc("Brae", START), "1", "2", layout="<w:hidden/>"),
            tr(MERGED, tc("Shut", '<w:hMerge w:val="restart"/>'), tc("", "<w:hMerge/>")),
        )
    )

    assert read_page("a.docx", content).text.replace("  ", " ") == (
        "| Port | Calls | Calls |\n| Aber | 120 | 40 |\n| Aber | 140 | 48 |\n| | | 7 |\n"
        "| | Shut | Shut |"
    )
    assert as_markdown(content) == (
        "| Port | Calls |  |\n| --- | --- | --- |\n| Aber | 120 | 40 |\n|  | 140 | 48 |\n"
        "|  |  | 7 |\n|  | Shut |  |"
    )


def test_a_table_inside_a_cell_stays_in_that_cell():
    content = docx(table(tr("Aber", tc(table(tr("4", "200"), tr("5", "6")) + p()), "Open")))

    assert read_page("a.docx", content).text == "| Aber | 4 ¦ 200; 5 ¦ 6 | Open |"
    assert as_markdown(content).startswith("| Aber | 4 ¦ 200 ; 5 ¦ 6 | Open |\n")


@pytest.mark.parametrize("seed", range(10))
def test_any_merged_table_reads_as_its_grid(seed):
    chance, rows, grid, above = random.Random(seed), [], [], {}
    for number in range(6):
        cells, line, here = [], [], {}
        while (column := len(line)) < 5:
            if column in above and chance.random() < 0.5:
                (words, span), merge = above[column], "<w:vMerge/>"
            else:
                words, merge = f"r{number}c{column}", START
                span = chance.randint(1, min(2, 5 - column))
            cells.append(tc(words * (merge == START), f'<w:gridSpan w:val="{span}"/>{merge}'))
            here[column] = words, span
            line += [words] * span
        above = here
        rows.append(tr(*cells))
        grid.append(f"| {' | '.join(line)} |")

    assert text(table(*rows)) == "\n".join(grid)


def test_a_text_box_is_read_once():
    box = f"<w:txbxContent>{p('48 berths', r('9', '<w:vanish/>'))}</w:txbxContent>"
    both = (
        f"<w:r><mc:AlternateContent><mc:Choice><w:drawing>{box}</w:drawing></mc:Choice>"
        f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    )

    assert text(p("Pier ", both, "3"), p("End")) == "Pier 3\n\n48 berths\n\nEnd"


CHOICE = '<w:result w:val="1"/><w:listEntry w:val="10 m"/><w:listEntry w:val="20 m"/>'
RUBY = f"<w:rt>{r('しお')}</w:rt><w:rubyBase>{r('潮')}{r('9', '<w:strike/>')}</w:rubyBase>"
CONDITION = "<w:r><w:instrText>IF </w:instrText></w:r>" + field("REF a", r("9"))


@pytest.mark.parametrize(
    ("inside", "shown"),
    [
        (control(r("Aber")), "Aber"),
        (control(r("Such as 500"), "<w:showingPlcHdr/>"), ""),
        (control(r("x"), '<w14:checkbox><w14:checked w14:val="1"/></w14:checkbox>'), "☑"),
        (field("FORMTEXT", r("42")), "42"),
        (field("FORMCHECKBOX", form='<w:checkBox><w:default w:val="0"/></w:checkBox>'), "☐"),
        (field("FORMDROPDOWN", form=f"<w:ddList>{CHOICE}</w:ddList>"), "20 m"),
        (f'<w:fldSimple w:instr="SEQ Table">{r("3")}</w:fldSimple>', "3"),
        (field(CONDITION, r("No")), "No"),
        (field("PAGE", r("17")), ""),
        (field(r"EQ \* jc2 \o\ad(\s\up 9(みなと),港)"), "港"),
        (field(r"EQ \f(1,2)"), " (1)/(2) "),
        (f"<w:r><w:ruby>{RUBY}</w:ruby></w:r>", "潮"),
        ('<w:r><w:sym w:font="Symbol" w:char="F0B1"/></w:r>', "±"),
        (r("m", '<w:rFonts w:ascii="Symbol"/>') + r("g"), "μg"),
        ("<w:r><w:t>12</w:t><w:tab/><w:t>345</w:t></w:r>", "12 | 345"),
        ('<w:r><w:t>12</w:t><w:br w:type="page"/><w:t>34</w:t></w:r>', "12 | 34"),
        ("<w:r><w:t>3</w:t><w:noBreakHyphen/><w:t>4</w:t></w:r>", "3-4"),
    ],
)
def test_fields_controls_and_symbols_read_as_they_show(inside, shown):
    assert text(p("“", inside, "”")) == f"“{shown}”"


def test_page_numbers_and_comments_are_not_the_text():
    entry = "<w:r><w:t>Tides</w:t><w:tab/><w:t>17</w:t></w:r>"
    read = text(
        p(field("TOC", f"{entry}</w:p><w:p>{field('PAGEREF a', r('18'))}")),
        p(entry, style="TOC1"),
        p("Calm.", '<w:r><w:commentReference w:id="1"/></w:r>'),
        comments=f'<w:comment w:id="1">{p("19")}</w:comment>',
        footer1=p("20"),
    )

    assert read == "Tides\n\nCalm."


def test_notes_follow_the_text_under_their_marks():
    def mark(kind, id_, look=RAISED):
        return f'<w:r><w:rPr>{look}</w:rPr><w:{kind}Reference w:id="{id_}"/></w:r>'

    note = '<w:{0} w:id="{1}">{2}</w:{0}>'.format
    read = text(
        p("420", mark("footnote", 5), mark("footnote", 6, "<w:vanish/>"), mark("endnote", 5)),
        footnotes=note("footnote", 5, p("Log", r(" 9", "<w:strike/>")) + p("More"))
        + note("footnote", 6, p("Secret")),
        endnotes=note("endnote", 5, p("Survey")),
    )

    assert read == "420[1][2]\n\n[1] Log\n\nMore\n\n[2] Survey"


def test_charts_and_diagrams_are_read_and_other_objects_are_counted():
    point = '<c:pt idx="0"><c:v>{}</c:v></c:pt>'.format
    chart = (
        f"<c:chartSpace {DECLARED}><c:chart><c:plotArea><c:barChart><c:ser>"
        f"<c:tx><c:v>Share</c:v></c:tx><c:cat>{point('Aber')}</c:cat><c:val><c:numRef>"
        f"<c:formatCode>0.0%</c:formatCode>{point(0.125)}</c:numRef></c:val>"
        "</c:ser></c:barChart></c:plotArea></c:chart></c:chartSpace>"
    )
    box = '<dgm:pt modelId="{0}"><a:p><a:r><a:t>{0}</a:t></a:r></a:p></dgm:pt>'.format
    link = '<dgm:cxn srcId="top" destId="{}" srcOrd="{}"/>'.format
    diagram = (
        f'<dgm:dataModel {DECLARED}><dgm:ptLst><dgm:pt modelId="top" type="doc"/>{box("Moor")}'
        f"{box('Call')}</dgm:ptLst><dgm:cxnLst>{link('Moor', 1)}{link('Call', 0)}</dgm:cxnLst>"
        "</dgm:dataModel>"
    )
    read = page(
        p(drawing('<c:chart r:id="chart.xml"/>'), drawing('<dgm:relIds r:dm="data.xml"/>')),
        p(drawing("<a:blip/>", inches=4), drawing("<a:blip/>"), "<w:r><w:object/></w:r>"),
        files={"chart.xml": chart, "data.xml": diagram},
    )

    assert read.text.replace("  ", " ") == "| | Share |\n| Aber | 12.5% |\n\nCall\n\nMoor"
    assert read.omissions == (Omission(cause="objects", which="2"),)


def test_a_file_of_pictures_is_a_scan():
    with pytest.raises(UnreadableError, match="scan"):
        page(p(drawing("<a:blip/>", inches=8)))


def test_a_large_photo_does_not_make_a_file_too_large():
    assert text(p("Calm."), files={"photo.bmp": bytes(LARGEST_FILE + 1)}) == "Calm."
