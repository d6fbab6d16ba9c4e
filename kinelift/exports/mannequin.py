"""A simple body for the rig: one rounded shape on each bone."""

import numpy as np

from kinelift.arrays import Array, length, unit
from kinelift.exports import rig

# By bone, for a thigh of 0.415 m: the half width, the half depth, and how far the shape reaches past each end.
SHAPES = {
    "Spine": (0.14, 0.1, 0.085),
    "Spine1": (0.135, 0.095, 0.09),
    "Spine2": (0.16, 0.105, 0.045),
    "Neck": (0.042, 0.042, 0.02),
    "Head": (0.075, 0.092, 0.025),
    "Shoulder": (0.045, 0.045, 0.04),
    "Arm": (0.043, 0.043, 0.025),
    "ForeArm": (0.034, 0.034, 0.02),
    "Hand": (0.018, 0.04, 0.02),
    "UpLeg": (0.072, 0.075, 0.04),
    "Leg": (0.05, 0.052, 0.03),
    "Foot": (0.042, 0.034, 0.04),
}
RINGS, SPOKES = 11, 12


def mesh(bones: list[rig.Bone], rest: Array) -> tuple[Array, Array, Array, Array]:
    """Points, normals, each point's bone, and triangles."""
    scale = next(float(length(bone.tip)) for bone in bones if bone.name == "LeftUpLeg") / 0.415
    down, around = np.meshgrid(np.linspace(0, np.pi, RINGS), np.arange(SPOKES) * 2 * np.pi / SPOKES, indexing="ij")
    ball = np.stack([np.sin(down) * np.cos(around), np.sin(down) * np.sin(around), np.cos(down)], -1).reshape(-1, 3)
    shape = ball * np.column_stack([np.abs(np.sin(down)).clip(1e-3).ravel() ** -0.4] * 2 + [np.ones(len(ball))])
    grid = np.arange(len(ball)).reshape(RINGS, SPOKES)
    a, b, c, d = grid[:-1], grid[1:], np.roll(grid[1:], -1, 1), np.roll(grid[:-1], -1, 1)
    faces = np.stack([a, b, c, a, c, d], -1).reshape(-1, 3)
    points, normals, owners = [], [], []
    for index, bone in enumerate(bones):
        if size := SHAPES.get(bone.name.removeprefix("Left").removeprefix("Right")):
            along = unit(bone.tip)
            across = unit(np.cross(rig.FORWARD, along))
            axes = np.stack([across, np.cross(along, across), along])
            radii = np.array(size) * scale + [0, 0, length(bone.tip) / 2]
            points.append(shape * radii @ axes + rest[index] + bone.tip / 2)
            normals.append(unit(ball / radii) @ axes)
            owners.append(np.full(len(ball), index))
    triangles = np.concatenate([faces + number * len(ball) for number in range(len(points))])
    return np.concatenate(points), np.concatenate(normals), np.concatenate(owners), triangles
