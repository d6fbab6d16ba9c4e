"""Makes `detector_error.safetensors`: `python -m kinelift.models.training.learn_detector MOTION_FOLDER`.

It needs the `render` extra, and EGL.
"""

import argparse
import itertools
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from tqdm import tqdm

from kinelift import downloads
from kinelift.models.runtimes.cpu import CpuRuntime
from kinelift.models.training import detector_error, motion, sources
from kinelift.models.training.survey import survey


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn the detector's mistakes from drawn figures.")
    parser.add_argument("data", type=Path)
    parser.add_argument("--figures", type=int, default=128_000)
    parser.add_argument("--steps", type=int, default=30_000)
    parser.add_argument("--out", type=Path, default=detector_error.WEIGHTS)
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache/kinelift")
    args = parser.parse_args()
    bank = motion.MotionBank(sources.read_motion(args.data, "train"), torch.device("cpu"), balanced=True)
    person, landmarks = downloads.BLAZEPOSE.files(args.cache)
    seen = itertools.islice(survey(bank, CpuRuntime(person, landmarks, args.cache, 1), seed=0), args.figures)
    poses, slots = (
        torch.from_numpy(np.array(side)).float() for side in zip(*tqdm(seen, total=args.figures), strict=True)
    )
    model = detector_error.fit(poses, slots, args.steps)
    save_file({name: tensor.half() for name, tensor in model.state_dict().items()}, args.out)


if __name__ == "__main__":
    main()
