"""The stand-in's few phrases, in the script of the topic."""

import re
from importlib.resources import files
from typing import Any

import yaml

_PHRASES = yaml.safe_load(files(__package__).joinpath("phrases.yml").read_bytes())
_JAPANESE = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]")


def phrases(sample: str) -> dict[str, Any]:
    return dict(_PHRASES["ja" if _JAPANESE.search(sample) else "en"])


def words(text: str) -> set[str]:
    """Longer words, and pairs of Japanese characters, for matching one text against another."""
    pairs = re.findall(r"(?=([\u30a0-\u30ff\u4e00-\u9fff]{2}))", text)
    return {*pairs, *re.findall(r"[a-z]{4,}", text.lower())}
