import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.sources.web.links import links_in

A = "https://a.example/x"


@pytest.mark.parametrize(
    ("text", "links"),
    [
        (f"See {A}, then {A}?id=1&b=2.", [A, f"{A}?id=1&b=2"]),
        (f"the report ({A}), or [this]({A})", [A]),
        (f"({A}_(ship))", [f"{A}_(ship)"]),
        (f"*{A}*,{A}2", [A, f"{A}2"]),
        (f"{A}を読んで。「{A}2」と{A}3について", [A, f"{A}2", f"{A}3"]),
        (f"{A}/の記事", [f"{A}/"]),
        (f"{A}/港の歴史。", [f"{A}/港の歴史"]),
        ("file:///a.txt, ftp://a.example, https://.", []),
    ],
)
def test_links_are_found_without_what_surrounds_them(text, links):
    assert links_in(text) == links


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from([A, *"()[]., a。の"])).map("".join))
def test_a_link_is_a_piece_of_the_message(text):
    links = links_in(text)

    assert bool(links) == (A in text)
    assert all(link in text and link.startswith(A) for link in links)
