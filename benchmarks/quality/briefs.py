"""A brief: what a person asks for, and the files that go with it."""

from pathlib import Path

import yaml
from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from agents.editorial.model.value import Value
from agents.errors import SetupError

DEFAULT_BRIEFS = Path(__file__).with_name("briefs.yml")


class BriefError(Exception):
    """A step could not be done for one brief. The other briefs go on."""


class SourceFile(Value):
    name: str
    text: str


class Brief(Value):
    """Its paths are relative to the data folder."""

    model_config = ConfigDict(extra="forbid")

    name: str = Field(pattern=r"^\w[\w-]*$")
    request: str = Field(min_length=1)
    attach: tuple[Path, ...] = ()
    library: Path | None = None
    web: Path | None = None

    @property
    def folders(self) -> list[Path]:
        return [folder for folder in (self.library, self.web) if folder]

    def check_paths(self, data: Path) -> None:
        wrong = [f"{data / it} is not a file" for it in self.attach if not (data / it).is_file()]
        wrong += [f"{data / it} is not a folder" for it in self.folders if not (data / it).is_dir()]
        if wrong:
            raise SetupError(
                f"{self.name}: {wrong[0]}. docs/measurements.md shows what DATA holds."
            )

    def sources(self, data: Path) -> tuple[SourceFile, ...]:
        """Every file of the brief, as it is on disk."""
        named = [(path.name, data / path) for path in self.attach]
        for folder in self.folders:
            named += [(f"{folder.name}/{name}", it) for name, it in files_in(data / folder).items()]
        return tuple(SourceFile(name=name, text=_text(path)) for name, path in named)


def load_briefs(file: Path) -> list[Brief]:
    try:
        briefs = TypeAdapter(list[Brief]).validate_python(yaml.safe_load(file.read_bytes()))
    except (OSError, yaml.YAMLError, ValidationError) as error:
        raise SetupError(f"{file} cannot be read as a list of briefs: {error}") from None
    if not briefs or len({brief.name for brief in briefs}) < len(briefs):
        raise SetupError(f"{file} must hold at least one brief, and no two with the same name.")
    return briefs


def files_in(folder: Path) -> dict[str, Path]:
    """The files at any depth that are not hidden, by their names inside the folder."""
    inside = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    shown = (path for path in inside if not any(part.startswith(".") for part in path.parts))
    return {path.as_posix(): folder / path for path in shown}


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8")
    except UnicodeDecodeError:
        raise BriefError(f"{path} is not UTF-8 text, so it cannot be pasted in.") from None
