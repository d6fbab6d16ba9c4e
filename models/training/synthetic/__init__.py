"""Training windows without video: made-up people, virtual cameras and a simulated detector."""
