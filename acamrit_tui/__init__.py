"""Content analysis of interview transcripts, in the terminal."""
