"""Tags short texts, for the tests of MATRIX and GENESIS."""

from functools import cache

from acamrit_pipeline.stages import semtag
from acamrit_pipeline.stages.annotate import Annotator
from acamrit_pipeline.text.transcript import Speaker, Transcript, Turn


@cache
def _annotator():
    return Annotator(semtag.load_lexicon())


def tagged(*documents):
    """The tokens of some documents, in which " / " parts the turns."""
    transcripts = [
        Transcript(
            f"{number}.txt", "typed", [Speaker("R")], [Turn(0, turn) for turn in text.split(" / ")]
        )
        for number, text in enumerate(documents)
    ]
    return _annotator().annotate(transcripts).tokens
