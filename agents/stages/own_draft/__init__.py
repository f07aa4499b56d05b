"""Work that starts from a text which the team wrote."""
