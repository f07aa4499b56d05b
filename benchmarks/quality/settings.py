"""The settings of a run: the environment names the models, and all else is at its default."""

from agents.settings import FlowSettings

_FROM_THE_ENVIRONMENT = ("copydesk_model", "copydesk_reviewer_model", "openai_", "google_")


def default_settings(**chosen: object) -> FlowSettings:
    defaults = {
        name: field.get_default(call_default_factory=True)
        for name, field in FlowSettings.model_fields.items()
        if not name.startswith(_FROM_THE_ENVIRONMENT)
    }
    return FlowSettings.load(**{**defaults, "copydesk_search": "none", **chosen})
