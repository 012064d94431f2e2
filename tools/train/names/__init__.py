"""Builds the stage that finds names, and the word lists that masking uses."""

from tools.data import SPEECH, TREEBANKS
from tools.train import Step

STEP = Step(
    reads=(*TREEBANKS, *SPEECH, "masc_tagged", "semcor", "wordnet"),
    writes=(
        "names/model.msgpack",
        "names/public-places.tsv",
        "names/first-names.tsv",
        "names/nicknames.tsv",
    ),
    after=("claws",),
    before=("semtag",),
)
