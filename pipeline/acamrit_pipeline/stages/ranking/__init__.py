"""Choosing among options with a small network, as MATRIX and GENESIS both do."""
