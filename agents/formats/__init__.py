"""The formats that come with Copydesk."""

from importlib.resources import files

import yaml

from agents.editorial.formats import Format


def load_format(name: str) -> Format:
    text = files(__name__).joinpath(f"{name}.yml").read_text(encoding="utf-8")
    return Format.model_validate(yaml.safe_load(text))
