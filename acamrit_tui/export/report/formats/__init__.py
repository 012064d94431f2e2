"""Lays out one description of a report as a page, a Word document and a deck."""
