"""Readers for motion capture and for the papers' data sets."""
