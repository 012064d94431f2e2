"""Choosing among a word's senses by likelihood, proximity, the context model and the domain."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.stages.network import UNIT, blocks, rectify
from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.stages.semtag.choosing.context import Context, Options
from acamrit_pipeline.stages.semtag.choosing.model import Model
from acamrit_pipeline.stages.semtag.methods import Method
from acamrit_pipeline.stages.semtag.readings import Candidates
from acamrit_pipeline.text.arrays import Floats, Ints
from acamrit_pipeline.text.tables import Tokens

SUBJECT_WEIGHT = 2  # a subject's mean vector is short beside that of a few words
_DOMAIN_BONUS = 7.0  # enough to lift a third or fourth sense over the first
_MARGIN = 1.0  # the labels are finer than the conventions, so a first sense must be clearly beaten
_PROJECT_FIRMNESS = 1.4  # a project's own ranking counts for this much more than ours
_BLOCK = 2048  # tokens whose evidence stays in the processor's cache
_LEARNT = (Method.CONTEXT_MODEL, Method.PROXIMITY, Method.DOMAIN)


class Choice(NamedTuple):
    """The sense chosen for each of some tokens."""

    sense: Ints
    share: Floats  # of the probability
    method: Ints  # what moved it to the front, or LIKELIHOOD if it was there already


class _Evidence(NamedTuple):
    """The vectors of some tokens' contexts, in the order of `_LEARNT`."""

    neighbours: Floats
    near: Floats
    subject: Floats


@dataclass(frozen=True, eq=False)
class Chooser:
    """The judge between a token's senses, which weighs the evidence of each technique."""

    model: Model
    domain: frozenset[str]
    subject_weight: int = SUBJECT_WEIGHT

    def choose(self, tokens: Tokens, candidates: Candidates, rows: Ints) -> Choice:
        """Choose for some rows, of which there is at least one."""
        context = Context(tokens, candidates, self.model.vocabularies)
        bonuses = candidates.tags.test(self._is_in_domain) * np.float32(_DOMAIN_BONUS)
        parts = [
            self._choose_block(context, candidates, bonuses, rows[block])
            for block in blocks(len(rows), _BLOCK)
        ]
        return Choice._make(map(np.concatenate, zip(*parts)))

    def _choose_block(
        self, context: Context, candidates: Candidates, bonuses: Floats, rows: Ints
    ) -> Choice:
        options, evidence = Options.of(candidates, rows), self._evidence(context, rows)
        senses = self.model.rows_of(options.keys, options.codes)
        is_project = candidates.method[rows] == Method.PROJECT
        firmness = np.where(is_project, np.float32(_PROJECT_FIRMNESS), np.float32(1))
        scores = candidates.priors[options.senses] * firmness[options.owners]
        scores += self._learnt(evidence, options.owners, senses)
        scores[options.starts] += _MARGIN
        bonus = bonuses[options.senses]
        best, share = _best_of_each(scores + bonus, options)

        moved = np.flatnonzero(best != options.starts)
        won, lost = best[moved], options.starts[moved]
        gains = self._gains(evidence, moved, senses[won], senses[lost])
        gains[_LEARNT.index(Method.DOMAIN)] += bonus[won] - bonus[lost]
        method = np.full(len(rows), Method.LIKELIHOOD, np.uint8)
        method[moved] = np.array(_LEARNT)[gains.argmax(axis=0)]
        return Choice(options.senses[best], share, method)

    def _evidence(self, context: Context, rows: Ints) -> _Evidence:
        model = self.model
        words, tags = context.neighbours(rows)
        vectors = model.word_vectors.take(words, axis=0), model.tag_vectors.take(tags, axis=0)
        inputs = np.hstack([own.reshape(len(rows), -1) for own in vectors])
        hidden = np.rint(rectify(model.hidden(inputs)))
        near, subject = context.topics(rows, model.topic_vectors)
        return _Evidence(hidden, near, subject * self.subject_weight)

    def _learnt(self, evidence: _Evidence, owners: Ints, senses: Ints) -> Floats:
        """Each option's log odds. The products are of whole numbers, so the same in any batch."""
        contexts = np.hstack([evidence.neighbours, evidence.near + evidence.subject])
        scores = self.model.biases.take(senses) * np.float32(UNIT)
        for block in blocks(len(senses)):
            vectors = self.model.sense_vectors.take(senses[block], axis=0).astype(np.float32)
            scores[block] += np.einsum("ij,ij->i", contexts.take(owners[block], axis=0), vectors)
        return scores / np.float32(UNIT * UNIT)

    def _gains(self, evidence: _Evidence, tokens: Ints, won: Ints, lost: Ints) -> Floats:
        """How much each kind of evidence favours one sense over another: (kinds, tokens)."""
        vectors = self.model.sense_vectors
        apart = np.subtract(vectors[won], vectors[lost], dtype=np.float32)
        of_neighbours, of_topic = np.hsplit(apart, [evidence.neighbours.shape[1]])
        pairs = zip(evidence, (of_neighbours, of_topic, of_topic))
        gains: Floats = np.array([np.einsum("ij,ij->i", own[tokens], by) for own, by in pairs])
        return gains / (UNIT * UNIT)

    def _is_in_domain(self, tag: str) -> bool:
        parts = tagset.parse(tag).parts if tag and self.domain else ()
        return any(self.domain.intersection(tagset.lineage(part.code)) for part in parts)


def _best_of_each(scores: Floats, options: Options) -> tuple[Ints, Floats]:
    """Each token's first option with the top score, and its share by softmax."""
    best, top = options.starts.copy(), scores[options.starts]
    live = np.arange(len(best))
    for rank in range(1, int(options.counts.max())):
        live = live[options.counts[live] > rank]
        option = options.starts[live] + rank
        better = np.flatnonzero(scores[option] > top[live])
        best[live[better]], top[live[better]] = option[better], scores[option[better]]
    return best, 1 / np.bincount(options.owners, np.exp(scores - top[options.owners]))
