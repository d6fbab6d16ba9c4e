"""Rendered figures, on which the real detector's errors are measured."""
