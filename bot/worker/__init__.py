"""Serving a thread's requests: the turn, its outbox, timers and retention."""
