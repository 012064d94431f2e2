"""Derive lexicon entries from WordNet 3.0 through a model-labelled map of synsets."""
