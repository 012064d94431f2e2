"""SEMTAG: gives each word a semantic tag, by the paper's six techniques."""
