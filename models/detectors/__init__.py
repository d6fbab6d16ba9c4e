"""The 2D detectors: their networks, and the arithmetic before and after them."""
