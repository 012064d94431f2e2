"""Rebuilds and measures what is shipped. None of this is installed."""
