"""An attached image, written out afresh so that only its pixels and colours are left."""

import io

from PIL import Image, ImageOps, ImageSequence

from agents.sources.files.readers import UnreadableError

LARGEST_IMAGE = 10_000_000
MOST_PIXELS = 50_000_000
"""The limit for an image, counting all frames of an animation."""
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_KEPT = ("transparency", "icc_profile", "duration", "loop")


def without_metadata(content: bytes, media_type: str) -> bytes:
    """The image in the format of this media type, with no place, camera, date or comment."""
    if len(content) > LARGEST_IMAGE:
        raise UnreadableError("large_image")
    wanted = media_type.removeprefix("image/").upper()
    try:
        image = Image.open(io.BytesIO(content), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise UnreadableError("large_image") from None
    # The later frames of a phone's JPEG are previews.
    count = 1 if wanted == "JPEG" or image.format == "MPO" else getattr(image, "n_frames", 1)
    if image.width * image.height * count > MOST_PIXELS:
        raise UnreadableError("large_image")
    frames = ImageSequence.Iterator(image)
    first, *rest = (_bare(frames[number], wanted) for number in range(count))
    options = {key: first.info[key] for key in _KEPT if key in first.info}
    options |= {"quality": 90, "lossless": b"VP8L" in content[:1024]}
    if rest:
        durations = [frame.info.get("duration", 100) for frame in (first, *rest)]
        options |= {"save_all": True, "append_images": rest, "duration": durations}
        if wanted == "GIF":  # Each frame is whole, so none may show through the next.
            options["disposal"] = 2
    saved = io.BytesIO()
    first.save(saved, wanted, **options)
    return saved.getvalue()


def _bare(frame: Image.Image, wanted: str) -> Image.Image:
    """A copy of the frame, turned upright since the note of its orientation goes too."""
    bare = ImageOps.exif_transpose(frame)
    is_print = bare.mode == "CMYK"
    if is_print or (wanted == "JPEG" and bare.mode != "L"):
        bare = bare.convert("RGB")
    bare.info = {key: bare.info[key] for key in _KEPT if key in bare.info and not is_print}
    return bare
