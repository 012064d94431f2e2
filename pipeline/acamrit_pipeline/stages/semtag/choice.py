"""Choosing among a word's senses by likelihood, proximity, the context model and the domain."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.stages.semtag.context import Context
from acamrit_pipeline.stages.semtag.methods import Method
from acamrit_pipeline.stages.semtag.model import Model
from acamrit_pipeline.text.arrays import Floats, Ints

_DOMAIN_BONUS = 2.6  # enough to lift a third or fourth sense over the first
_PROJECT_FIRMNESS = 1.4  # a project's own ranking counts for this much more than ours


class Choice(NamedTuple):
    """The sense chosen for each token of a context."""

    sense: Ints
    share: Floats  # of the probability
    method: Ints  # what moved it to the front, or LIKELIHOOD if it was there already


@dataclass(frozen=True, eq=False)
class Chooser:
    """The judge between a token's senses, which weighs the evidence of each technique."""

    model: Model
    domain: frozenset[str]

    def choose(self, context: Context) -> Choice:
        evidence = {
            Method.LIKELIHOOD: self._likelihood(context),
            Method.PROXIMITY: self._proximity(context),
            Method.CONTEXT_MODEL: sum(map(self.model.weights.take, context.slots())),
        }
        if self.domain:
            evidence[Method.DOMAIN] = self._domain(context)
        parts = np.array(list(evidence.values()))
        best, share = _best_of_each(parts.sum(axis=0), context)
        gains = parts[:, best] - parts[:, context.starts]
        method = np.array(list(evidence), np.uint8)[gains.argmax(axis=0)]
        method[best == context.starts] = Method.LIKELIHOOD
        return Choice(context.senses[best], share, method)

    def _likelihood(self, context: Context) -> Floats:
        is_project = context.candidates.method[context.rows] == Method.PROJECT
        firmness = np.where(is_project, np.float32(_PROJECT_FIRMNESS), np.float32(1))
        return context.candidates.priors[context.senses] * firmness[context.owners]

    def _proximity(self, context: Context) -> Floats:
        topic = context.topic() * np.float32(self.model.topic)
        return context.proximity(self.model.company) + topic

    def _domain(self, context: Context) -> Floats:
        within = context.candidates.tags.test(self._is_in_domain)
        return within[context.senses] * np.float32(_DOMAIN_BONUS)

    def _is_in_domain(self, tag: str) -> bool:
        parts = tagset.parse(tag).parts if tag else ()
        return any(self.domain.intersection(tagset.lineage(part.code)) for part in parts)


def _best_of_each(scores: Floats, context: Context) -> tuple[Ints, Floats]:
    """Each token's first option with the top score, and its share by softmax."""
    best, top = context.starts.copy(), scores[context.starts]
    live = np.arange(len(best))
    for rank in range(1, int(context.counts.max())):
        live = live[context.counts[live] > rank]
        option = context.starts[live] + rank
        better = np.flatnonzero(scores[option] > top[live])
        best[live[better]], top[live[better]] = option[better], scores[option[better]]
    return best, 1 / np.bincount(context.owners, np.exp(scores - top[context.owners]))
