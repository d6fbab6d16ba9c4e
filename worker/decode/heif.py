"""iPhones' HEIC photos, which are stored in tiles that FFmpeg leaves apart."""

import io
from typing import IO

import pillow_heif

from kinelift.errors import BadInputError
from kinelift.settings import Settings
from kinelift.worker.decode.reader import check_size

BRANDS = (b"ftypheic", b"ftypheix", b"ftypmif1")


def readable(file: IO[bytes], settings: Settings) -> IO[bytes]:
    """A HEIC photo as an upright PPM, and any other file as it is."""
    file.seek(4)
    if file.read(8) not in BRANDS:
        return file
    file.seek(0)
    try:
        photo = pillow_heif.open_heif(file)
        check_size(photo.size[0], photo.size[1], settings)
        image = photo.to_pillow().convert("RGB")
    except (ValueError, EOFError, RuntimeError, OSError, SyntaxError) as error:
        raise BadInputError("This HEIC photo is damaged, or in a codec other than HEVC. Export it as JPEG.") from error
    image.save(plain := io.BytesIO(), "PPM")
    return plain
