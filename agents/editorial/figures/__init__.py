"""Reads numbers and dates in English and Japanese, and compares what they mean."""
