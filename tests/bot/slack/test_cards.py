from slack_sdk.models.blocks import PlanBlock, TaskCardBlock
from slack_sdk.models.views import View

from agents.contract import Progress, Task
from bot.slack.render.cards import progress_card, revise_modal


def card(*states, finished=False):
    tasks = tuple(Task(title=f"Topic {n}", state=state) for n, state in enumerate(states))
    progress = Progress(title="Researching <!here>", tasks=tasks, language="en", finished=finished)
    return progress_card(progress, "turn-1")


def test_a_running_card_lists_its_tasks_and_can_be_stopped():
    message = card("waiting", "running", "done", "failed")

    plan, actions = message.blocks
    tasks = [TaskCardBlock(**{k: v for k, v in t.items() if k != "type"}) for t in plan["tasks"]]
    assert PlanBlock(title=plan["title"], tasks=tasks).to_dict() == plan
    assert [task.status for task in tasks] == ["pending", "in_progress", "complete", "error"]
    assert [(b["action_id"], b["value"]) for b in actions["elements"]] == [("stop", "turn-1")]
    assert "<!here" not in message.text + plan["title"]


def test_a_card_without_tasks_is_only_its_title_and_its_button():
    assert [block["type"] for block in card().blocks] == ["section", "actions"]


def test_a_finished_card_says_how_much_was_done_and_not_that_it_is_working():
    message = card("done", "failed", "waiting", finished=True)

    assert message.text == message.blocks[0]["title"] == "Steps done: 1 of 3"


def test_a_long_plan_keeps_the_tasks_that_are_still_open():
    tasks = card(*["done"] * 60, "running").blocks[0]["tasks"]

    assert len(tasks) == 50
    assert tasks[-1]["title"] == "Topic 60"


def test_the_revise_form_can_be_sent_empty():
    modal = revise_modal("en", "gate-1")

    View(**modal).validate_json()
    notes = modal["blocks"][0]
    assert (modal["callback_id"], modal["private_metadata"]) == ("revise", "gate-1")
    assert notes["block_id"] == notes["element"]["action_id"] == "notes"
    assert notes["optional"] and notes["element"]["multiline"]
