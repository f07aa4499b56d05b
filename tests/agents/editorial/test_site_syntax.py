"""A person's draft is read as its site would publish it. The desk's own is read as it is shown."""

import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.editorial.document.claims import read_sentences
from agents.editorial.document.claims.authored import Authored
from agents.editorial.document.dialect import Dialect
from agents.sources.files.layout.markdown import prose

SYNTAX = [
    '{{< figure src="a.jpg"\n    width="77"\n    caption="A quay" >}}',
    "{{% note 77 %}}\n{{% /note %}}",
    '{{ video(id="77") }}',
    '{% include quay.html\n\n  width="77" %}',
    "{% comment %}\n\n77 ships\n\n{% endcomment %}",
    "{# 77 ships #}",
    "{::comment}\n77\n{:/comment}",
    "[//]: # (77 ships)",
    "<!--more-->\n<!-- 77\n\nships -->",
    "import Quay from './quay77';\nimport {\n  A77,\n} from 'b'",
    "export const ships = {\n  count: 77,\n\n  more: 77,\n};",
    "<Chart\n  data={[{ships: 77}]}\n  onClick={() => go(77)}\n/>",
    '<div style={{width: 77}} data-delay="77"\n>\n</div>',
    "{/* 77 ships */}",
    '![](a.png){ width="77" }\n{: .col-77 }',
    '--8<-- "a77.md"',
    "<script>\n\ngo(77)\n</script>",
]
CODE = [
    "{{< highlight go >}}\nships := 77\n\ngo(77)\n{{< /highlight >}}",
    "{% raw %}\n\n    77 {{ ships }}\n\n{% endraw %}",
    "$$\nn = 77\n$$",
    "```\n{{< note >}} 77 <Ship />\n```",
    "    {{ 77 }} <Ship />",
    "<pre>\n77 ships\n</pre>",
]
AROUND = [
    '!!! note "Mind the tide"\n\n    §',
    "???+ tip\n    Mind.\n\n    §",
    '=== "One"\n\n    !!! note\n\n        §',
    "- Item\n\n    !!! note\n\n        §",
    ":::note[Mind]\n§\n:::",
    ":::note\n    §\n:::\n\n    77",
    "::: tip Mind\n\n    §\n\n:::",
    "/// note | Mind\n§\n///",
    "> [!NOTE]\n> §",
    "Term\n:   Mind.\n\n    §",
    "<div>\n\n    §\n\n</div>",
    '<Tabs>\n  <TabItem value="a">\n    ```\n    77\n    ```\n\n    §\n  </TabItem>\n</Tabs>',
    "{{< tabs >}}\n  {{< tab >}}\n    §\n  {{< /tab >}}\n{{< /tabs >}}",
    '{% aside(by="me") %}\n§\n{% end %}',
    "{% raw %}\n`{{ a }}`\n\n§\n{% endraw %}",
    '{\n  "weight": 77\n}\n\n§',
    "Mind {{< icon\n\n  size=77 >}} this.\n§",
    "{{ left open\n\n§\n\n}}",
    "Type {% first.\n\n§\n\nThen %}.",
    "{{< a >}\n\n§\n\n>}}",
    "{{< chart a >}}\n\n§\n\n{{< chart >}}\n77\n{{< /chart >}}",
    "{% raw %}\n§\n{% endraw %}",
    '{% include note.html content="§" %}',
    "````{note}\n```\n77\n```\n§\n````\n\n```\n77\n```",
]
CLAIM = "It saw 9,900 ships."
SOURCES = "\n\n## Sources\n\n1. [A](a.md)\n1. [B](b.md)\n1. [C](c.md)\n\n## About me\n\nHello."


def sentences(text, dialect=Dialect.SITE):
    return read_sentences(text, Authored(dialect))


@pytest.mark.parametrize("syntax", SYNTAX + CODE)
def test_syntax_claims_nothing_and_moves_no_line(syntax):
    found = sentences(f"Tides turn.\n\n{syntax}\n\n{CLAIM}")

    last = syntax.count("\n") + 5
    assert [(it.line, it.text) for it in found] == [(1, "Tides turn."), (last, CLAIM)]


@pytest.mark.parametrize("syntax", SYNTAX)
def test_the_desks_own_draft_can_hide_nothing_in_syntax(syntax):
    assert any("77" in it.text for it in read_sentences(syntax.replace("77", " 77 ships")))


@pytest.mark.parametrize("frame", AROUND)
def test_prose_inside_syntax_is_checked_on_its_own_line(frame):
    found = sentences(frame.replace("§", CLAIM))

    line = frame.partition("§")[0].count("\n") + 1
    assert [(it.line, it.quoted) for it in found if it.text == CLAIM] == [(line, False)]
    assert not any(mark in it.text for it in found for mark in ('"', "77", "!", ":"))
    assert CLAIM in prose(frame.replace("§", CLAIM))


