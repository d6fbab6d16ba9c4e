"""Video in, poses out: decoding, tracking, windows and jobs."""
