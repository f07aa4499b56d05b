"""What this process has done, counted for Prometheus. No label holds anything that people wrote."""

from prometheus_client import Counter, Histogram

STAGE_SECONDS = Histogram(
    "copydesk_stage_seconds",
    "How long each stage took.",
    ["stage"],
    buckets=(0.1, 0.5, 1, 2.5, 5, 10, 20, 40, 80, 160, 320),
)
TOKENS = Counter("copydesk_tokens", "Tokens used, by model.", ["model"])
FAILURES = Counter("copydesk_failures", "Steps and turns that failed, by reason.", ["reason"])