def test_the_settings_of_mkdocstrings_are_no_admonition():
    assert not any("77" in it.text for it in sentences("::: a.b\n    options:\n      level: 77"))


@pytest.mark.parametrize("pair", ["<!--|-->", "<script>|</script>", "<pre>|</pre>", "{|}"])
def test_syntax_that_a_sentence_only_mentions_hides_nothing(pair):
    opening, closing = pair.split("|")

    found = sentences(f"Type {opening} first.\n\n{CLAIM}\n\nThen `{closing}`.", Dialect.MDX)

    assert CLAIM in [it.text for it in found]


@pytest.mark.parametrize("fields", ["\ntitle: 77", "og:image: 77\nLast Edited: 77\n'a':\n-\n  77"])
def test_loosely_written_front_matter_claims_nothing(fields):
    text = f"---\n{fields}\n---\n{CLAIM}".replace("\n", "\r\n")

    assert [it.text for it in sentences(text)] == [CLAIM]


@pytest.mark.parametrize("block", ["- §", "1. One.\n2. §", "| A |\n| - |\n| § |"])
@pytest.mark.parametrize(
    ("lead", "cites"), [("says:", ("a.md",)), ("says so.", ()), ("is new:", ())]
)
def test_a_list_or_table_takes_the_source_of_a_lead_in_that_credits_it(block, lead, cites):
    found = sentences(f"The [report](a.md) {lead}\n\n{block}".replace("§", CLAIM))

    assert found[-1].cites == cites


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("## Ships {#ships-77}", "Ships"),
        ("It costs $5, or US$6 at $7/day.", "It costs $5, or US$6 at $7/day."),
        ("So $n^2 = 77$ holds.", "So `$n^2 = 77$` holds."),
        ("It holds {900} and \\{\\{ 77 }}.", "It holds {900} and {{ 77 }}."),
        ("import duties rose 9%.", "import duties rose 9%."),
        ("It holds 10<sup>3</sup> m².", "It holds 10³ m²."),
    ],
)
def test_prose_is_told_from_syntax(written, read):
    assert [it.text for it in sentences(written)] == [read]


def test_mdx_has_expressions_and_no_indented_code():
    found = sentences("Some {count(77)} came, {'900'} left.\n\n    Nine sank.", Dialect.MDX)

    assert [it.text for it in found] == ["Some came, 900 left.", "Nine sank."]


def test_a_source_keeps_captions_and_code_and_drops_the_rest():
    text = prose("\n\n".join(SYNTAX))

    assert text == "A quay"
    assert all("77" in prose(code) for code in CODE)


@pytest.mark.parametrize(
    ("mark", "cites"),
    [
        (" [1, 3].", "ac"),
        (" [1-3].", "abc"),
        ("[2][3].", "bc"),
        (".²", "b"),
        ("<sup>1,2</sup>.", "ab"),
        (".<sup>[3]</sup>", "c"),
        (" \\[2\\].", "b"),
        ("［２］。", "b"),
    ],
)
def test_sources_are_cited_by_number_as_people_write_it(mark, cites):
    first = sentences(f"It saw 900 ships{mark}{SOURCES}")[0]

    assert (first.text[:-1], first.cites) == ("It saw 900 ships", tuple(f"{c}.md" for c in cites))


@pytest.mark.parametrize("entry", ["[1] [A](a.md)", "¹ [A](a.md)", "[1]: a.md", "1. [A](a.md)"])
def test_an_entry_needs_no_title_above_it(entry):
    assert [it.cites for it in sentences(f"Ships came [1].\n\n{entry}")] == [("a.md",)]


@pytest.mark.parametrize(
    "text",
    [
        "a[7]",
        "items[7]",
        "m[1][2]",
        "a[i][j]",
        "[2019]",
        "[x]",
        "`[7]`",
        "in [5, 9]",
        "5 km²",
        "x³",
    ],
)
def test_an_index_a_year_or_a_power_is_no_citation(text):
    assert sentences(f"Take {text} now.{SOURCES}")[0].cites == ()


SCRAPS = [*'{}<>%$`\\\n"[]:!', "{{", "}}", "{%", "%}", "<A", "<Ab>", "</Ab>", "    ", "> ", "\n\n"]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.sampled_from(SYNTAX + CODE + AROUND + SCRAPS), max_size=10).map("".join))
def test_no_mixture_of_syntax_moves_a_line(text):
    found = sentences(f"{text}\n\n# Last")

    assert {it.line for it in found if it.text == "Last"} <= {text.count("\n") + 3}


@pytest.mark.parametrize("opening", ["{{ ", "{{< a ", "{% a ", "<Ab c={", "<!-- ", "]({{ ", "$$ "])
def test_syntax_that_is_never_closed_is_read_quickly(opening):
    start = time.process_time()

    prose(opening * 3000)

    assert time.process_time() - start < 2
