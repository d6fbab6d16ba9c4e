"""Stock MediaPipe as its users run it, in whichever Python has it: `python -P peer.py CLIP [OUT.npy [world]]`.

It prints its frames, seconds and CPU seconds. It can save its unsmoothed landmarks in the picture, or its `world` ones.
"""

import sys
import time

import cv2
import mediapipe
import numpy as np

if __name__ == "__main__":
    began, began_cpu, rows = time.perf_counter(), time.process_time(), []
    capture = cv2.VideoCapture(sys.argv[1])
    with mediapipe.solutions.pose.Pose(smooth_landmarks=len(sys.argv) != 3) as pose:
        while (image := capture.read()[1]) is not None:
            result = pose.process(cv2.cvtColor(image, cv2.COLOR_BGR2RGB))
            found = result.pose_world_landmarks if len(sys.argv) > 3 else result.pose_landmarks
            rows.append([(point.x, point.y, point.z) for point in found.landmark] if found else [(np.nan,) * 3] * 33)
    print(len(rows), time.perf_counter() - began, time.process_time() - began_cpu)
    if len(sys.argv) > 2:
        np.save(sys.argv[2], rows)
