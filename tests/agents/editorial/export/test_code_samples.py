"""Code goes into an export, or through a site generator, and comes out as it was written."""

import io
import random
import shutil
import subprocess
from textwrap import indent

import docx
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from agents.editorial.export import export
from agents.editorial.export.prepared import PreparedEdition
from agents.editorial.export.site.markdown import site_body
from agents.editorial.model.details import Image
from agents.editorial.model.origin import Origin
from tests.agents.editorial.export.pieces import APPROVED, piece

USUAL = [
    *("{{ x }}", "{{", "}}", "{%", "%}", "{% if a %}", "{% raw %}", "{# c #}", "${{ secrets.A }}"),
    *("{{< figure >}}", "{{% note %}}", "{{<", "{{%", ">}}", '{{ youtube(id="a") }}', "{% end %}"),
    *(
        "<!--more-->",
        "<b>",
        "&amp;",
        "\\",
        "\\{",
        "*",
        "_a_",
        "[^high]",
        "[^1]",
        "`",
        "港",
        " ",
        "a",
    ),
    *("http://wiki/page", "![a](quay.png)"),
]
ESCAPES = ["{% endraw %}", "{%- endraw -%}", "{{</* x */>}}", "{{%/* x */%}}"]
"""Code that is itself a generator's escape. Only that generator can be given it exactly."""
PROSE = "Say {{ a }}, {% b %}, {{< c >}} or <i>d</i>."


def sample(seed, parts=USUAL):
    """A signed piece, and the code in it."""
    choose, text, code = random.Random(seed), f"# Samples\n\n{PROSE}", []
    for _ in range(4):
        lines = ["".join(choose.choices(parts, k=choose.randint(1, 5))) + ";" for _ in range(3)]
        block = f"{lines[0]}\n\n{choose.choice(['  ', chr(9)])}{lines[1]}"
        fenced = f"~~~text\n{block}\n~~~"
        nested = choose.choice(
            [fenced, indent(fenced, "> ", bool), "- Do:\n\n" + indent(fenced, "  ")]
        )
        text += f"\n\nRun ```````` {lines[2]} ```````` first.[^high]\n\n{nested}"
        code += [lines[2], block]
    return piece(text, **APPROVED), code


def code_in(html):
    page = BeautifulSoup(html, "lxml")
    assert PROSE in page.text.replace("\u2060", "") and "[//]" not in page.text
    return [it.text.removesuffix("\n") for it in page.select("code") if it.text != "example.org"]


@pytest.mark.parametrize("seed", range(8))
def test_every_export_has_the_code_as_it_was_written(seed):
    edition, code = sample(seed)
    word = docx.Document(io.BytesIO(export(edition, "docx"))).element

    assert code_in(MarkdownIt().render(export(edition, "md").decode())) == code
    assert code_in(export(edition, "html")) == code
    styled = "//w:r[w:rPr/w:rStyle/@w:val='InlineCode' or ../w:pPr/w:pStyle/@w:val='CodeBlock']"
    assert [run.text for run in word.xpath(styled)] == code


SITES = {
    "hugo": (
        ["--quiet", "--noBuildLock"],
        {
            "hugo.toml": "[markup.highlight]\ncodeFences = false",
            "layouts/_default/single.html": "{{ .Content }}",
        },
        "content/{}.md",
        "public/{}/index.html",
    ),
    "jekyll": (
        ["build", "--quiet"],
        {"_config.yml": "kramdown: {syntax_highlighter_opts: {disable: true}}"},
        "{}.md",
        "_site/{}.html",
    ),
}


@pytest.mark.parametrize("generator", SITES)
def test_a_real_generator_prints_the_code_and_runs_none(generator, tmp_path):
    if not shutil.which(generator):
        pytest.skip(f"Install {generator} to build a site with it.")
    options, files, source, built = SITES[generator]
    expected = {}
    for seed in range(12):
        edition, expected[f"file{seed}"] = sample(seed)
        files = files | {source.format(f"file{seed}"): export(edition, "md").decode()}
        edition, expected[f"post{seed}"] = sample(seed, USUAL + ESCAPES)
        body = site_body(PreparedEdition(edition), generator, str)
        files |= {source.format(f"post{seed}"): f"---\ntitle: Samples\n---\n{body}"}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)

    subprocess.run([generator, *options], cwd=tmp_path, check=True)

    for name, code in expected.items():
        printed = code_in((tmp_path / built.format(name)).read_text())
        # kramdown drops a space that opens inline code.
        assert [it.lstrip(" ") for it in printed] == [it.lstrip(" ") for it in code], name


def test_a_sites_body_has_no_title_and_finds_its_images():
    text = "# Quay\n\n![The quay](quay.png)\n\nimport x, if < 5 `{a}`.\n\n`![a](quay.png)`\n"
    images = (Image(name="quay.png", media_type="image/png", content=b""),)

    body = site_body(PreparedEdition(piece(text, images=images)), "mdx", "/img/{}".format)

    assert body == (
        "![The quay](/img/quay.png)\n\n&#105;mport x, if &#60; 5 `{a}`.\n\n`![a](quay.png)`\n"
    )


def test_the_teams_own_shortcodes_still_run():
    own = piece("---\ntitle: A\n---\n\n{{< map >}}\n", origin=Origin(name="a.md", author="Ines"))

    assert site_body(PreparedEdition(own), "hugo", str) == "{{< map >}}\n"
