"""The networks that lift 2D keypoints to 3D, with their inputs, presets and checkpoints."""
