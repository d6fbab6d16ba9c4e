"""Pictures to 2D detections."""
