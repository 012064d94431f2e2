"""Files on disk: safe reading and writing, packs, and what is shipped."""
