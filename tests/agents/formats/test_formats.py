import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.editorial.model.formats import Format
from agents.errors import SetupError, StepError
from agents.formats import Formats

MEMO = "description: A memo.\naudience: Staff.\nvoice: Brisk.\noutline:\n  - The point.\n"


def formats(folder=None, default="article", channels=""):
    return Formats(folder, default=default, channels=channels)


def test_a_named_format_beats_the_channels_which_beats_the_default():
    known = formats(channels=" C01=Lifestyle, C02=code,")

    assert list(known.names()) == ["article", "code", "lifestyle"]
    assert known.choose("CODE", "C01").name == "code"
    assert known.choose(None, "C01").name == "lifestyle"
    assert known.choose(None, "C09").name == "article"


def test_only_code_skips_research_and_all_are_edited():
    chosen = [formats().choose(name) for name in ("article", "lifestyle", "code")]

    assert [each.research for each in chosen] == [True, True, False]
    assert [each.apply_review for each in chosen] == [True, True, True]
    assert [Format.model_validate_json(each.model_dump_json()) for each in chosen] == chosen


def test_files_that_are_added_edited_and_removed_are_noticed(tmp_path):
    known, file = formats(tmp_path), tmp_path / "Article.YAML"
    (tmp_path / "._Article.yml").write_bytes(b"\0")

    file.write_text(MEMO)
    assert known.names()["article"] == "A memo."
    file.write_text(MEMO.replace("Brisk", "Sober"))
    assert known.choose(None).voice == "Sober."
    file.unlink()
    assert known.choose(None) == formats().choose("article")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_read_and_its_words_stay_words(tmp_path, encoding):
    text = MEMO + "research: No\nrules:\n  banned_phrases: [no, 1.10, 絶対]\n"
    (tmp_path / "memo.yml").write_text(text, encoding=encoding, newline="\r\n")

    memo = formats(tmp_path).choose("memo")

    assert memo.rules.banned_phrases == ("no", "1.10", "絶対")
    assert memo.research is False


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (MEMO.replace("voice", "vioce"), "line 3, vioce: .*Did you mean voice"),
        (MEMO + "rules:\n  zzz: 1\n", "line 7, rules.zzz: .*are title_required"),
        (MEMO + "voice: Calm.\n", "line 6, voice: .*already set on line 3"),
        (MEMO + "policy: 'open\n\n\n", "line 6: This is not valid YAML"),
        (MEMO + "  - Tone: calm\n", "line 6, outline: .*put quotes"),
        (MEMO + "policy: Be kind.\n", "line 6, policy: .*a list"),
        (MEMO + "policy:\n", "line 6, policy: .*no value"),
        (MEMO + "length: 600\n", "line 6, length: .*are words"),
        (MEMO + "length:\n  words:\n    about: many\n", "line 8, length.words.about: .*number"),
        (MEMO + "length:\n  words: {at_least: 9, at_most: 1}\n", "line 7, .*small to large"),
        (MEMO + "rules:\n  markdown_limited_to: [list]\n", "line 7, .*'lists'"),
        (MEMO + "rules: {title_required: on, markdown_limited_to: []}", "line 6, .*needs headings"),
        (MEMO + "name: other\n", "line 6, name: .*named after its file"),
        (MEMO + "policy: &a [*a]\n", "line 6, policy: .*reused"),
        pytest.param("- " * 2000, "nested too deeply", id="deep"),
        pytest.param("#" * 70_000, "larger than 64 KB", id="large"),
        ("", "line 1, description: .*required"),
        ("\0", "UTF-8"),
    ],
)
def test_a_mistake_is_reported_with_its_place(tmp_path, text, told):
    (tmp_path / "memo.yml").write_text(text)

    with pytest.raises(SetupError, match=f"memo.yml.*{told}"):
        formats(tmp_path)


@pytest.mark.parametrize(
    ("setting", "told"),
    [
        ({"default": "poem"}, "default format is 'poem'.*article, code, lifestyle"),
        ({"channels": "C01=poem"}, "channel C01 is 'poem'"),
        ({"channels": "#news=code"}, "C0123=lifestyle"),
        ({"channels": "C01=code,C01=article"}, "twice"),
    ],
)
def test_a_wrong_setting_stops_the_start(setting, told):
    with pytest.raises(SetupError, match=told):
        formats(**setting)


def test_two_files_of_one_name_are_refused(tmp_path):
    for name in ("memo.yml", "memo.yaml"):
        (tmp_path / name).write_text(MEMO)

    with pytest.raises(SetupError, match=r"memo\.yaml, memo\.yml"):
        formats(tmp_path)


def test_a_name_is_never_taken_for_a_path():
    with pytest.raises(StepError, match="unknown_format") as caught:
        formats().choose("../formats/code")

    assert caught.value.details == {"name": "../formats/code", "known": "article, code, lifestyle"}


def test_a_file_broken_later_troubles_only_those_who_choose_it(tmp_path):
    known = formats(tmp_path)
    (tmp_path / "memo.yml").write_text(MEMO + "\tpolicy: []")

    with pytest.raises(StepError, match="bad_format") as caught:
        known.choose("memo")

    assert caught.value.details["problem"].startswith("memo.yml, line 6")
    assert "memo" in known.names()
    assert known.choose(None).name == "article"


def test_a_lost_folder_is_reported_without_its_path(tmp_path):
    known = formats(tmp_path)
    tmp_path.rmdir()

    with pytest.raises(StepError, match="bad_format") as caught:
        known.choose("article")

    assert tmp_path.name not in caught.value.details["problem"]


def test_the_manuals_example_is_a_valid_format(tmp_path):
    manual = (Path(__file__).parents[3] / "docs/formats.md").read_text(encoding="utf-8")
    example = re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1]
    (tmp_path / "briefing.yml").write_text(example, encoding="utf-8")

    assert formats(tmp_path).choose("briefing").length.words.about == 300


PIECES = ["rules", "length", "words", ": ", "\n", "  ", "- ", "[", "]", "{", "}", "1", "*a", "? "]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_file_is_either_read_or_refused_as_a_mistake(tmp_path_factory, ending):
    folder = tmp_path_factory.mktemp("formats")
    (folder / "memo.yml").write_text(MEMO + ending)

    with suppress(SetupError):
        assert formats(folder).choose("memo").voice == "Brisk."
