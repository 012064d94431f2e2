"""The network that chooses among the senses of a word, and how sure it is."""
