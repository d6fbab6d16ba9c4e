"""2D tracks to a lifter's 3D estimates."""
