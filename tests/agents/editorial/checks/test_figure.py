import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.agents.editorial.checks.drafts import check, cited, rules, uncited

quick = settings(derandomize=True, max_examples=60, deadline=None)


def pairs(table):
    return [tuple(line.strip().split(" = ")) for line in table.strip().splitlines()]


def passes(claim, source):
    return not check([cited(f"It was {claim}.")], a=f"We saw {source}.")


SAME = """
    1,234,567 = 1 234 567
    1,234,567.5 = 1.234.567,5
    12,500 = 12.500
    12,500 = 12'500
    1,250,000 = 12,50,000
    3.5% = 3,5 %
    0.5 km = .5 km
    twenty-five ships = 25 ships
    two hundred and six = 206
    three million two hundred thousand = 3.2 million
    two dozen = 24
    a thousand ships = 1,000 ships
    half a million = 500,000
    two and a half million = 2.5 million
    $1.1bn = 1.1 billion dollars
    £5m = 5 million pounds
    5m people = 5,000,000 people
    40k = 40,000
    USD 300 = $300
    CHF300 = 300 francs
    ₹500 cr = 500 crore rupees
    ₩2bn = 2 billion Korean won
    AUD300 = A$300
    120 million yen = 1億2000万円
    3万5千人 = 35,000 people
    三百五十人 = 350人
    二〇二四年 = 2024
    百万円 = ¥1,000,000
    1.5万 = 15,000
    １２，５００円 = 12500円
    40 per cent = ４０％
    forty percent = 4割
    3割5分 = 35%
    two-thirds = 3分の2
    a quarter of them = 25%
    half of them = 50%
    半数 = half of them
    a third of them = 33%
    one in five = 20%
    5人に1人 = one in five
    ¾ = 3/4
    the twenty-first = the 21st
    5-10 million = 5 million to 10 million
    5〜10万人 = 50,000 to 100,000 people
    10–20% = between 10% and 20%
    2019–20 = 2019 to 2020
    the 1990s = 1990年代
    the nineties = the '90s
    the 19th century = 19世紀
    3 p.m. = 15:00
    午後3時半 = 3:30pm
    9-5pm = 09:00 to 17:00
    5 March 2021 = March 5th, 2021
    the fifth of March 2021 = 2021-03-05
    Sept. 3, 2021 = 03/09/2021
    2021年3月5日 = 5 Mar 2021
    令和元年5月1日 = May 1, 2019
    平成三十年 = 2018
    3-5 May 2021 = May 3 to May 5, 2021
    -5°C = minus 5 degrees
    two weeks = 14 days
    3か月 = three months
    version 3.11.2 = 3.11.2
    $5-7m = $5 million to $7 million
    80 sq m = 80m2
    $0.50 = 50 cents
    A$3m = $3 million
    0.25 percentage points = 25 basis points
    1.5 GW = 1,500 megawatts
    30°C = 30 degrees
    -2.1% = a fall of 2.1%
    ▲2.1% = 2.1%減
    -$5m = a loss of $5 million
    5% -10% = 5% to 10%
    Q3 = the third quarter
    第3四半期 = Q3
"""

FOLLOWS = """
    about 5,000 = 4,870
    more than 1,200 = 1,340
    1200人以上 = 1340人
    the first quarter = January to March
    1.2 million = 1,234,567
    nearly 5,000 = 4,870
    over 4,000 = 4,870
    under 5,000 = 4,870
    more than $2 million = $2,300,000
    roughly 1.2 million = 1,234,567
    about a third = 31%
    more than half = 54%
    約5万人 = 48,700 people
    4万人以上 = 48,700人
    4万人超 = 48,700人
    5万人近く = 48,700人
    4割強 = 42%
    3.1 miles = 5 km
    March 2021 = 5 March 2021
    2021 = 2021年3月5日
    the 1990s = 1994
    95% = 19 out of 20
    19 of 20 = 20 ships, and 19 left
    5 March 2021 = that in 2021 it opened, on 5 March
    nearly 3 in 10 = 29%
    one of 12 pilots = 12 pilots
    5 ships = that 5 may sail
    1時間 = an hour
    2倍 = it doubled
    ten years = a decade
    the iPhone 15 = iPhone15
    down below 2% = up 1.9%
    roughly a decade = 11 years
    about a week = seven days
    below -2% = -2.4%
    below -5°C = -5.5°C
    above -5°C = -4.5°C
    3 teams = that 3 won
    $500 = $500 CR
"""

