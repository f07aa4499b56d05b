"""From a brief to findings: planning topics, reading sources, and fan-outs."""
