"""Puts signed versions on the team's sites."""
