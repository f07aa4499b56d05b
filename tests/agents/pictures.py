"""Images to attach."""

import io

from PIL import Image

GPS, ORIENTATION = 0x8825, 0x0112


def picture(kind="PNG", colour="navy", size=(40, 20), **options):
    """A picture that says where it was taken, and that it lies on its side."""
    exif, saved = Image.Exif(), io.BytesIO()
    exif[GPS], exif[ORIENTATION] = {27: "Secret Cove"}, 6
    hidden = {"exif": exif, "xmp": b"Secret Cove", "comment": b"Secret Cove"}
    Image.new("RGB", size, colour).save(saved, kind, **hidden, **options)
    assert b"Secret Cove" in saved.getvalue()
    return saved.getvalue()
