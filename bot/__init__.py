"""Everything that delivers the flow to people."""
