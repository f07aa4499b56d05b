"""What the engineer sees of a running bot: logs, metrics, traces and probes."""
