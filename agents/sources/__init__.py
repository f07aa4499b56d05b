"""Where evidence comes from: search, files, and the ranking of their passages."""
