"""The order of work: look words up, find idioms, apply rules, then choose among what is left."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.stages.semtag.batch import Batch
from acamrit_pipeline.stages.semtag.context import Context
from acamrit_pipeline.stages.semtag.lexicon import Lexicon
from acamrit_pipeline.stages.semtag.methods import CONFIDENCES, LABELS, Method
from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.columns import Labels, combine
from acamrit_pipeline.text.tables import Tokens

_MOVABLE = (Method.LIKELIHOOD, Method.PROJECT)  # an idiom or a guess keeps its own method


def tag(tokens: Tokens, lexicon: Lexicon) -> None:
    """Assign `sem`, `sem_others`, `sem_confidence`, `sem_method`, `idiom` and `idiom_name`."""
    batch = Batch(tokens, lexicon)
    candidates = batch.candidates()
    sense = candidates.starts.take(candidates.list)
    share = candidates.likelihoods.take(candidates.list)
    method = candidates.method.copy()
    confidence = np.array(CONFIDENCES, np.float32).take(method)
    is_ranked = candidates.is_ambiguous & (method <= np.uint8(Method.PART_OF_SPEECH))
    method[np.flatnonzero(is_ranked)] = Method.LIKELIHOOD
    rows = batch.undecided(candidates)
    if len(rows):
        choice = lexicon.chooser.choose(Context(tokens, candidates, rows))
        sense[rows], share[rows] = choice.sense, choice.share
        moved = (choice.method != Method.LIKELIHOOD) & np.isin(method[rows], _MOVABLE)
        method[rows[moved]] = choice.method[moved]
    leader = batch.leader
    sense = sense.take(leader)
    tokens.sem = candidates.tags[sense]
    tokens.sem_others = _others(sense, batch)
    tokens.sem_confidence = (confidence * share).round().astype(np.uint8).take(leader)
    tokens.sem_method = Labels(method.take(leader), list(LABELS))
    tokens.idiom, tokens.idiom_name = batch.idiom, batch.idiom_name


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
