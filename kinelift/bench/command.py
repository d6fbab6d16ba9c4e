"""`kinelift bench`."""

import platform
import tempfile
from pathlib import Path

from kinelift.bench import networks, page, soak, streams, uploads
from kinelift.bench.cluster import Cluster
from kinelift.bench.harness import Harness, print_table
from kinelift.cli import flags
from kinelift.cores import usable_cores

USUAL = (uploads.uploads, uploads.stages, uploads.interfaces, streams.round_trips, streams.crowd)
SUITES = {
    suite.__name__: suite for suite in (*USUAL, uploads.formats, page.page, networks.papers, uploads.length, soak.soak)
}


def main(arguments: list[str]) -> None:
    parser = flags.parser_for("bench")
    usual = [suite.__name__ for suite in USUAL]
    parser.add_argument("--suites", nargs="+", choices=SUITES, default=usual, help=f"(default: {' '.join(usual)})")
    parser.add_argument(
        "--peer", metavar="PYTHON", help="an interpreter that has mediapipe 0.10.21, to time beside ours"
    )
    parser.add_argument("--clips", nargs="+", type=Path, default=[], help="your own, for `uploads`")
    parser.add_argument("--minutes", nargs="+", type=float, default=[3, 30], help="for `length` (default: 3 30)")
    parser.add_argument("--rounds", type=int, default=3, help="of which the median counts (default: 3)")
    args = parser.parse_args(arguments)
    print(f"{usable_cores()} cores, {platform.machine()}, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as scratch, Cluster(Path(scratch)) as cluster:
        bench = Harness(Path(scratch), cluster, args.rounds, args.peer, args.clips, args.minutes)
        for name in args.suites:
            print_table(f"{name}: {' '.join(str(SUITES[name].__doc__).split())}", SUITES[name](bench))
