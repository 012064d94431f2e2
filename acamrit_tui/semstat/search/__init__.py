"""Queries on a project, and what is made of their hits."""
