"""Pieces made from a version of the article: translations, posts, summaries and the like."""
