"""The roles that models play, and the one way to call them."""
