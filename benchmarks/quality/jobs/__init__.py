"""The benchmark's own model calls. They share `../rules.md`, and none of Copydesk's prompts."""
