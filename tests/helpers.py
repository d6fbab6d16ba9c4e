"""Poses with known answers, and results made from them."""

import numpy as np
from scipy.spatial.transform import Rotation

from kinelift.body import layouts, skeleton
from kinelift.poses import ROW, Header, Source, Subject
from kinelift.result import Result

TO_WORLD = np.diag([1.0, -1, -1])
LEFT, UP, FORWARD = np.eye(3)


def at(name):
    return skeleton.JOINT_NAMES.index(name)


def standing():
    """The bones of somebody upright, who faces +z with y up and their arms down."""
    directions = {"hip": LEFT, "shoulder": LEFT, "heel": [0, -0.05, -0.05], "toe": [0, -0.05, 0.155]}
    directions |= dict.fromkeys(("knee", "ankle", "elbow", "wrist"), -UP)
    bones = np.array([directions.get(name.split("_")[-1], UP) for name in skeleton.JOINT_NAMES], float)
    bones[["right" in name for name in skeleton.JOINT_NAMES], 0] *= -1
    bones *= (skeleton.BONE_LENGTHS / np.linalg.norm(bones, axis=1))[:, None]
    bones[skeleton.FEET, 1] = -0.05
    return bones


def posed(*turns):
    """Joints, after each (bone names, axis, degrees) in order."""
    bones = standing()
    for names, axis, degrees in turns:
        group = skeleton.indices(names)
        bones[group] = Rotation.from_euler(axis, degrees, degrees=True).apply(bones[group])
    return skeleton.from_bones(bones)


def squatting(times):
    """(frames, 21, 3) positions of squats with planted feet and swinging arms, four metres along -z."""
    poses = []
    for depth in (1 - np.cos(np.asarray(times) * 2.5)) / 2:
        trunk = "spine thorax neck head *_shoulder"
        pose = posed(
            ("*_knee", "x", -8 - 65 * depth),
            ("*_ankle", "x", 4 + 28 * depth),
            (trunk, "x", 35 * depth),
            ("*_elbow", "x", -70 * depth),
            ("*_wrist", "x", -20 - 75 * depth),
        )
        poses.append(Rotation.from_euler("y", 40, degrees=True).apply(pose - pose[skeleton.FEET].mean(0)))
    return np.add(poses, [0, 0.02, -4])


def filmed(positions, roll=0):
    """The positions in a camera 1.2 m above the origin, and as Halpe-26 keypoints in 1280 by 720."""
    seen = (positions - [0, 1.2, 0]) @ TO_WORLD @ Rotation.from_euler("z", roll, degrees=True).as_matrix()
    pixels = seen[..., :2] / seen[..., 2:] * 1024 + [640, 360]
    names = (
        "neck head head neck neck *_shoulder *_elbow *_wrist *_hip *_knee *_ankle head thorax pelvis *_toe *_toe *_heel"
    )
    points = np.dstack([pixels[:, skeleton.indices(names)], np.ones((len(pixels), 26))])
    points[:, :3, 2] = 0
    return seen, points


def keypoints_of(positions):
    return layouts.LAYOUTS["halpe-26"].to_keypoints(filmed(positions)[1])


def document(times, roll=0):
    points = filmed(squatting(times), roll)[1].round(2)
    return {
        "layout": "halpe-26",
        "image_size": [1280, 720],
        "times": list(map(float, times)),
        "keypoints": points.tolist(),
    }


def result_of(times, *people):
    """From each person's (frames, 21, 3) world positions, which are NaN where they are absent."""
    rows = []
    for frame in range(len(times)):
        for id, positions in enumerate(people, 1):
            if np.isfinite(world := positions[frame]).all():
                seen, row = world @ TO_WORLD, np.zeros((), ROW)
                row[()] = (
                    frame,
                    id,
                    seen - seen[0],
                    seen[0],
                    100 + 50 * seen[:, :2],
                    0.9,
                    1,
                    TO_WORLD,
                    world[0],
                    np.nan,
                    1,
                    0,
                )
                rows.append(row)
    subjects = [Subject(id=id, stature=1.7, stature_source="given") for id in range(1, len(people) + 1)]
    header = Header(model="gsformer", source=Source(width=321, height=241, fps=30), subjects=subjects)
    return Result(header, np.asarray(times, float), np.array(rows, ROW))


def millimetres(a, b):
    return float(np.linalg.norm(np.asarray(a) - b, axis=-1)[..., skeleton.LIMBS].mean() * 1000)


def squat_truth(times):
    """The joints that a lifter should give for `document(times)`."""
    seen = filmed(squatting(times))[0]
    return seen - seen[:, :1]
