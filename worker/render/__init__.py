"""Results to pictures and video."""
