"""Trains the network of GENESIS."""
