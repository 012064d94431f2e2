"""Trains and measures SEMTAG."""

from tools.data import SPEECH, TREEBANKS
from tools.train import Step

STEP = Step(
    reads=(*TREEBANKS, *SPEECH, "semcor", "wordnet"),
    writes=("semtag/model.msgpack", "semtag/confidence.tsv"),
    after=("claws", "vectors", "wordnet"),
)
