"""Profiles and comparisons: tables with a row for each item."""
