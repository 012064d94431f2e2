"""Trains the network of MATRIX."""
