"""Builds the shipped lexicons, weights and norms."""
