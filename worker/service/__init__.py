"""The worker's roles on Redis: jobs and streams."""
