"""A live stream's JPEG, PNG and WebP frames as `Picture`s."""

import io

import cv2
import numpy as np
from PIL import Image, UnidentifiedImageError

from kinelift.errors import BadInputError, TooLargeError
from kinelift.models.picture import MIRROR, Picture
from kinelift.settings import Settings
from kinelift.stages import stage
from kinelift.worker.decode.reader import check_size

Image.init()  # or the first frame would wait for its plug-ins
ENOUGH = 200  # pixels of a person's height that the landmark network can use
HALVINGS = (cv2.IMREAD_COLOR, cv2.IMREAD_REDUCED_COLOR_2, cv2.IMREAD_REDUCED_COLOR_4, cv2.IMREAD_REDUCED_COLOR_8)
SWAP_RED_AND_BLUE = np.eye(3, 4)[::-1]


@stage("decode")
def decode(content: bytes, person: float, mirrored: bool, settings: Settings) -> Picture:
    """`person` is the height in pixels of the smallest one followed: a JPEG is decoded no larger than they need."""
    try:
        header = Image.open(io.BytesIO(content), formats=("JPEG", "PNG", "WEBP"))
    except Image.DecompressionBombError:
        raise TooLargeError(f"This frame is over the limit of {settings.max_side} pixels a side.") from None
    except (UnidentifiedImageError, OSError, ValueError):
        raise BadInputError("This frame is not a JPEG, PNG or WebP picture, or it is damaged.") from None
    check_size(*header.size, settings)
    halvings = sum(person > ENOUGH * 2**step for step in (1, 2, 3)) if header.format == "JPEG" else 0
    image = cv2.imdecode(np.frombuffer(content, np.uint8), HALVINGS[halvings])
    if image is None:
        raise BadInputError("This frame is damaged.")
    width, height = sorted(header.size, reverse=image.shape[1] > image.shape[0])  # EXIF may have turned it
    return Picture((image,), width, height, MIRROR if mirrored else np.eye(3), SWAP_RED_AND_BLUE)
