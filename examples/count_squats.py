"""Count squats live, with `kinelift serve` running: python examples/count_squats.py [webcam or file] [url]"""

import sys

import cv2

import kinelift

DOWN, UP = 70, 30  # degrees of knee flexion

source = sys.argv[1] if len(sys.argv) > 1 else "0"
camera = cv2.VideoCapture(int(source) if source.isdigit() else source)
squats, down = 0, False
with kinelift.Client(*sys.argv[2:]).stream(angles=True) as stream:
    while (image := camera.read()[1]) is not None:
        time = None if source.isdigit() else camera.get(cv2.CAP_PROP_POS_MSEC) / 1000
        for person in stream.lift(cv2.imencode(".jpg", image)[1].tobytes(), time).people:
            knees = min(person.angles["left_knee_flexion"], person.angles["right_knee_flexion"])
            if down and knees < UP:
                squats += 1
                print(f"Squat {squats}", flush=True)
            down = knees > (UP if down else DOWN)
print(f"Squats: {squats}")
