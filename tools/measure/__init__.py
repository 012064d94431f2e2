"""Measures speed, the statistics and the review queue."""
