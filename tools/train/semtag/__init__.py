"""Trains and measures SEMTAG. Run each tool as `python -m tools.train.semtag.NAME`."""
