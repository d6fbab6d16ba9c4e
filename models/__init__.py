"""The detector and lifter networks, their weights, training and metrics."""
