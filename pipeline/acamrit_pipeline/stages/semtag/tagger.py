"""The order of work: look words up, find idioms, apply rules, then choose among what is left."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from acamrit_pipeline.stages.semtag.batch import Batch
from acamrit_pipeline.stages.semtag.choosing import confidence
from acamrit_pipeline.stages.semtag.lexicon import Lexicon
from acamrit_pipeline.stages.semtag.methods import LABELS, Method
from acamrit_pipeline.stages.semtag.readings import Candidates
from acamrit_pipeline.text.arrays import Floats, Ints, mask_of
from acamrit_pipeline.text.columns import Labels, combine
from acamrit_pipeline.text.tables import Tokens

_MOVABLE = (Method.LIKELIHOOD, Method.PROJECT)  # an idiom or a guess keeps its own method


class Verdicts(NamedTuple):
    """What was decided for each token."""

    sense: Ints
    method: Ints
    kind: Ints  # as in `confidence.KINDS`
    share: Floats


def tag(tokens: Tokens, lexicon: Lexicon) -> None:
    """Assign `sem`, `sem_others`, `sem_confidence`, `sem_method`, `idiom` and `idiom_name`."""
    batch = Batch(tokens, lexicon)
    candidates = batch.candidates()
    sense, method, kind, share = decide(batch, candidates)
    tokens.sem = candidates.tags[sense]
    tokens.sem_others = _others(sense, batch)
    tokens.sem_confidence = confidence.percent(method, kind, share)
    tokens.sem_method = Labels(method, list(LABELS))
    tokens.idiom, tokens.idiom_name = batch.idiom, batch.idiom_name


def decide(batch: Batch, candidates: Candidates) -> Verdicts:
    sense, method = candidates.starts.take(candidates.list), candidates.method.copy()
    share = np.ones(len(sense), np.float32)
    is_ranked = candidates.is_ambiguous & (method <= np.uint8(Method.PART_OF_SPEECH))
    method[np.flatnonzero(is_ranked)] = Method.LIKELIHOOD
    rows = batch.undecided(candidates)
    if len(rows):
        choice = batch.lexicon.chooser.choose(batch.tokens, candidates, rows)
        sense[rows], share[rows] = choice.sense, choice.share
        moved = (choice.method != Method.LIKELIHOOD) & np.isin(method[rows], _MOVABLE)
        method[rows[moved]] = choice.method[moved]
    kind = confidence.kinds_of(candidates.codes.take(sense), mask_of(rows, len(sense)))
    return Verdicts._make(column.take(batch.leader) for column in (sense, method, kind, share))


def _others(sense: Ints, batch: Batch) -> Labels:
    """Each token's other candidates, worked out once for each pair of sense and word's own list."""
    readings = batch.readings
    own, size = np.array(readings.lists)[batch.word_reading], len(readings.owners)
    changed = np.flatnonzero(np.array(readings.owners)[sense] != own)  # by an idiom or a rule
    distinct, numbers = np.unique(own[changed] * size + sense[changed], return_inverse=True)
    keys = sense.copy()
    keys[changed] = size + numbers
    examples, kinds = combine([Labels(keys, [""] * (size + len(distinct)))])
    others = map(readings.others, sense[examples].tolist(), own[examples].tolist())
    return Labels.of(list(others))[kinds]
