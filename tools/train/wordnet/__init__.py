"""Derives lexicon entries from WordNet 3.0 through a model-labelled map of synsets."""

from tools.train import Step

STEP = Step(
    reads=("wordnet",),
    writes=("semtag/derived/words.tsv", "semtag/derived/idioms.tsv", "style/wordnet-classes.tsv"),
)
