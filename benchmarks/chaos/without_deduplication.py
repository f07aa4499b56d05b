"""Runs `copydesk` so that it takes each copy of an event for a new request."""

from uuid import uuid4

from bot.cli import main
from bot.store.queue.jobs import Jobs

_submit = Jobs.submit


async def submit_as_new(jobs, thread, entry, **options):
    request = entry.request.model_copy(update={"id": f"{entry.request.id}-{uuid4().hex}"})
    return await _submit(jobs, thread, entry.model_copy(update={"request": request}), **options)


if __name__ == "__main__":
    Jobs.submit = submit_as_new
    main()
