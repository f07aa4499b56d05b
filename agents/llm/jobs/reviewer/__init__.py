"""The reviewer's jobs."""
