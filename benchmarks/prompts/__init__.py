"""A small eval set for each prompt. docs/prompts.md has the method."""