DIFFERENT = """
    4,900 = 4,870
    1.5 million = 1,560,000
    2.1% = −2.1%
    +2.1% = -2.1%
    up 8% = down 8%
    8%増加 = 8%減少
    A$3m = US$3m
    CHF 300 = EUR 300
    CHF500 = CHF 900
    roughly a decade = two years
    about a decade = two years
    約一年 = 3年間
    below -2% = -1.5%
    above -5°C = -5.5°C
    up by as much as 30% = down by 30%
    up by an average of 12% = down 12%
    up sharply, by roughly 12% = down 12%
    1.2 trillion won = 1.2 trillion yen
    Rs 500 cr = Rs 500
    up just under 5% = down just under 5%
    up 5% = down close to 5%
    up by 5% = down by approximately 5%
    up by 5% = down by an estimated 5%
    up by at least 5% = down by just over 5%
    up by 5,000 ships = down by about 5,000 ships
    50 cents = $0.51
    30°F = 30°C
    50 mg = 50 g
    40 MWh = 40 MW
    16 TB = 16 GB
    40 acres = 40 hectares
    50 mph = 50 km/h
    40 gallons = 40 litres
    Q2 = Q3
    5 million = 4.9 million
    5 million = 5 billion
    5 million = 5 ships
    5万人 = 5億人
    40% = 40 people
    40 people = 40%
    40% = 40
    4割 = 4%
    5 percentage points = 5%
    $40 = €40
    $40 = 40 ships
    -5°C = 5°C
    5 km = 5 miles
    5 days = 5 years
    seven ships = six ships
    三百人 = 二百人
    一億 = 二億
    two-thirds = a third of them
    over 5,000 = 4,870
    nearly 4,800 = 4,870
    under 4,000 = 4,870
    over 100 = 900
    over 100 = fewer than 100
    about 5,000 = 3,900
    about 47 = 45
    about 2,000 ships = 2019
    around 2015 = 2016
    5万人以上 = 48,700人
    4万人近く = 48,700人
    5-10 million = 5 ships and 10 million
    5 March 2021 = 5 ships on 9 March 2021
    5 March 2021 = 5 March 2020, and again in 2021
    3 May 2021 = 2021-03-05
    2021年3月5日 = 2021年5月3日
    令和3年 = 平成3年
    5 ships = 5 March
    19 ships = COVID-19
    the 1980s = 1994
    3 p.m. = 3 a.m.
    version 3.11.2 = 3.11.4
"""


@pytest.mark.parametrize(("one", "other"), pairs(SAME))
def test_spelling_makes_no_difference_on_either_side(one, other):
    assert passes(one, other)
    assert passes(other, one)


@pytest.mark.parametrize(("claim", "source"), pairs(FOLLOWS))
def test_what_honestly_follows_from_the_source_passes(claim, source):
    assert passes(claim, source)


@pytest.mark.parametrize(("claim", "source"), pairs(DIFFERENT))
def test_a_different_figure_is_flagged(claim, source):
    assert not passes(claim, source)


@pytest.mark.parametrize(
    "text",
    [
        "1. Check the tide.",
        "Step 2: call the pilot.",
        "It is one of the oldest ports, and no one minds.",
        "Check at least once a day, for about an hour, with more than one pilot.",
        "It takes around a week, or roughly a month by sea.",
        "Here are three things to try.",
        "First, wait a second; third-party apps may help.",
        "COVID-19, MP3, GPT-4, 5G, 3D and B2B are names.",
        "It runs on Windows 11 and Python 3.11.",
        "Run `sleep 30`, or see https://example.com/2021/40.",
        "The second half was quiet, and Theresa May left.",
        "一方、一般の船には十分な余裕があり、万一の時も一緒に動く。",
        "千葉、九州、四国、三重、八戸、六本木の数百人。",
        "今日から試せる3つのコツを紹介します。",
        "ステップ1：第一に、一つずつ確かめる。",
    ],
)
def test_what_claims_nothing_needs_no_citation(text):
    assert check([uncited(text)]) == []


@pytest.mark.parametrize(
    ("text", "figure"),
    [
        ("Fees rose by 40% overnight.", "40%"),
        ("In Dover 40 pilots work.", "40"),
        ("Three pilots resigned.", "Three"),
        ("It opened in 1998.", "1998"),
        ("利用者は約３万人だ。", "約３万人"),
    ],
)
def test_a_figure_with_no_citation_is_flagged_even_if_a_source_has_it(text, figure):
    [finding] = check([uncited(text)], a=text)

    assert f"“{figure}” has no citation" in finding.message


