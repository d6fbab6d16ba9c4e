"""A result into the file that a user names."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from kinelift import exports
from kinelift.errors import BadInputError
from kinelift.options import View, parse
from kinelift.result import Result
from kinelift.settings import Settings


def view_for(path: Path, choices: dict[str, Any]) -> View:
    if (format := path.suffix[1:].lower()) not in exports.MEDIA_TYPES:
        raise BadInputError(f"The name {path.name!r} must end in one of: .{', .'.join(exports.MEDIA_TYPES)}.")
    return parse(View, choices | {"format": format})


def save(
    result: Result, path: Path, choices: dict[str, Any], progress: Callable[[float], None] = lambda _: None
) -> None:
    """A file that is there already is replaced only once the new one is whole."""
    view, part = view_for(path, choices), path.with_name(f".{path.name}.part")
    video = result.video
    if video and path.exists() and path.samefile(video):
        raise BadInputError(f"{path} is the clip itself. Choose another name for the result.")
    with ExitStack() as stack:
        stack.callback(part.unlink, missing_ok=True)
        with part.open("wb") as file:
            if view.format == "mp4":
                from kinelift.worker import movie

                clip = stack.enter_context(video.open("rb")) if video else None
                movie.write(result.only(view.person), view.space, clip, file, Settings(), progress)
            else:
                file.writelines(exports.export(result, view))
        part.replace(path)
