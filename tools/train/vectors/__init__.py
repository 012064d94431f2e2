"""Fits the word vectors, so that a text's vector matches that of a large sentence encoder."""

from tools.data import SPEECH, TREEBANKS
from tools.train import Step

STEP = Step(
    reads=(*TREEBANKS, *SPEECH, "masc_tagged", "semcor", "wordnet"),
    writes=("vectors/common.msgpack", "vectors/rare.msgpack"),
)
