"""Counts the shipped norms."""

from tools.data import SPEECH
from tools.train import Step

STEP = Step(
    reads=(*SPEECH, "cabnc"),
    writes=("norms/conversation.msgpack", "norms/work.msgpack"),
    after=("genesis", "matrix"),
)
