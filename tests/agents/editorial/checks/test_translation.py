import pytest

from agents.editorial.checks.translation import TranslationCheck
from agents.editorial.document.blocks import blocks, with_blocks

TABLE = "| 2023 | 2024 |\n|-|-|\n" + "| 1,200 | 3.5% |\n| $4.5m | 10-12 |\n" * 3


def messages(original, translation, into="ja"):
    return [it.message for it in TranslationCheck(original, into, "en").findings(translation)]


@pytest.mark.parametrize(
    ("original", "right", "wrong", "into"),
    [
        (
            "The port took 1.2 million tonnes.",
            "港は120万トンを扱った。",
            "港は12万トンを扱った。",
            "ja",
        ),
        ("The bill was ¥300 million.", "費用は3億円だった。", "費用は30億円だった。", "ja"),
        (
            "The dock opened on 3 March 2026.",
            "2026年3月3日に開いた。",
            "2026年5月3日に開いた。",
            "ja",
        ),
        ("The crew has twelve pilots.", "水先人は十二人いる。", "水先人は20人いる。", "ja"),
        ("The wait fell by 40%.", "待ち時間は4割減った。", "待ち時間は減った。", "ja"),
        ("The crew has a launch.", "船は1隻ある。", "船は7隻ある。", "ja"),
        ("The dock is open 24/7.", "24時間365日開いている。", "300日開いている。", "ja"),
        ("The dock runs around the clock.", "24時間動く。", "12時間動く。", "ja"),
        (TABLE, TABLE, TABLE.replace("1,200", "1,300"), "ja"),
        ("費用は3億円だった。", "It cost 300 million yen.", "It cost 3 million yen.", "en"),
        ("The fee is 1,200.50 euros.", "C'est 1 200,50 euros.", "C'est 1 300,50 euros.", "fr"),
        ("The dock took 1.2 million in March.", "3月达到120万。", "3月达到130万。", "zh"),
        ("Run the `tide -n` tool.[^a1]", "`tide -n` を使う。[^a1]", "`tide` を使う。[^a1]", "ja"),
        ("It is the rule.[^a1]", "規則だ。[^a1]", "規則だ。", "ja"),
        ("See the ![map](a.png).", "![地図](a.png)を見る。", "![地図](b.png)を見る。", "ja"),
        ("- the tide\n- fog", "- 潮\n- 霧", "- 潮と霧", "ja"),
        ("The tide.\n\nThe fog.", "潮。\n\n霧。", "潮。", "ja"),
        ("The code:\n\n```\nx = 1\n```", "例:\n\n```\nx = 1\n```", "例:\n\n```\nx = 2\n```", "ja"),
    ],
)
def test_a_translation_is_compared_with_its_original_both_ways(original, right, wrong, into):
    assert messages(original, right, into) == []
    assert messages(original, wrong, into)


def test_code_and_spacing_keep_their_bytes():
    text = "---\nslug: fog\n---\n# A\r\n\r\n- b\n\n\n```\nc\n```\n\n[^n]: d\n\n[e]: /f\n"
    text += "\n!!! G\n\n    h\n"

    new = {n: it.markdown.upper() for n, it in enumerate(blocks(text)) if it.worded}

    assert with_blocks(text, new) == text.translate(str.maketrans("bndh", "BNDH"))


@pytest.mark.parametrize(
    "front",
    [
        "---\r\ntitle: {}\r\nslug: fog\r\n---\r\n",
        '+++\ndescription = {}\nslug = "fog"\n+++\n',
    ],
)
def test_only_the_words_for_readers_may_change_in_front_matter(front):
    text = front.format('"The 9 fogs"') + "\nThe tide.\n"
    title, tide = (n for n, it in enumerate(blocks(text)) if it.worded)

    translation = with_blocks(text, {title: '9つの"霧": 海', tide: "潮。"})

    assert translation == front.format(r'"9つの\"霧\": 海"') + "\n潮。\n"
    assert messages(text, translation) == []
    assert messages(text, translation.replace("9", "8"))
    assert messages(text, translation.replace("fog", "kiri"))


def test_a_note_mark_in_the_original_backs_no_figure():
    [message] = messages(
        "The port grew.[37] It has cranes.", "港は伸びた。[37] クレーンは37基ある。"
    )

    assert "37" in message
