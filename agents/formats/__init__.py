"""The formats that come with Copydesk, and those that a team adds from its own folder."""

from pathlib import Path

from agents.editorial.model.formats import Format
from agents.errors import SetupError, StepError
from agents.formats.reading import FormatMistake, format_name, mistake_in, read_format, wording

_BUILT_IN = Path(__file__).parent


class Formats:
    """The formats to choose from. Each call looks at the files, so an edit needs no restart."""

    _built_in = _BUILT_IN

    def __init__(self, folder: Path | None, *, default: str, channels: str) -> None:
        self._folder = folder
        self._default = default
        self._channels = _by_channel(channels)
        try:
            known = [_read(paths).name for paths in self._files().values()]
        except FormatMistake as mistake:
            raise SetupError(
                f"In the formats at {folder or self._built_in}: {mistake}"
            ) from mistake
        uses = {f"The format for channel {id_}": name for id_, name in self._channels.items()}
        for use, name in {"The default format": default, **uses}.items():
            if name.strip().casefold() not in known:
                raise SetupError(
                    f"{use} is {name!r}, which does not exist. Choose from {', '.join(known)}."
                )

    def names(self) -> dict[str, str]:
        """Each format's description by its name. A broken file's description is its mistake."""
        try:
            files = self._files()
        except FormatMistake:
            files = _files_in(self._built_in)
        return {name: _description(paths) for name, paths in files.items()}

    def choose(self, name: str | None, channel: str = "") -> Format:
        """The format named, or else the channel's, or else the default."""
        name = (name or "").strip() or self._channels.get(channel.upper(), self._default).strip()
        try:
            files = self._files()
            if name.casefold() not in files:
                raise StepError("unknown_format", name=name, known=", ".join(files))
            return _read(files[name.casefold()])
        except FormatMistake as mistake:
            raise StepError("bad_format", problem=str(mistake)) from mistake

    def _files(self) -> dict[str, list[Path]]:
        return _files_in(self._built_in) | self._own_files()

    def _own_files(self) -> dict[str, list[Path]]:
        return _files_in(self._folder) if self._folder else {}


class CompanionKinds(Formats):
    """The formats of companions. A team's are in `companions` within its folder of formats."""

    _built_in = _BUILT_IN / "companions"

    def __init__(self, formats: Path | None) -> None:
        super().__init__(formats and formats / "companions", default="summary", channels="")

    def is_built_in(self, name: str) -> bool:
        return name in _files_in(self._built_in)

    def _own_files(self) -> dict[str, list[Path]]:
        return super()._own_files() if self._folder and self._folder.is_dir() else {}


def _files_in(folder: Path) -> dict[str, list[Path]]:
    files: dict[str, list[Path]] = {}
    try:
        for path in sorted(folder.iterdir()):
            # Editors and file servers leave hidden copies and lock files beside the real ones.
            hidden = path.name.startswith((".", "~"))
            if path.suffix.lower() in (".yml", ".yaml") and not hidden and path.is_file():
                files.setdefault(format_name(path.name), []).append(path)
    except OSError as error:
        raise FormatMistake(wording("no_folder", cause=error.strerror)) from error
    return files


def _read(paths: list[Path]) -> Format:
    if len(paths) > 1:
        problem = wording("same_name", name=format_name(paths[0].name))
        raise mistake_in(", ".join(path.name for path in paths), problem)
    return read_format(paths[0])


def _description(paths: list[Path]) -> str:
    try:
        return " ".join(_read(paths).description.split())
    except FormatMistake as mistake:
        return str(mistake)


def _by_channel(setting: str) -> dict[str, str]:
    formats: dict[str, str] = {}
    for entry in filter(None, map(str.strip, setting.split(","))):
        channel, _, name = (part.strip() for part in entry.partition("="))
        if not (channel.isalnum() and name):
            raise SetupError(
                f"The channel format {entry!r} is not a channel's id and a format's name. "
                "Write them as C0123=lifestyle,C0456=code."
            )
        if channel.upper() in formats:
            raise SetupError(f"Channel {channel} is given a format twice. Keep one.")
        formats[channel.upper()] = name
    return formats
