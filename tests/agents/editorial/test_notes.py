import pytest

from agents.editorial.notes import replaced


@pytest.mark.parametrize(
    ("text", "note", "result"),
    [
        ("The art of a start.", 'replace "art" with "craft"', "The craft of a start."),
        ("A pilot.[^pilot]", "Change “pilot” to “guide”.", "A guide.[^pilot]"),
        (
            "A [port](https://a.example/port).",
            'replace "port" with "quay"',
            "A [quay](https://a.example/port).",
        ),
        (
            "3 at .3, 1/3 or 3 000: ![3](img/3/map-3.png)\n\n3. Last",
            'replace "3" with "8"',
            "8 at .3, 1/3 or 3 000: ![8](img/3/map-3.png)\n\n3. Last",
        ),
        ("One, two.", r'replace "two" with "\1"', r"One, \1."),
        ("港の背景。", "「背景」を「歴史」に変えてください。", "港の歴史。"),
    ],
)
def test_an_exact_replacement_changes_whole_words_only(text, note, result):
    assert replaced(text, note)[0] == result


@pytest.mark.parametrize(
    "note",
    ['replace "absent" with "x"', 'replace "" with "x"', 'replace "One" with "x" and cut the rest'],
)
def test_anything_else_is_left_to_the_writer(note):
    assert replaced("One, two.", note) is None
