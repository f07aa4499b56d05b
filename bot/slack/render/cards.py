"""The progress card and the form that takes revision notes."""

from typing import Any

from agents.contract import Action, Progress
from agents.messages import say
from bot.slack.render.blocks import Block, Message, buttons, fallback, label, mrkdwn
from bot.slack.render.text import defuse, shorten

TASK_LIMIT = 50
_TITLE_LIMIT = 200
_STATUS = {"waiting": "pending", "running": "in_progress", "done": "complete", "failed": "error"}


def progress_card(progress: Progress, turn: str) -> Message:
    """The turn's tasks and, until it has finished, a Stop button whose value is `turn`."""
    title = _ending(progress) if progress.finished and progress.tasks else progress.title
    text = fallback(title, progress.language)
    blocks = [_plan(title, progress) if progress.tasks else mrkdwn(text)]
    if not progress.finished:
        blocks.append(buttons((Action.STOP,), turn, progress.language))
    return Message(text, blocks)


def revise_modal(language: str, private_metadata: str) -> dict[str, Any]:
    notes = {
        "type": "input",
        "block_id": "notes",
        "optional": True,
        "label": label(language, "modal.label"),
        "hint": label(language, "modal.hint"),
        "element": {
            "type": "plain_text_input",
            "action_id": "notes",
            "multiline": True,
            "focus_on_load": True,
        },
    }
    return {
        "type": "modal",
        "callback_id": "revise",
        "private_metadata": private_metadata,
        "title": label(language, "modal.title"),
        "submit": label(language, "modal.submit"),
        "close": label(language, "modal.close"),
        "blocks": [notes],
    }


def _ending(progress: Progress) -> str:
    done = sum(task.state == "done" for task in progress.tasks)
    return say(progress.language, "progress.steps_done", done=done, steps=len(progress.tasks))


def _plan(title: str, progress: Progress) -> Block:
    # When there are too many to show, those that are done give way first.
    by_interest = sorted(enumerate(progress.tasks), key=lambda pair: pair[1].state == "done")
    tasks = [
        {
            "type": "task_card",
            "task_id": f"task-{number}",
            "title": _title(task.title),
            "status": _STATUS[task.state],
        }
        for number, task in sorted(by_interest[:TASK_LIMIT], key=lambda pair: pair[0])
    ]
    return {"type": "plan", "title": _title(title), "tasks": tasks}


def _title(text: str) -> str:
    return shorten(defuse(text), _TITLE_LIMIT) or "…"
