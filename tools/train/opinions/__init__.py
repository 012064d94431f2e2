"""Trains the networks of OPINIONS, by way of a teacher fine-tuned from RoBERTa."""

from tools.data import SPEECH, TREEBANKS
from tools.train import Step

STEP = Step(
    reads=(*TREEBANKS, *SPEECH, "films", "wordnet"),
    writes=("opinions/model.msgpack",),
    after=("matrix", "semtag"),
)
