import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.sources.files.reading import read, read_page

PROPOSAL = """\
PEP: 9000
Title: Tide tables
Author: Ann Pilot,
        Bo Pilot
Status: Final
Created: 09-Jan-2023

Motive
======

A **pilot** reads `the gauge <https://a.example>`_ with ``tide -n``
at |port| [1]_::

    # no heading
    tide -n

Fees
----

===== ===
Ship  Fee
===== ===
Small 420
===== ===

* One
* Two

Ann said:

    Wait for the flood.

    -- Ann

.. a comment
.. |port| replace:: Aber
.. [1] Since May.
"""


def text_of(rst):
    return read_page("a.rst", rst.encode()).text


async def test_a_proposal_keeps_its_header_headings_code_and_tables():
    page = await read("a.rst", PROPOSAL.encode())

    assert (page.source.title, page.source.date) == ("Tide tables", "2023-01-09")
    assert page.text.split("\n\n") == [
        "PEP: 9000",
        "Title: Tide tables",
        "Author: Ann Pilot, Bo Pilot",
        "Status: Final",
        "Created: 09-Jan-2023",
        "# Motive",
        "A pilot reads the gauge with `tide -n` at Aber [^1]:",
        "    # no heading\n    tide -n",
        "## Fees",
        "| Ship | Fee |\n| Small | 420 |",
        "- One",
        "- Two",
        "Ann said:",
        "> Wait for the flood.\n> — Ann",
        "[^1]: Since May.",
    ]


def test_without_a_header_the_first_heading_is_the_title():
    source = read_page("a.rst", b"=====\nTides\n=====\n\n:Date: 2026-03-31\n\nText.").source

    assert (source.title, source.date) == ("Tides", "2026-03-31")


@pytest.mark.parametrize(
    ("rst", "text"),
    [
        (
            "See :pep:`8`, :pep:`20#end` and :ref:`the gauge <g>`.",
            "See PEP 8, PEP 20 and the gauge.",
        ),
        ("Call :py:func:`~tide.read` or `nowhere`_.", "Call tide.read or nowhere."),
        (".. note:: Mind the bar.", "Note: Mind the bar."),
        (".. deprecated:: 3.2\n   Use :func:`ebb`.", "deprecated: 3.2 Use ebb."),
        (".. tab::\n   :open:\n\n   High *water*.", "High water."),
        (".. code-block:: sh\n   :linenos:\n\n   tide *\n     -n", "    tide *\n      -n"),
        (".. list-table::\n\n   * - Ship\n     - Fee", "| Ship | Fee |"),
        ("High water\n=====\n\nAn *open star.", "# High water\n\nAn *open star."),
        ("+---+\n| 420 |\n+---+", "    +---+\n    | 420 |\n    +---+"),
    ],
)
def test_unknown_or_faulty_markup_keeps_its_text_and_adds_no_error(rst, text, capsys):
    assert text_of(rst) == text
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    "directive",
    [
        ".. include:: {}",
        ".. literalinclude:: {}",
        ".. raw:: html\n   :file: {}",
        ".. raw:: html\n\n   <p>Raw.</p>",
        ".. csv-table::\n   :file: {}",
        ".. tab::\n\n   .. include:: {}",
    ],
)
def test_no_other_file_and_no_raw_markup_is_read(directive, tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("Private.")

    assert text_of(f"Tides turn.\n\n{directive.format(other)}") == "Tides turn."


PIECES = [*"`*|_:\n a", "\n\n", "   ", "====\n", ".. ", "x::", ":x:", "[#]_", "+--+\n", "- ", "::"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES)))
def test_broken_markup_does_not_lose_the_text_around_it(pieces):
    text = text_of(f"Tides turn.\n\n{''.join(pieces)}\n\nShips wait.\n\nPilots board.")

    assert "Tides turn." in text
    assert "Pilots board." in text
