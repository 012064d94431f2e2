"""Trains and measures SEMTAG."""

from tools.train import Step

STEP = Step(
    reads=("ewt", "gum-spoken", "gum-written", "ami", "primock57", "rev16", "semcor", "wordnet"),
    writes=("semtag/model.msgpack",),
    after=("claws", "wordnet"),
)
