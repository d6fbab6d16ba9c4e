"""Estimates to a steady, rigid body before the camera."""
