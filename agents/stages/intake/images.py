"""The images that people attach. They are kept for the piece, and are no sources."""

import hashlib
from itertools import count
from pathlib import PurePosixPath

from agents.contract import Attachment
from agents.editorial.model.details import Image, StoredImage, image_name, image_type
from agents.sources.files.readers import UnreadableError
from agents.sources.files.reading import clean_image
from agents.stages.turn import Turn

MOST_IMAGES = 30
SAID_CHARACTERS = 200


async def read_images(turn: Turn) -> tuple[dict[str, StoredImage], dict[str, str]]:
    """The request's images by their names in the thread, and the cause for each refused file."""
    known = turn.scope_with_notes.images
    taken, refused = dict[str, StoredImage](), dict[str, str]()
    for file in (it for it in turn.request.attachments if it.is_image):
        try:
            name, image = await _stored(turn, file, known | taken)
            taken[name] = image
        except UnreadableError as error:
            refused[file.name] = error.cause
    return taken, refused


async def _stored(
    turn: Turn, file: Attachment, known: dict[str, StoredImage]
) -> tuple[str, StoredImage]:
    path, media_type = PurePosixPath(file.name), image_type(file.name) or ""
    content = await clean_image(await turn.download(file), media_type)
    sha256, stem = hashlib.sha256(content).hexdigest(), image_name(path.stem) or "image"
    # A name always means one picture, although Slack calls every pasted one image.png.
    names = (f"{stem}-{n}{path.suffix}" if n > 1 else stem + path.suffix for n in count(1))
    name = next(it for it in names if it not in known or known[it].sha256 == sha256)
    if name in known:
        return name, known[name]
    if len(known) >= MOST_IMAGES:
        raise UnreadableError("many_images")
    ref = await turn.artifacts.put(Image(name=name, media_type=media_type, content=content))
    said = (turn.sent if file in turn.sent.attachments else turn.request).text
    return name, StoredImage(ref=ref, sha256=sha256, said=said[:SAID_CHARACTERS])
