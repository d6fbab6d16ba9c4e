"""`kinelift bench`: speed, memory and a soak."""
