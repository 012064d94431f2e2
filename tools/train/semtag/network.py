"""SEMTAG's network, as `semtag.choosing.choice` runs it, in the form that can be trained."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, embedding

from acamrit_pipeline.stages.network import UNIT
from acamrit_pipeline.stages.ranking.ranker import FIRST_LABEL, UNKNOWN
from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.stages.semtag.choosing import context, model
from acamrit_pipeline.stages.semtag.choosing.choice import SUBJECT_WEIGHT
from acamrit_pipeline.text.arrays import Ints
from tools.train.claws import fitting
from tools.train.semtag import topics
from tools.train.semtag.lessons import NO_OPTION, Rows

WORD_WIDTH, TAG_WIDTH, HIDDEN = 24, 8, 48
OWN_VECTOR_FROM = 60  # uses of a lemma
DROPOUT, FORGETTING = 0.2, 0.1
# Penalties on the squares of a sense's own weights, however many examples it has.
PENALTIES = {"neighbours": 10.0, "topic": 10.0, "bias": 2.0, "skew": 0.1}
PLAIN_WEIGHT = 1


class Network(nn.Module):
    """The network. A sense's vector is its code's, its definitions' and one of its own, summed."""

    def __init__(self, known: topics.Topics, tags: list[str], rows: Rows) -> None:
        super().__init__()
        self.known, self.tag_names = known, tags
        definitions, is_option = known.of_senses(), rows.priors > NO_OPTION
        code_count = len(tagset.code_numbers())
        code_of = {key: code for key, (code, _) in definitions.items()}
        code_of |= dict(zip(rows.keys[is_option].tolist(), rows.codes[is_option].tolist()))
        self.keys = np.array(sorted(code_of), np.uint32)
        self.codes = torch.tensor([*range(code_count), *map(code_of.get, self.keys.tolist())])
        self.definitions = torch.zeros(len(self.codes), topics.WIDTH)
        defined = code_count + self.keys.searchsorted(np.array(list(definitions), np.uint32))
        self.definitions[defined] = torch.tensor(
            np.array([v for _, v in definitions.values()])
        ).float()
        uses = np.bincount(self._senses(rows)[is_option], minlength=len(self.codes))
        self.uses = torch.tensor(np.maximum(uses, 1)).float()

        self.pretrained = torch.tensor(known.of_words).float()
        has_own = torch.tensor(known.counts >= OWN_VECTOR_FROM)
        has_own[:FIRST_LABEL] = True
        self.own_rows = torch.where(has_own, has_own.cumsum(0) - 1, UNKNOWN)
        self.own_words = nn.Parameter(0.05 * torch.randn(int(has_own.sum()), WORD_WIDTH))
        self.from_pretrained = nn.Linear(topics.WIDTH, WORD_WIDTH, bias=False)
        self.tags = nn.Parameter(0.3 * torch.randn(FIRST_LABEL + len(tags), TAG_WIDTH))
        self.hidden = nn.Linear(
            context.WORD_SLOTS * WORD_WIDTH + context.TAG_SLOTS * TAG_WIDTH, HIDDEN
        )
        self.of_codes = nn.Parameter(0.02 * torch.randn(code_count, HIDDEN + topics.WIDTH))
        self.code_bias = nn.Parameter(torch.zeros(code_count))  # for the words with one sense only
        self.definition_weight = nn.Parameter(torch.ones(()))
        self.own = nn.Parameter(torch.zeros(len(self.codes), HIDDEN + topics.WIDTH + 1))
        self.skews = nn.Parameter(torch.zeros(len(self.codes), int(rows.skew.max()) + 1))
        widths = {"neighbours": HIDDEN, "topic": topics.WIDTH, "bias": 1}
        self.penalties = torch.cat([PENALTIES[name] * torch.ones(n) for name, n in widths.items()])

    def _senses(self, rows: Rows) -> Ints:
        return model.sense_rows(self.keys, rows.keys, rows.codes)

    def _word_vectors(self, words: Tensor) -> Tensor:
        own = embedding(self.own_rows[words], self.own_words)
        total: Tensor = own + self.from_pretrained(self.pretrained[words])
        return total

    def _sense_vectors(self, senses: Tensor, own: Tensor) -> Tensor:
        defined = nn.functional.pad(self.definitions[senses] * self.definition_weight, (HIDDEN, 0))
        return embedding(self.codes[senses], self.of_codes) + defined + own[:, :-1]

    def _contexts(self, rows: Rows) -> Tensor:
        words = torch.from_numpy(rows.words).long()
        words, kinds = (words * (torch.rand(words.shape) > FORGETTING)).unique(return_inverse=True)
        tags = embedding(torch.from_numpy(rows.tags).long(), self.tags)
        inputs = torch.cat(
            [embedding(kinds, self._word_vectors(words)).flatten(1), tags.flatten(1)], 1
        )
        hidden = fitting.dropped(self.hidden(inputs).relu(), DROPOUT, True)
        topic = rows.near + rows.subject.astype(np.float32) * SUBJECT_WEIGHT
        return torch.cat([hidden, torch.from_numpy(topic) / UNIT], dim=1)

    def loss(self, batch: tuple[Rows, Rows]) -> Tensor:
        rows, plain = batch
        token, rank = np.nonzero(rows.priors > NO_OPTION)
        senses, owners = torch.from_numpy(self._senses(rows)[token, rank]), torch.from_numpy(token)
        own, skew = embedding(senses, self.own), torch.from_numpy(rows.skew[token])
        skews = embedding(senses, self.skews).gather(1, skew[:, None])[:, 0] * (skew > 0)
        contexts = self._contexts(rows).index_select(0, owners)
        learnt = (contexts * self._sense_vectors(senses, own)).sum(1) + own[:, -1] + skews
        places = owners, torch.from_numpy(rank)
        scores = torch.from_numpy(rows.priors).index_put(places, learnt, accumulate=True)
        total = -(scores.log_softmax(1) * torch.from_numpy(rows.targets)).sum()
        squares = own**2 @ self.penalties + skews**2 * PENALTIES["skew"]
        total = total + (squares / self.uses[senses]).sum() / 2
        fields = self._contexts(plain) @ self.of_codes.T + self.code_bias
        practice = cross_entropy(fields, torch.from_numpy(plain.codes[:, 0]))
        return total / len(rows.skew) + practice * PLAIN_WEIGHT

    def parts(self) -> dict[str, Any]:
        """What `model.Model.of` reads."""
        words = self._word_vectors(torch.arange(len(self.pretrained)))
        senses = self._sense_vectors(torch.arange(len(self.codes)), self.own)
        return {
            "codes": list(tagset.code_numbers()),
            "words": "\n".join(self.known.words),
            "tags": self.tag_names,
            "word_vectors": fitting.stored_vectors(words, np.int8),
            "tag_vectors": fitting.stored_vectors(self.tags, np.int8),
            "hidden": fitting.stored_layer(self.hidden),
            "topic_vectors": self.known.stored(),
            "sense_keys": self.keys,
            "sense_vectors": fitting.stored_vectors(senses, np.int8),
            "biases": fitting.stored_vectors(self.own[:, -1]),
        }
