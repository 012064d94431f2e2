"""Builds and measures the part-of-speech tagger and NPEXT."""

from tools.data import TREEBANKS
from tools.train import Step

STEP = Step(
    reads=(*TREEBANKS, "cabnc", "wordnet"),
    writes=(
        "claws/dictionary.tsv",
        "claws/irregular.tsv",
        "claws/names-derived.tsv",
        "claws/tagger.msgpack",
        "claws/phrases.msgpack",
        "claws/portmanteaus.tsv",
    ),
    after=("teacher", "vectors"),
)
