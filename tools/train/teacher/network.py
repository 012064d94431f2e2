"""One encoder with a head for each of: tags, dependencies, senses and antecedents."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from tools.train.teacher import sheet
from tools.train.teacher.sheet import Sheet
from tools.train.teacher.windows import Batch

_WIDTH = 384
_FURTHEST = 64  # pointers tell distances apart up to this, and beyond it in steps of 16
_RULED_OUT = -1e4
_SENSE_WEIGHTS = (0, 1, 4, 0.3)  # by `sense_source`
SPECIAL_ANSWERS = (sheet.NO_ANTECEDENT, sheet.TOO_FAR)  # the first columns of `antecedents`


def _hidden_layer(inputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, _WIDTH), nn.GELU(), nn.Dropout(0.15))


class _Pointer(nn.Module):
    """A layer that scores every word as the one that each word points to."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.source, self.target = _hidden_layer(inputs), _hidden_layer(inputs)
        self.match = nn.Linear(_WIDTH, _WIDTH)
        self.distance = nn.Linear(_WIDTH, 4 * _FURTHEST)

    def forward(self, words: Tensor) -> Tensor:
        source, places = self.source(words), torch.arange(words.shape[1], device=words.device)
        scores = self.match(source) @ self.target(words).transpose(1, 2) / _WIDTH**0.5
        apart = places[None] - places[:, None]
        near = apart.clamp(-_FURTHEST, _FURTHEST)
        steps = near + (apart - near) // 16 + 2 * _FURTHEST
        total: Tensor = scores.float() + self.distance(source).float().gather(
            2, steps.expand(len(words), -1, -1)
        )
        return total


class Teacher(nn.Module):
    """The slow network whose labels the shipped ones learn from."""

    def __init__(self, encoder: Any, text: Sheet) -> None:
        super().__init__()
        self.encoder, width = encoder, encoder.config.hidden_size
        sizes = {
            name: len(sheet.as_strings(text[f"{name}_names"]))
            for name in ("tag", "upos", "relation", "sense")
        }
        self.tag, self.upos = nn.Linear(width, sizes["tag"]), nn.Linear(width, sizes["upos"])
        self.relation = nn.Sequential(
            _hidden_layer(2 * width), nn.Linear(_WIDTH, sizes["relation"])
        )
        # WordNet's senses only roughly fit the tagset's conventions, so they have a layer of their
        # own to add, and labelling goes without it.
        self.sense, self.old_sense = (nn.Linear(width, sizes["sense"]) for _ in range(2))
        self.head, self.antecedent = _Pointer(width), _Pointer(width)
        self.no_antecedent = nn.Sequential(
            _hidden_layer(width), nn.Linear(_WIDTH, len(SPECIAL_ANSWERS))
        )

    def words(self, batch: Batch) -> Tensor:
        """A vector for each word: the mean of its first piece's and its last's."""
        pieces = self.encoder(batch["pieces"], attention_mask=batch["is_piece"]).last_hidden_state
        mean = (_pick(pieces, batch["first"]) + _pick(pieces, batch["last"])) / 2
        return nn.functional.dropout(mean, 0.1, self.training)

    def heads(self, words: Tensor, batch: Batch) -> Tensor:
        """The score of each word of its sentence as each word's head. The root heads itself."""
        sentence = batch["sentence"]
        scores: Tensor = self.head(words)
        return scores.masked_fill(sentence[:, None] != sentence[:, :, None], _RULED_OUT)

    def relations(self, words: Tensor, heads: Tensor) -> Tensor:
        scores: Tensor = self.relation(torch.cat([words, _pick(words, heads)], dim=2))
        return scores

    def antecedents(self, words: Tensor) -> Tensor:
        """Log probabilities of the special answers, and then of each earlier word."""
        scores = self.antecedent(words)
        scores = scores.masked_fill(torch.ones_like(scores, dtype=torch.bool).triu(), _RULED_OUT)
        return torch.cat([self.no_antecedent(words).float(), scores], dim=2).log_softmax(2)

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        words, source = self.words(batch), batch["sense_source"]
        senses = self.sense(words) + self.old_sense(words) * (source == sheet.OLD)[..., None]
        weights = torch.tensor(_SENSE_WEIGHTS).to(words.device, non_blocking=True)[source]
        relations, has_head = self.relations(words, batch["head"]), batch["has_head"]
        return {
            "tag": _loss(self.tag(words), batch["tag"], batch["tag"] > 0),
            "upos": _loss(self.upos(words), batch["upos"], batch["upos"] > 0) / 2,
            "head": _loss(self.heads(words, batch), batch["head"], has_head),
            "relation": _loss(relations, batch["relation"], has_head),
            "sense": _loss(senses, batch["sense"], weights) / 2,
            "antecedent": self._antecedent_loss(words, batch) / 2,
        }

    def _antecedent_loss(self, words: Tensor, batch: Batch) -> Tensor:
        """Any earlier mention of the entity is right, and so is none if no noun has named it."""
        entities = batch["entity"], batch["second_entity"]
        pairs = [
            (a[:, :, None] == b[:, None]) & (a[:, :, None] > 0) for a in entities for b in entities
        ]
        same = torch.stack(pairs).any(0).tril(-1)
        naming = batch["naming"]
        special = torch.stack([naming != sheet.NAMED, (naming == sheet.NAMED) & ~same.any(2)], 2)
        wrong = ~torch.cat([special, same], dim=2)
        right = self.antecedents(words).masked_fill(wrong, _RULED_OUT).logsumexp(2)
        return _mean(-right, naming > 0)


def _pick(vectors: Tensor, places: Tensor) -> Tensor:
    return vectors.gather(1, places[..., None].expand(-1, -1, vectors.shape[2]))


def _mean(losses: Tensor, weights: Tensor) -> Tensor:
    """A batch with only a few labels of some kind should not swing the network by them."""
    return (losses * weights).sum() / weights.sum().clamp(min=100)


def _loss(scores: Tensor, wanted: Tensor, weights: Tensor) -> Tensor:
    losses = cross_entropy(scores.flatten(0, 1).float(), wanted.flatten(), reduction="none")
    return _mean(losses, weights.flatten())