def test_a_heading_may_count_its_tips_and_use_a_figure_from_any_source():
    headings = [uncited(text, heading=True) for text in ("5 tips for pilots", "Why fees rose 40%")]

    assert rules(headings, a="Nothing.", b="Fees rose 40%.") == []
    assert rules(headings, a="Fees rose 30%.") == ["figure"]


def test_a_figure_must_be_in_a_source_that_its_own_sentence_cites():
    sources = {"a": "Fees rose.", "b": "Fees rose 40%."}

    assert rules([cited("Fees rose 40%.", "a")], **sources) == ["figure"]
    assert rules([cited("Fees rose 40%.", "a", "b")], **sources) == []


@pytest.mark.parametrize("claim", ["The pilotage fee is £450.", "水先料は450ポンドだ。"])
def test_the_finding_shows_what_the_source_says_instead(claim):
    [finding] = check([cited(claim)], a="Tides turn 4 times. The pilotage fee is £420. Book early.")

    assert "450" in finding.message
    assert finding.passage.text == "The pilotage fee is £420."


def test_a_table_may_keep_its_per_cent_sign_in_the_header():
    table = "port,ships,late (%)\nDover,12,40\nHull,7,15\n"

    assert rules([cited("At Dover, 40% of 12 ships were late.")], a=table) == []


def test_a_table_may_keep_its_currency_and_scale_in_the_header():
    table = "Port: Aber; Revenue ($m): 3.4.\nPort: Bryn; Revenue ($m): 1.1."

    assert rules([cited("Aber earned $3.4 million.")], a=table) == []
    assert rules([cited("Aber earned $3.4 billion.")], a=table) == ["figure"]


def test_a_news_page_dates_things_from_its_dateline():
    news = "Published 2 March 2017\n\nThe board met on Wednesday. It was founded last year."

    assert rules([cited("Founded in 2016, it met on 1 March 2017.")], a=news) == []
    assert rules([cited("It met on 8 March 2017.")], a=news) == ["figure"]


def in_kanji(number):
    for size, scale in ((10**8, "億"), (10**4, "万"), (1000, "千"), (100, "百"), (10, "十")):
        if number >= size:
            many, rest = divmod(number, size)
            return ("" if many == 1 and size < 10**4 else in_kanji(many)) + scale + in_kanji(rest)
    return " 一二三四五六七八九"[number].strip()


def in_words(number):
    for size, scale in (
        (10**9, "billion"),
        (10**6, "million"),
        (1000, "thousand"),
        (100, "hundred"),
    ):
        if number >= size:
            many, rest = divmod(number, size)
            joint = " and " if 0 < rest < 100 else " "
            return f"{in_words(many)} {scale}{joint}{in_words(rest)}".strip()
    tens = "twenty thirty forty fifty sixty seventy eighty ninety"
    small = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
        fifteen sixteen seventeen eighteen nineteen"""
    if number >= 20:
        return f"{tens.split()[number // 10 - 2]}-{in_words(number % 10)}".strip("-")
    return ["", *small.split()][number]


counts = st.sampled_from(
    [
        lambda number: f"{number} people",
        lambda number: f"{number:,} people",
        lambda number: f"{number:,} people".replace(",", "\u202f"),
        lambda number: f"{in_words(number)} people",
        lambda number: f"{in_kanji(number)}人",
    ]
)
dates = st.sampled_from(["%d %B %Y", "%b %d, %Y", "%Y-%m-%d", "%Y年%m月%d日"])


@quick
@given(st.integers(2, 10**11), counts, counts)
def test_any_number_matches_itself_and_not_the_next(number, one, other):
    assert passes(one(number), other(number))
    assert not passes(one(number + 1), other(number))


@quick
@given(
    st.lists(
        st.dates().map(lambda d: d.replace(year=1904 + d.year % 30 * 4)), min_size=2, max_size=2
    ),
    dates,
    dates,
)
def test_any_date_matches_only_itself(days, one, other):
    assert passes(days[0].strftime(one), days[0].strftime(other))
    assert passes(days[0].strftime(one), days[1].strftime(other)) == (days[0] == days[1])


PIECES = [
    *'0159.,:/-% 〇一十万億割分年月日時半$½・点İ٣\n“”"',
    "9" * 40,
    " million",
    "May ",
    " in ",
    "one ",
]


@settings(quick, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_bears_out_its_own_figures(text):
    assert "figure" not in rules([cited(text)], a=text)


@pytest.mark.parametrize(("version", "found"), [("2.40", []), ("2.41", ["figure"])])
def test_a_release_may_be_named_without_its_last_number(version, found):
    assert rules([cited(f"It came in {version}.")], a="Gauge 2.40.0 adds an alarm.") == found
