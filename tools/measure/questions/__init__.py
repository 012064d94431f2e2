"""Measures the matching of interviewers' turns to questions."""
