"""Trains the network of GENESIS."""

from tools.data import TREEBANKS
from tools.train import Step

STEP = Step(
    reads=(*TREEBANKS, "rev16"),
    writes=("genesis/pronouns.msgpack",),
    after=("first_names", "semtag"),
)
