"""Files and stream messages to timed pictures."""
