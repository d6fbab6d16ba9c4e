"""Detections to people's tracks, and who is reported."""
