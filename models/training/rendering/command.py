"""Makes `detector_error.safetensors`: `python -m kinelift.models.training.rendering.command MOTION_FOLDER`.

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
from kinelift.body.keypoints import Keypoints
from kinelift.models.detectors import blazepose
from kinelift.models.picture import Picture, Region
from kinelift.models.runtimes.cpu import CpuRuntime
from kinelift.models.training.data import sources
from kinelift.models.training.rendering import detections
from kinelift.models.training.synthetic import detector_error
from kinelift.models.training.synthetic.bank import MotionBank


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn the detector's mistakes from rendered figures.")
    parser.add_argument("data", type=Path)
    parser.add_argument("--figures", type=int, default=78_000)
    parser.add_argument("--steps", type=int, default=14_000)
    parser.add_argument("--out", type=Path, default=detector_error.WEIGHTS)
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache/kinelift")
    args = parser.parse_args()
    bank = MotionBank(sources.read_motion(args.data, "train"), torch.device("cpu"))
    run = CpuRuntime(args.cache, 1).load(blazepose.landmark_network(downloads.BLAZEPOSE.files(args.cache)[1]))

    def detect(picture: Picture, region: Region) -> blazepose.Landmarks:
        return blazepose.read_landmarks(run([(picture, region)])[0], region)

    examples = itertools.islice(detections.examples(bank, detect, seed=0), args.figures)
    views, misses = zip(*tqdm(examples, total=args.figures), strict=True)
    stacked = detector_error.Views(*map(torch.stack, zip(*views, strict=True)))
    model = detector_error.fit(stacked, Keypoints(torch.tensor(np.stack([miss.values for miss in misses]))), args.steps)
    save_file({name: tensor.half() for name, tensor in model.state_dict().items()}, args.out)


if __name__ == "__main__":
    main()
