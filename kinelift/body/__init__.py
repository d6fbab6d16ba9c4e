"""The human body as Kinelift describes it: the skeleton, 2D keypoints, joint rotations and angles."""
