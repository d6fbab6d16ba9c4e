"""`kinelift lift`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tqdm import tqdm

from kinelift import library
from kinelift.cli import flags
from kinelift.errors import BadInputError, KineliftError
from kinelift.options import Options, View
from kinelift.result import view_for
from kinelift.settings import Settings


def main(arguments: list[str]) -> None:
    parser = flags.parser_for("lift")
    parser.add_argument("inputs", nargs="+", type=Path, metavar="INPUT", help="or a folder of OpenPose's JSON files")
    parser.add_argument(
        "-o",
        "--out",
        action="append",
        help="a file, whose extension picks the format; repeat it for several. "
        "{} stands for each input's name (default: {}.json)",
    )
    flags.add(parser, Options, [name for name in Options.model_fields if name not in ("keep_video", "delay")])
    flags.add(parser, View, ["person"])
    flags.add(parser, Settings, flags.ENGINE)
    args = parser.parse_args(arguments)
    settings, options, view = flags.settings_from(args), flags.given(args, Options), flags.given(args, View)
    plan, failed = _plan(args.inputs, args.out or ["{}.json"], view), 0
    for source, targets in plan:
        try:
            with _bar(source.name) as progress:
                result = library.lift(source, progress=progress, settings=settings, **options)
            for warning in result.header.warnings + ["Nobody was found."] * (not len(result.rows)):
                print(f"{source}: {warning}", file=sys.stderr)
            for target in targets:
                target.parent.mkdir(parents=True, exist_ok=True)
                with _bar(target.name) as progress:
                    result.save(target, progress=progress, **view)
        except (KineliftError, OSError) as error:
            failed += 1
            print(f"{source}: {error}", file=sys.stderr)
    sys.exit(bool(failed))


def _plan(inputs: list[Path], patterns: list[str], view: dict[str, Any]) -> list[tuple[Path, list[Path]]]:
    """Each input's outputs, checked before any work is done."""
    plan = [(source, [Path(pattern.replace("{}", source.stem)) for pattern in patterns]) for source in inputs]
    taken = {source.resolve() for source in inputs}
    for target in (target for _, targets in plan for target in targets):
        view_for(target, view)
        if target.resolve() in taken:
            raise BadInputError(
                f"{target} would overwrite an input or another result. Name each one, as in -o 'out/{{}}.json'."
            )
        taken.add(target.resolve())
    return plan


@contextmanager
def _bar(name: str) -> Iterator[Callable[[float], Any]]:
    with tqdm(desc=name, total=1.0, bar_format="{l_bar}{bar}| {elapsed}<{remaining}", delay=0.2) as bar:
        yield lambda done: bar.update(max(done - bar.n, 0))
        bar.update(1 - bar.n)
