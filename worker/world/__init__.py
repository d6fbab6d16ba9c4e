"""From the camera's space to one with gravity and a floor."""
