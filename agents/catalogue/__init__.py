"""Every fixed text that people read, in one file per language."""

from functools import cache
from importlib.resources import files

import yaml

DEFAULT_LANGUAGE = "en"


def say(language: str, key: str, /, **values: object) -> str:
    """The text under a key such as `button.approve`, with its blanks filled."""
    group, name = key.split(".")
    return _catalogue(language)[group][name].format(**values)


@cache
def _catalogue(language: str) -> dict[str, dict[str, str]]:
    texts: dict[str, dict[str, str]] = {}
    for file in files(__name__).iterdir():
        if file.name.startswith(f"{language}."):
            texts |= yaml.safe_load(file.read_text(encoding="utf-8"))
    return texts
