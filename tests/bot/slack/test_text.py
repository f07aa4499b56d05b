import pytest

from bot.slack.render.text import escape, escape_markdown, from_slack


@pytest.mark.parametrize(
    ("sent", "read"),
    [
        ("<@UBOT> tides &amp; pilots", "tides & pilots"),
        ("ask <@U123|sam>, <@UBOT|copydesk> please", "ask @U123, please"),
        ("<https://a.example/?b=1&amp;c=2|the page>", "the page (https://a.example/?b=1&c=2)"),
        (
            "<http://a.example|a.example> <mailto:a@b.example|a@b.example>",
            "http://a.example a@b.example",
        ),
        ("<!here> in <#C1|news>", "@here in #news"),
        ("&lt;@UBOT&gt; &amp;lt; &copy", "<@UBOT> &lt; &copy"),
    ],
)
def test_incoming_text_reads_as_its_author_saw_it(sent, read):
    assert from_slack(sent, "UBOT") == read


def test_escaped_text_pings_nobody():
    assert escape("<!channel> & @here") == "&lt;!channel&gt; &amp; @\u2060here"


@pytest.mark.parametrize(
    ("markdown", "sent"),
    [
        ("> a \\<b> & c\n> > d", "> a &lt;b&gt; & c\n> > d"),
        ("- > `a<b>` <", "- > `a<b>` &lt;"),
        ("```\nif a < b: f('<@U1>')\n```", "```\nif a < b: f('<\u2060@U1>')\n```"),
        ("[a](https://a.example/@here?b&c)", "[a](https://a.example/%40here?b&c)"),
    ],
)
def test_code_quotes_and_links_still_work_after_escaping(markdown, sent):
    assert escape_markdown(markdown) == sent
