"""Anchors: places in the text that are found again after the files change."""
