"""An uploaded clip or image as timed pictures. Decoded timestamps count, and headers do not."""

from collections.abc import Iterator
from dataclasses import dataclass
from types import SimpleNamespace
from typing import IO, Any, Self

import av

from kinelift import stages
from kinelift.errors import BadInputError, TooLargeError
from kinelift.models.picture import Picture
from kinelift.options import Options
from kinelift.settings import Settings
from kinelift.worker.decode.frames import to_picture

# None of these can name another file or URL, as playlists do. (MOV could, but FFmpeg does not follow by default.)
CONTAINERS = "mov,matroska,avi,mpegts,gif,jpeg_pipe,png_pipe,webp_pipe"
ACCEPTED = "MP4, MOV, WebM, MKV, AVI, MPEG-TS, GIF, JPEG, PNG, WebP or keypoint JSON"
HEIF_BRANDS = ("heic", "heix", "mif1")


@dataclass(frozen=True)
class TimedPicture:
    index: int
    time: float  # seconds from the first frame
    picture: Picture


class Video:
    """Iterate over it once, inside `with`. `warnings` is complete after the last frame."""

    def __init__(self, file: IO[bytes], options: Options, settings: Settings, threads: int = 1) -> None:
        self._options, self._settings, self.warnings = options, settings, list[str]()
        if not file.read(1):
            raise BadInputError("The file is empty.")
        file.seek(0)
        nameless: Any = SimpleNamespace(read=file.read, seek=file.seek, tell=file.tell)  # the bytes decide the format
        try:
            self._container = av.open(
                nameless,
                "r",
                options=pixel_limit(settings),
                container_options={"format_whitelist": CONTAINERS, "protocol_whitelist": "none"},
            )
        except (av.FFmpegError, OSError, ValueError) as error:
            file.seek(4)
            if file.read(4) == b"ftyp":
                raise BadInputError("This MP4 or MOV file is damaged, or was cut short before its index.") from error
            raise BadInputError(f"The file is not a video, an image or plain JSON. Send {ACCEPTED}.") from error
        try:
            self._stream = self._choose_stream(threads)
        except BadInputError:
            self._container.close()
            raise
        self.duration = (
            float(self._stream.duration * self._stream.time_base)
            if self._stream.duration and self._stream.time_base
            else (self._container.duration or 0) / av.time_base
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._container.close()

    def __iter__(self) -> Iterator[TimedPicture]:
        options, settings, given = self._options, self._settings, 0
        aspect = float(self._stream.sample_aspect_ratio or 1)
        aspect = aspect if 0.1 <= aspect <= 10 else 1
        time = None
        for index, (time, frame) in enumerate(self._timed()):
            if options.end is not None and time > options.end + 1e-6:
                break
            check_size(frame.width, frame.height, settings)
            if time - options.start > settings.max_seconds or given >= settings.most_frames:
                raise TooLargeError(
                    f"The clip is longer than {settings.max_seconds:g} s. Trim it with `start` and `end`."
                )
            if time >= options.start - 1e-6:
                given += 1
                yield TimedPicture(
                    index, time, to_picture(frame, (round(frame.width * aspect), frame.height), options.mirrored)
                )
        else:
            if time is not None and self._ends_early(time):
                self.warnings.append(f"The file is cut short: its frames end at {time:.2f} s of {self.duration:.2f} s.")
        if time is None:
            raise BadInputError(
                f"No picture in the file could be decoded. It is damaged, or over {settings.max_side} pixels across."
            )
        if not given:
            raise BadInputError(f"No frame lies between `start` and `end`. The frames read end at {time:.2f} s.")

    def _choose_stream(self, threads: int) -> av.VideoStream:
        if self._container.metadata.get("major_brand") in HEIF_BRANDS:
            raise BadInputError("HEIC photos are stored in tiles, which Kinelift does not join. Export it as JPEG.")
        covers = av.stream.Disposition.attached_pic
        streams = [s for s in self._container.streams.video if s.cctx and not s.disposition & covers]
        if not streams:
            raise BadInputError(
                "The file has no picture that can be decoded: it may hold only sound. Send a video or an image."
            )
        stream: av.VideoStream = max(streams, key=lambda s: (s.frames != 1, s.cctx.width * s.cctx.height))
        check_size(stream.cctx.width, stream.cctx.height, self._settings)
        stream.cctx.options = pixel_limit(self._settings)
        stream.cctx.thread_type, stream.cctx.thread_count = "AUTO", threads
        return stream

    def _ends_early(self, time: float) -> bool:
        """A header that counts its frames settles it. Others' durations may include a longer sound track."""
        if self._stream.frames:
            return self._packets < self._stream.frames and time < self.duration - 0.25
        return time < self.duration * 0.95 - 1

    def _timed(self) -> Iterator[tuple[float, av.VideoFrame]]:
        """Times rise strictly. Where stamps are missing, or a joined file's clock restarts, the last step repeats."""
        by_decoding_order = self._container.format.name == "avi"  # which stores no presentation times
        step, base = 1 / float(self._stream.guessed_rate or 30), float(self._stream.time_base or 0)
        jumps = self._container.format.name == "mpegts"
        time, origin = -step, None
        for frame in self._decoded():
            stamp = frame.dts if by_decoding_order else frame.pts
            if stamp is None:
                time += step
            else:
                if origin is None or stamp * base - origin <= time or (jumps and stamp * base - origin > time + 10):
                    origin = stamp * base - (time + step)
                step, time = stamp * base - origin - time, stamp * base - origin
            yield max(round(time, 6), 0.0), frame
            if self._container.format.name.endswith("_pipe"):  # further pictures in a photo are previews or gain maps
                return

    def _decoded(self) -> Iterator[av.VideoFrame]:
        self._packets = damaged = 0
        try:
            for packet in self._container.demux(self._stream):
                self._packets += packet.size > 0
                damaged += packet.is_corrupt
                try:
                    with stages.stage("decode"):
                        frames = self._stream.decode(packet)
                except av.FFmpegError:
                    damaged += 1
                else:
                    yield from frames
        except (av.FFmpegError, OSError, IndexError):
            damaged += 1
        if damaged:
            self.warnings.append(
                "Part of the file is damaged or cut short. The result has the frames that could be decoded."
            )


def pixel_limit(settings: Settings) -> dict[str, Any]:
    """Makes the decoder itself refuse a huge frame, before it allocates one."""
    return {"max_pixels": str(min((settings.max_side + 64) ** 2, 2**31 - 1))}


def check_size(width: int, height: int, settings: Settings) -> None:
    if max(width, height) > settings.max_side:
        raise TooLargeError(f"The picture is {width}x{height}, over the limit of {settings.max_side} pixels a side.")
