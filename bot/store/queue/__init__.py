"""Each thread's waiting requests, and the pydocket jobs that serve them."""
