"""Puts a signed version on one of the team's sites."""
