"""A reader for each file format that has a syntax of its own."""
