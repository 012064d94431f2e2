"""Text as the stages see it: transcripts, and tables of columns."""
