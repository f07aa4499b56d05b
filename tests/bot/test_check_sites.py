"""`copydesk check` on drafts as sites keep them."""

import json
from pathlib import Path

import docx
import pptx
import pytest

from agents.editorial.export import export
from agents.editorial.model.edition import Edition
from agents.editorial.model.evidence import Passage
from agents.llm.jobs.reviewer.judge import Verdict
from agents.sources.files.reading import read_page
from bot.sandbox.model import StandInModel
from tests.bot.test_check_command import (
    RIGHT,
    SOURCE,
    beside_a_source,  # noqa: F401
    check,
    check_with_model,
)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def report(draft, *options, name="draft.md"):
    return json.loads(check(draft, "--no-model", "--json", *options, name=name).stdout)


def found(draft, *options, name="draft.md"):
    return [(it["rule"], it["line"]) for it in report(draft, *options, name=name)["findings"]]


HUGO = {"hugo.toml": 'baseURL = "https://a.test/quay/"'}
JEKYLL = {"_config.yml": ""}
POST = "content/blog/draft.md"


@pytest.mark.parametrize(
    ("site", "draft", "link", "source", "front_matter"),
    [
        ({}, "draft.md", "notes", "notes.md", ""),
        ({}, "draft.md", "notes.html#ships", "notes.mdx", ""),
        ({}, "draft.md", "notes/", "notes/README.md", ""),
        ({}, "blog/draft.md", "../notes", "blog/notes.md", ""),
        ({}, "blog/a/index.md", "../notes/", "blog/notes/_index.md", ""),
        (HUGO, POST, '{{< relref "notes.md#ships" >}}', "content/docs/deep/notes.md", ""),
        (HUGO, POST, '{{% ref path="/docs/notes" %}}', "content/docs/notes/index.md", ""),
        (HUGO, POST, "/quay/blog/notes/", "content/blog/notes.md", ""),
        (HUGO, POST, "/docs/ships/", "content/docs/notes.md", '+++\nslug = "ships"\n+++\n'),
        (HUGO, POST, "/old/", "content/new.md", "---\naliases:\n  - /old\n---\n"),
        (HUGO, POST, "/files/notes.txt", "static/files/notes.txt", ""),
        ({}, POST, "@/docs/notes.md", "content/docs/notes.md", ""),
        (JEKYLL, "_drafts/a.md", "/2024/03/05/notes.html", "_posts/2024-03-05-notes.md", ""),
        (JEKYLL, "a.md", "{% post_url 2024-03-05-notes %}", "_posts/2024-03-05-notes.md", ""),
        (JEKYLL, "a.md", "{{ site.baseurl }}/{% link _docs/notes.md %}", "_docs/notes.md", ""),
        (
            JEKYLL,
            "a.md",
            '{{ "/ships/" | relative_url }}',
            "b.md",
            "---\npermalink: /ships/\n---\n",
        ),
        ({"docusaurus.config.js": ""}, "blog/a.mdx", "/docs/notes", "docs/02-notes.md", ""),
    ],
)
def test_a_link_to_a_page_of_the_site_is_followed(site, draft, link, source, front_matter):
    write({**site, draft: "", source: front_matter + SOURCE})

    assert found(f"Some 5,200 ships [called]({link}).", name=draft) == [("figure", 1)]


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ('{{< ref "twin" >}}', "more than one file"),
        ("/2019/01/01/dated/", "there is no such file"),
        ("/news/twin/", "there is no such file"),
        ("/../port.md", "there is no such file"),
        ("/escape", "there is no such file"),
        ("{port}", "there is no such file"),
        ("{{ site.repository }}/issues", "filled in when the site is built"),
    ],
)
def test_a_link_is_never_guessed_and_never_leaves_the_site(link, cause):
    pages = ["a/twin.md", "b/twin.md", "posts/2024-03-05-dated.md", "blog/draft.md"]
    write({"www/hugo.toml": "", **{f"www/content/{page}": SOURCE for page in pages}})
    Path("www/content/escape.md").symlink_to(Path("port.md").resolve())
    link = link.replace("{port}", str(Path("port.md").resolve()))

    [finding] = report(f"Ships [called]({link}).", name=f"www/{POST}")["findings"]

    assert cause in finding["message"]


def test_a_draft_is_never_its_own_source():
    result = report("Some 5,200 ships [called](draft/#top).", "--source", ".")

    assert (result["findings"], len(result["to_vouch"])) == ([], 1)


