"""Every fixed text that people read, in one file per language."""

import re
from functools import cache
from importlib.resources import files

import yaml

DEFAULT_LANGUAGE = "en"


def say(language: str, key: str, /, **values: object) -> str:
    """The text under a key such as `button.approve`, with its blanks filled."""
    group, name = key.split(".")
    return _messages(language)[group][name].format(**values)


def in_english(key: str, /, **values: object) -> str:
    """A text for a terminal, a log or a set-up mistake, where no thread gives the language."""
    return say(DEFAULT_LANGUAGE, key, **values)


def known_language(tag: str) -> str:
    """The language of a tag such as `ja-JP`, or the default if we have no messages in it."""
    language = tag.partition("-")[0]
    return language if language in languages() else DEFAULT_LANGUAGE


def language_of(text: str) -> str | None:
    """The language to answer a text in, or None if it has no words to tell by."""
    letters = re.findall(r"[^\W\d_]", re.sub(r"https?://\S+|@U\w+|^/\w+|:[a-z0-9_+-]+:", "", text))
    if not letters:
        return None
    for language in languages():
        script = re.compile(say(language, "language.script"))
        own = [letter for letter in letters if script.match(letter)]
        # One of its characters carries as much as several Latin letters do.
        if language != DEFAULT_LANGUAGE and len(own) * 5 >= len(letters):
            return language
    return DEFAULT_LANGUAGE


@cache
def languages() -> tuple[str, ...]:
    names = (file.name for file in files(__name__).iterdir() if file.name.endswith(".yml"))
    return tuple(sorted(name.removesuffix(".yml") for name in names))


@cache
def _messages(language: str) -> dict[str, dict[str, str]]:
    text = files(__name__).joinpath(f"{language}.yml").read_text(encoding="utf-8")
    texts: dict[str, dict[str, str]] = yaml.load(text, yaml.CSafeLoader)
    return texts
