"""A live stream's JPEG, PNG and WebP frames as `Picture`s."""

import av

from kinelift import stages
from kinelift.errors import BadInputError
from kinelift.models.picture import Picture
from kinelift.options import Options
from kinelift.settings import Settings
from kinelift.worker.decode.frames import to_picture
from kinelift.worker.decode.video import check_size, pixel_limit

CODECS = {b"\xff\xd8": "mjpeg", b"\x89P": "png", b"RI": "webp"}
ENOUGH = 200  # pixels of a person's height that the landmark network can use


class StillDecoder:
    def __init__(self, options: Options, settings: Settings) -> None:
        self._mirrored, self._settings = options.mirrored, settings

    def decode(self, content: bytes, person: float) -> Picture:
        """`person` is the height in pixels of the smallest one followed: a JPEG is decoded no larger than they need."""
        codec = CODECS.get(content[:2])
        if codec is None:
            raise BadInputError("This frame is not a JPEG, PNG or WebP picture.")
        halvings = sum(person > ENOUGH * 2**step for step in (1, 2, 3)) if codec == "mjpeg" else 0
        with stages.stage("decode"):
            decoder = av.CodecContext.create(codec, "r")
            assert isinstance(decoder, av.VideoCodecContext)
            decoder.options, decoder.thread_count = pixel_limit(self._settings) | {"lowres": str(halvings)}, 1
            try:
                frame, *_ = decoder.decode(av.Packet(content))
            except (av.FFmpegError, ValueError):
                raise BadInputError(
                    f"This frame is damaged, or over {self._settings.max_side} pixels across."
                ) from None
            size = (decoder.coded_width, decoder.coded_height) if halvings else (frame.width, frame.height)
            check_size(*size, self._settings)
            return to_picture(frame, size, self._mirrored)
