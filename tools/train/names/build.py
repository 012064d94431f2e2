"""Rewrites lexicons/names: the network that finds names, and the lists that masking reads.

A first network learns from the labelled corpora, and labels more text for the one that is shipped.
"""

from __future__ import annotations

from acamrit_pipeline.disk.packfile import pack
from acamrit_pipeline.stages.names.finder import FORMAT, WEIGHTS
from tools.data import Data, data_parser
from tools.train.names import copies, facts, lesson, lists, relabelling, student
from tools.train.names.copies import Labelled, Mixture


def _train(text: list[Labelled], known: facts.Vocabulary, mixture: Mixture, passes: int) -> None:
    windowed, tags = student.windowed(list(copies.of(text, mixture)), known)
    WEIGHTS.write_bytes(pack(*FORMAT, student.train(windowed, tags, known, passes)))


def build(data: Data) -> None:
    lists.write()
    examples = lesson.gum(data) + lesson.ewt(data, lesson.second_opinion(data))
    text = lesson.texts(data, examples)
    known = facts.vocabulary(lesson.vocabulary(text), text)
    treebanks, semcor = relabelling.given(examples), relabelling.given(list(lesson.semcor()))
    _train(2 * treebanks + semcor, known, Mixture(6000, swapped=0.15, recased=0.1), passes=8)
    labelled = {tuple(forms) for forms, _ in examples}
    guessed = relabelling.guessed([forms for forms in text if tuple(forms) not in labelled])
    _train(6 * treebanks + semcor + guessed, known, Mixture(20_000, 0.2, 0.3), passes=4)


if __name__ == "__main__":
    build(data_parser(__doc__).parse_args().data)