def test_a_download_is_no_source_unless_it_is_cited_as_one():
    draft = "Get [the map](map.png) or [all of it](a.zip).\n\nTolls rose ([source](map.png))."

    assert found(draft) == [("citation", 3)]


def test_a_mark_that_leads_nowhere_is_reported_once():
    draft = "It is old [7]. It is deep [7].\n\nSee [the map][lost].\n\nIt has 9 quays.[^2]"

    messages = [it["message"] for it in report(draft)["findings"]]

    assert [it.split()[2] for it in messages] == ["[7]", "[lost]", "[^2]"]
    assert all("leads nowhere" in it for it in messages)


@pytest.mark.parametrize("mark", ["⁷", "【7】", "[7]"])
def test_a_mark_that_leads_nowhere_is_shown_as_written(mark):
    [finding] = report(f"It is “old”.{mark}")["findings"]

    assert f"The citation {mark} leads nowhere" in finding["message"]


@pytest.mark.parametrize("mark", ["¹", "²", "[1]", "[37]", "[^9]"])
@pytest.mark.parametrize("quoted", ["“Tolls rose.§ Ships left.”", '"Tolls *rose*.§\nShips left."'])
def test_a_note_mark_in_a_quotation_is_the_sources_own(quoted, mark):
    write({"a.txt": f"Tolls rose.{mark} Ships left."})
    draft = f"{quoted.replace('§', mark)}[2]\n\nSources\n\n1. [B](lost.md)\n2. [A](a.txt)"

    assert [it for it in found(draft) if it[1] < 3] == []


def test_a_mark_that_ends_a_quotation_cites_if_it_has_an_entry():
    assert found("“Some 5,200 ships came [1].”\n\n[1] [A](port.md)")[0][1] == 1
    assert found("It is “old.⁷”") == []


@pytest.mark.parametrize(
    "frame",
    [
        '{{< blockquote author="A" link="a.md" >}}\n§\n{{< /blockquote >}}',
        '{{% quote\n  source="a.md" title="Notes" %}}\n\n    §\n\n{{% /quote %}}',
        '- One\n\n  {% quote(url="a.md") %}\n  §\n  {% end %}',
        "[She](a.md) says:\n\n{% blockquote A, Notes %}\n§\n{% endblockquote %}",
        'She said {{< quote link="a.md" >}}§{{< /quote >}}',
        '<Blockquote cite="a.md">\n  §\n</Blockquote>',
    ],
)
def test_a_quote_tag_holds_a_quotation(frame):
    write({"a.md": "Nobody left the quay."})
    draft, line = f"{frame}\nWe think so too.", frame.partition("§")[0].count("\n") + 1

    assert found(draft.replace("§", "Nobody left the quay.")) == []
    assert found(draft.replace("§", "Everybody left the quay.")) == [("quote", line)]


@pytest.mark.parametrize("link", [r"src\a.md", r"..\b\src\..\src\a.md", "src%5Ca.md"])
def test_a_word_drafts_link_may_have_backslashes(link):
    write({"b/src/a.md": SOURCE})
    document = docx.Document()
    paragraph = document.add_paragraph()
    target = document.part.relate_to(link, docx.opc.constants.RELATIONSHIP_TYPE.HYPERLINK, True)
    anchor = docx.oxml.OxmlElement("w:hyperlink", {docx.oxml.ns.qn("r:id"): target})
    anchor.append(paragraph.add_run("Some 5,200 ships called.").element)
    paragraph._p.append(anchor)
    document.save("b/draft.docx")

    assert found(None, name="b/draft.docx") == [("figure", 1)]


@pytest.mark.parametrize("cite", ['[source]({{< ref "twin" >}})', "[^1]\n\n[^1]: twin.md"])
def test_a_source_option_settles_which_file_is_meant(cite):
    write({"a/twin.md": SOURCE, "b/twin.md": "Nothing."})
    draft = f"Some 4,200 ships called. {cite}"

    assert "--source" in report(draft)["findings"][0]["message"]
    assert found(draft, "--source", "a/twin.md") == []


def test_a_link_that_another_file_may_define_is_not_called_lost():
    assert found('See [the map][map].\n\n--8<-- "links.md"') == []
    write({"mkdocs.yml": "auto_append: [links.md]"})
    assert found("See [the map][map].") == []


