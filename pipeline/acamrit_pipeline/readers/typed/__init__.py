"""Transcripts laid out in lines, by a person or a tool."""
