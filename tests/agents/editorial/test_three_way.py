import random

import pytest

from agents.editorial.diff.three_way import three_way

A, B, C = "Tugs wait outside.[^a]", "Pilots board at the buoy.[^b]", "Fees rose in April."


def sides(*texts):
    regions = three_way(*texts)
    return "".join(it.ours for it in regions), "".join(it.theirs for it in regions)


@pytest.mark.parametrize(
    ("base", "one", "other", "merged"),
    [
        (f"{A} {B} {C}", f"{B} {C}", f"{A} {C}", C),
        (f"{A}\n\n{B}\n\n{C}\n", f"{B}\n\n{C}\n", f"{A}\n\n{C}\n", f"{C}\n"),
        (f"{A}\n\n{B}\n\n{C}\n", f"{A}\n\n{C}\n", f"{A}\n\n{B}\n", f"{A}\n"),
        (f"{A} {B}", f"{A}\n\n{B}", f"{A} {B} {C}", f"{A}\n\n{B} {C}"),
        (f"{A}\n\n{C}", f"{A} {C}", f"{A}\n\nFees fell in April.", f"{A} Fees fell in April."),
        (f"{C} {A} {B}", f"{A} {B} {C}", f"Fees fell. {A} {B}", f"{A} {B} Fees fell."),
        (f"{C} {A} {B}", f"{A} {B} {C}", f"{A} {B}", f"{A} {B}"),
        (C, "Dues rose in April.", "Fees rose in June.", "Dues rose in June."),
        (
            "- a\n  - b\n- c\n",
            "- a\n  - b\n- d\n",
            "- z\n- a\n  - b\n- c\n",
            "- z\n- a\n  - b\n- d\n",
        ),
        (
            "始発は六時に港を出ます。",
            "終便は六時に港を出ます。",
            "始発は六時に島を出ます。",
            "終便は六時に島を出ます。",
        ),
    ],
)
def test_edits_of_different_words_are_both_kept(base, one, other, merged):
    assert sides(base, one, other) == sides(base, other, one) == (merged, merged)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("It costs 4.5 crowns.", "It costs 3.9 crowns."),
        ("It costs 4.5 crowns.", "It costs 3.5 euros."),
        ("", "It costs 3.5 crowns a day."),
    ],
)
def test_edits_of_the_same_words_clash(one, other):
    base, ours, theirs = (f"{A} {it}".strip() for it in ("It costs 3.5 crowns.", one, other))

    assert sides(base, ours, theirs) == (ours, theirs)


def test_edits_of_different_sentences_never_clash():
    for seed in range(100):
        chance = random.Random(seed)
        rows = []
        for _ in range(12):
            old, new, more = ("".join(chance.sample("abcdefghijklmnopqrstuvw", 9)) for _ in "123")
            was = f"A {old} sails."
            now = chance.choice([f"A {old} sinks.", f"{new.title()}!", f"{was} {more.title()}?"])
            gap, side = chance.choice([" ", "\n\n"]), chance.randrange(4)
            forms = (
                was,
                now if side == 0 else was,
                now if side == 1 else was,
                now if side < 2 else was,
            )
            rows.append([form + gap for form in forms])
        base, one, other, merged = ("".join(it).strip() for it in zip(*rows, strict=True))

        assert sides(base, one, other) == (merged, merged), seed
