"""Trains the network of MATRIX."""

from tools.data import TREEBANKS
from tools.train import Step

STEP = Step(reads=TREEBANKS, writes=("matrix/links.msgpack",), after=("claws", "teacher"))
