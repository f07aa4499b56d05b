"""PowerPoint decks."""

from agents.sources.files.readers.deck.slides import read_deck

__all__ = ["read_deck"]
