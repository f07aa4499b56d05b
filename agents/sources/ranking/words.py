"""Turns text into the words that SQLite's full-text index holds and looks up."""

import re
import unicodedata

TOKENIZER = "porter unicode61 remove_diacritics 2"
MOST_QUERY_WORDS = 200

_HAN = "々㐀-鿿\U00020000-\U0003134f"
_UNSPACED = f"{_HAN}ぁ-ゖァ-ヺー"
_RUN = re.compile(rf"([{_UNSPACED}]+)|[^\W_{_UNSPACED}]+")
_ONE_UNSPACED = re.compile(f"[{_UNSPACED}]")
_SPACED_WORD = re.compile(r"[^\W_]+")
_ONE_HAN = re.compile(f"[{_HAN}]")
_LONE_HAN = re.compile(f"(?<![{_HAN}])[{_HAN}](?![{_HAN}])")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_FILLER_WORDS = """a about after all also an and any are as at be been before being but by can could
    did do does for from had has have he her him his how i if in into is it its me my no not of on
    or our s she should so some such t than that the their them then there these they this those to
    was we were what when where which while who whom whose why will with would you your 何"""
_FILLER = frozenset(_FILLER_WORDS.split())


def indexed(text: str) -> str:
    """A text as the words that the index holds for it."""
    return " ".join(_words(text))


def to_index(text: str) -> str:
    """What the index is given for a text. SQLite splits ASCII into the same words, and faster."""
    return text if text.isascii() else indexed(text)


def query_words(query: str) -> list[str]:
    """The words to look up: only letters and digits, so that nothing acts as FTS5 syntax."""
    return [word for word in dict.fromkeys(_words(query)) if word not in _FILLER][:MOST_QUERY_WORDS]


def meaningful_words(query: str) -> list[str]:
    """The query words that make a match by themselves. The rest only help to rank.

    A pair with hiragana is mostly grammar, and one kanji out of a compound says little.
    """
    lone = _LONE_HAN.findall(_folded(query))
    words = [word for word in query_words(query) if word in lone or not _ONE_HAN.fullmatch(word)]
    return [word for word in words if not _HIRAGANA.search(word)] or words


def weight(word: str) -> float:
    """How much a word counts. A rare pair with hiragana is more often grammar than subject."""
    return 0.5 if _HIRAGANA.search(word) else 1.0


def any_word_of(query: str) -> str:
    """An FTS5 query for rows that hold at least one of the query's meaningful words."""
    return " OR ".join(f'"{word}"' for word in meaningful_words(query)) or '""'


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _words(text: str) -> list[str]:
    """A text's words. FTS5 cannot split Japanese or Chinese, so those give pairs and singles."""
    if not _ONE_UNSPACED.search(text := _folded(text)):  # This only saves time.
        return _SPACED_WORD.findall(text)
    words: list[str] = []
    for run in _RUN.finditer(text):
        if unspaced := run[1]:
            words += (unspaced[at : at + 2] for at in range(len(unspaced) - 1))
        else:
            words.append(run[0])
    return words + _ONE_HAN.findall(text)
