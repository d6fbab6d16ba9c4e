"""Knee angles from a clip: python examples/knee_angles.py clip.mp4"""

import sys

import numpy as np

import kinelift

result = kinelift.lift(sys.argv[1])
for person in result.people:
    for side in ("left", "right"):
        flexion = person.angles[f"{side}_knee_flexion"]  # degrees in each frame; NaN where they are out of view
        deepest = np.nanargmax(flexion)
        print(f"Person {person.id}, {side} knee: {flexion[deepest]:.0f} degrees at {result.times[deepest]:.2f} s")
