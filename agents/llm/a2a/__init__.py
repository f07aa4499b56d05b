"""Roles on other machines: calling them, and serving them."""
