"""Kinelift turns ordinary video into 3D human motion."""
