"""Builds and measures the part-of-speech tagger and NPEXT."""
