"""`python -m kinelift`, as `torchrun` and the supervisor start it."""

from kinelift.cli import main

main()
