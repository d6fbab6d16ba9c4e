"""Readers for keypoints that were detected elsewhere."""
