"""Takes threads to sign-off while everything around them fails, and counts what went wrong.

The run starts its own Redis and stand-ins, reaches nothing outside the machine, and removes what it
started. Slack's rate limits are off because 50 edits a minute would set the pace, and its seven
retries come sooner than the real ones. `--break-deduplication` starts the replicas through a
launcher that gives each copy of an event a new id: the product has no such switch.
"""
