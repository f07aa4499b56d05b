"""Every job that a model is given, by role. Each has its types beside its prompt."""
