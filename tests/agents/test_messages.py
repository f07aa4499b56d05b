from string import Formatter

import pytest

from agents.messages import DEFAULT_LANGUAGE, _messages, language_of, languages

FOR_OPERATORS = {"format_file", "command", "models", "a2a", "serve", "forget", "doctor"}


def blanks(language):
    return {
        f"{group}.{name}": {field for _, field, _, _ in Formatter().parse(text) if field}
        for group, texts in _messages(language).items()
        for name, text in texts.items()
        if group not in FOR_OPERATORS
    }


@pytest.mark.parametrize("language", set(languages()) - {DEFAULT_LANGUAGE})
def test_each_language_has_every_text_that_editors_read(language):
    assert blanks(language) == blanks(DEFAULT_LANGUAGE)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("小さな港の水先人", "ja"),
        ("Kubernetes の入門記事", "ja"),
        ("これについて https://example.org/a-very-long-address-in-latin-letters", "ja"),
        ("What the word 港 means to the people who work in one", "en"),
        ("Comment les ports planifient", "en"),
        ("@U123 https://example.org 42", None),
    ],
)
def test_a_thread_is_answered_in_the_language_it_starts_in(text, language):
    assert language_of(text) == language
