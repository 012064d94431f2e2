"""SEMSTAT: profiles, queries, subcorpora, statistics and style, with no user interface."""
