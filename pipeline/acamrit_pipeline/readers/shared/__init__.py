"""What every reader uses."""