@pytest.mark.parametrize("kind", ["md", "docx"])
def test_an_export_is_checked_against_the_files_that_it_names(kind):
    files = {
        "port.md": SOURCE,
        "2021/2023-04-05 dues_v2 (final).md": "# Why dues are up 12%\n\nDues rose 12% in 2022.",
        "港.md": "# 港の記録\n\n港の職員は340人である。",
    }
    write({f"library/{name}": text for name, text in files.items() if name != "port.md"})
    pages = [read_page(name, text.encode()) for name, text in files.items()]
    passages = {f"p{n}": Passage(source=it.source, text=it.text) for n, it in enumerate(pages)}
    text = "# Port\n\nSome 4,200 ships came.[^p0]\n\nDues rose 12%.[^p1]\n\n職員は341人だ。[^p2]"
    edition = Edition(text=text, number=1, passages=passages, language="en")
    Path(f"a.{kind}").write_bytes(export(edition, kind))

    result = report(None, name=f"a.{kind}")

    assert [it["text"] for it in result["findings"]] == ["職員は341人だ。"]
    assert "not in the cited source" in result["findings"][0]["message"]
    assert result["to_vouch"] == []


def test_a_named_file_that_is_missing_is_reported_and_a_remark_is_not():
    draft = "It rose.[^1]\n\nIt fell.[^2]\n\n[^1]: Dues (dues.pdf)\n[^2]: We keep that in a.txt"

    assert found(draft) == [("citation", 1)]


def test_the_unread_parts_of_a_cited_source_are_named():
    deck = pptx.Presentation()
    for shown in "10":
        slide = deck.slides.add_slide(deck.slide_layouts[0])
        slide.shapes.title.text = SOURCE
        slide.element.set("show", shown)
    deck.save("port.pptx")

    result = check(RIGHT.replace("port.md", "port.pptx"), "--no-model")

    assert result.exit_code == 0
    assert "these slides are hidden: 2" in result.stderr


def test_given_sources_back_uncited_sentences_and_answer_to_their_titles():
    write({"../given/a.md": "# Dues in the old harbour\n\nDues rose 12%.", "../given/b.png": "x"})
    draft = "Dues rose 12%.\n\nThey fell 3% [1].\n\nSources\n\n1. Dues in the old harbour, 2023"

    result = check(draft, "--no-model", "--json", "--strict", "--source", "../given")

    [finding] = json.loads(result.stdout)["findings"]
    assert "“3%” is not in the cited source" in finding["message"]
    assert "I couldn't read b.png" in result.stderr


def test_a_given_source_does_not_rescue_a_sentence_that_cites_another():
    write({"dues.md": "Dues rose 12%."})

    assert found("Dues [rose](port.md) 12%.", "--source", "dues.md") == [("figure", 1)]


def test_uncited_figures_are_the_authors_to_vouch_for():
    draft = f"{RIGHT}\n\nWe moved 40 boats. It took 12 days."

    result = check(draft, "--no-model")

    assert result.exit_code == 0
    assert "to vouch for: 2" in result.stdout
    assert result.stdout.endswith("yours to vouch for.\n  line 3: 40 · 12 days\n")
    first = {"line": 3, "text": "We moved 40 boats.", "figures": ["40"]}
    assert report(draft)["to_vouch"][0] == first
    assert found(draft, "--strict") == [("figure", 3)] * 2


def test_a_headings_figure_is_a_finding_only_in_a_draft_that_cites():
    assert found(f"# 900 ships\n\n{RIGHT}") == [("figure", 1)]
    assert found("# 900 ships\n\nThey came.") == []


def test_a_heading_that_repeats_the_authors_own_figure_is_theirs_too():
    result = report(f"# Our 66 new pilots\n\n{RIGHT}\n\nWe hired 66 people.")

    assert (result["findings"], [it["line"] for it in result["to_vouch"]]) == ([], [1, 5])


async def test_an_uncited_figure_that_a_source_contradicts_is_still_a_finding(monkeypatch):
    def contradicting(**fields):
        return Verdict(**fields | {"verdict": "contradicted"} if "gap" in fields else fields)

    monkeypatch.setattr("bot.sandbox.model.judging.Verdict", contradicting)
    draft = f"{RIGHT}\n\nOnly 900 ships came to the harbour."

    result = await check_with_model(StandInModel().app, draft, "--json")

    assert [it["rule"] for it in json.loads(result.stdout)["findings"]] == ["claim"]
