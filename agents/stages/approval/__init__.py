"""The gates: what they ask, when an approval counts, and the sign-off."""
