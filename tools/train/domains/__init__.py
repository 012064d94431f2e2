"""Counts how often general talk uses each topical field."""

from tools.data import SPEECH
from tools.train import Step

STEP = Step(reads=(*SPEECH, "cabnc"), writes=("semtag/domains.tsv",), after=("semtag",))
