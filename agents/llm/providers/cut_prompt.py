"""Tells from a server's own token count that it dropped part of a prompt, as Ollama does."""

import re

from openai.types import CompletionUsage

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_PIECE = re.compile(rf"[{_UNSPACED}]{{1,2}}|[^\W{_UNSPACED}]{{1,12}}|[^\w\s]+")
"""A word, a run of punctuation, or two characters of Japanese or Chinese."""
_FEWEST_TOKENS_PER_PIECE = 0.75
_MOST_CHARACTERS_PER_TOKEN = 5
"""Some proxies only estimate, at four characters a token in any language."""
_SMALLEST_CONTEXT = 1000


def was_cut(text: str, usage: CompletionUsage | None) -> bool:
    """Whether the server read fewer tokens than any tokenizer would make of `text`."""
    # Some servers count nothing, or only what was not in their cache.
    if not usage or (usage.prompt_tokens or 0) < _SMALLEST_CONTEXT:
        return False
    cached = usage.prompt_tokens_details.cached_tokens if usage.prompt_tokens_details else 0
    by_pieces = len(_PIECE.findall(text)) * _FEWEST_TOKENS_PER_PIECE
    fewest = min(by_pieces, len(text) / _MOST_CHARACTERS_PER_TOKEN)
    return usage.prompt_tokens + (cached or 0) < fewest
