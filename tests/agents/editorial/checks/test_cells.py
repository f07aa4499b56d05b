"""What a table's headers, notes and signs make of its cells."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.agents.editorial.checks.test_source_marks import backs


def grid(header, cell="13.4"):
    return f"| Port | {header} | Ships |\n| Aber | 2 | 6 |\n| Bryn | {cell} | 48 |"


@pytest.mark.parametrize(
    ("source", "true", "false"),
    [
        (grid("Spend ($m)"), "$13.4 million", "$13.4"),
        (grid("Spend ($m)"), "48 ships", "$48 million"),
        (grid("Spend, USD bn"), "$13.4 billion", "€13.4 billion"),
        (grid("Spend (£'000)"), "£13,400", "£13.40"),
        (grid("Spend (millions of euros)"), "€13.4m", "$13.4m"),
        (grid("Spend (millions)", "$13.4"), "$13.4m", "$13.4"),
        (grid("Visitors (thousands)", "120"), "120,000 visitors", "120 visitors"),
        (grid("Cargo (million tonnes)"), "13.4 million tonnes", "13.4 tonnes"),
        (grid("Cost ($ per million words)"), "$13.40", "$13.4 million"),
        (grid("Cases per million"), "13.4 cases", "13.4 million cases"),
        (grid("Homes over $1m", "14"), "14 homes", "$14 million"),
        (grid("店舗（千葉）", "14"), "14店", "14,000店"),
        (grid("来場者（千人）", "14"), "1万4000人", "14人"),
        ("| | 2024 |\n|---|---|\n| | £m |\n| Sales | 13.4 |", "£13.4m", "£13.4"),
        ("| | 2024 |\n| Sales ($m) | 13.4 |\n| Ships | 48 |", "$13.4m", "$48m"),
        ("Port: Aber; Spend ($m): 13.4.", "$13.4 million", "$13.4"),
        ("Port: Aber; Revenue €: 22,900.", "€22,900", "$22,900"),
        ("（単位：百万円）\n\n港: 北; 売上: 1250.", "12億5000万円", "1250円"),
        (f"（単位：百万円）\n\n{grid('売上', '1,250')}", "12億5000万円", "1,250円"),
        (f"Sales (in £ thousands)\n\n{grid('Sales')}", "£13,400", "£13.4"),
        (f"(in £ thousands)\n\n{grid('Sales')}", "48 ships", "£48"),
        (f"{grid('Sales')}\n\nAll figures in £ thousands.", "£13,400", "£13.4"),
        (f"(in £ thousands)\n\n{grid('Pay per hour')}", "£13.40", "£13,400"),
        (f"(in £m)\n\n{grid('Sales', 9)}\n\n## Fares\n\n{grid('Fare')}", "£13.40", "£13.4m"),
        (grid("Profit ($m)", "(13.4)"), "a loss of $13.4m", "up by $13.4m"),
        (grid("Change", "(4.2%)"), "down 4.2%", "up 4.2%"),
        ("Port: Aber; Change: (4.2%).", "-4.2%", "up 4.2%"),
        ("港: 北; 増減: ▲35.", "増減は35減", "増減は35増"),
        (grid("増減", "△35"), "35人の減少", "赤字でも35人増"),
        ("Port: Aber; Stay: 3:25.", "3 minutes 25 seconds", "3 minutes 26 seconds"),
        ("Port: Aber; Stay: 3:25.", "3分25秒", "25秒"),
        ("Visits: 100,087; Laws: 44.", "passed 100,000", "passed 40 laws"),
    ],
)
def test_a_cell_means_what_its_table_says(source, true, false):
    assert backs(source, true)
    assert not backs(source, false)


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_bracketed_figure_in_prose_is_no_fall(gap):
    assert backs(f"Traffic grew by 90 ships{gap}(4.2%) in May.", "up 4.2%")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"|()\n$m千 ", ": ", "; ", "7", "in ", "単位：", "000"])))
def test_a_broken_table_backs_no_absent_figure(pieces):
    assert not backs("".join(pieces), "$13.4 million")
