"""Fits lexicons/semtag/confidence.tsv to the running text of `labels/calibration.tsv`."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages import semtag
from acamrit_pipeline.stages.semtag import tagger, tagset
from acamrit_pipeline.stages.semtag.batch import Batch
from acamrit_pipeline.stages.semtag.choosing import confidence
from acamrit_pipeline.stages.semtag.methods import LABELS, Method
from acamrit_pipeline.text.arrays import Floats, Mask
from acamrit_pipeline.text.columns import Labels
from tools.data import Data, data_parser
from tools.train.semtag.labelled import in_full

_PRIOR_WORDS = 10  # a method that has few labels stays near the figure for its kind of word


def defensible(tags: Labels, labels: Labels) -> Mask:
    """Whether each tag's first code is among those of its label."""
    codes = tags.map(lambda tag: tagset.field(tag, polarity=False)).tolist()
    return np.array([code in label.split() for code, label in zip(codes, labels.tolist())])


def _ceiling(right: Mask, shares: Floats, usual: float = 0, prior_words: int = 0) -> float:
    """What to multiply the shares by, so that they add up to the number that are right."""
    return min(0.99, float((right.sum() + usual * prior_words) / (shares.sum() + prior_words)))


def write(data: Data) -> None:
    tokens, labels = in_full(data, "calibration")
    batch, rows = Batch(tokens, semtag.load_lexicon()), np.flatnonzero(labels.test(bool))
    candidates = batch.candidates()
    verdicts = tagger.decide(batch, candidates)
    sense, method, kind, share = tagger.Verdicts._make(column[rows] for column in verdicts)
    right = defensible(candidates.tags[sense], labels[rows])
    usual = [_ceiling(right[kind == own], share[kind == own]) for own in confidence.KINDS]
    path = resources.LEXICONS / confidence.FILE
    lines = path.read_text(encoding="utf-8").splitlines()[:3]
    for own_method in list(Method)[1:]:
        cells = [(method == own_method) & (kind == own) for own in confidence.KINDS]
        fitted = [_ceiling(right[c], share[c], u, _PRIOR_WORDS) for c, u in zip(cells, usual)]
        figures = [0 if own_method is Method.UNKNOWN else round(100 * own) for own in fitted]
        lines.append("\t".join(map(str, [LABELS[own_method], *figures])))
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write(data_parser(__doc__).parse_args().data)
