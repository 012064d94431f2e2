"""The teacher: RoBERTa, fine-tuned on the marked sentences, which then labels many more."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from acamrit_pipeline.stages.opinions.model import REACH, ROLES, TONES
from acamrit_pipeline.text.arrays import (
    Floats,
    Ints,
    offsets,
    ranges,
    run_owners,
    run_sums,
    starts_run,
)
from acamrit_pipeline.text.columns import Labels
from tools.train.opinions import heads
from tools.train.opinions.heads import DEVICE, Batch, Outputs, tensor
from tools.train.opinions.lessons import Answers, Sentences

_IN_FULL = {"n't": "not", "nt": "not", "ca": "can", "wo": "will"}
_MOST_PIECES = 5  # of a word
_TRAINING_TOKENS, _LABELLING_TOKENS = 700, 24_000  # in a batch
_FRAMES = ("It was {} .", "I mean the {} .", "They {} it .")
_VECTOR_LAYERS = (2, 7, 12)
_VECTOR_WIDTH = 192


class Teacher(nn.Module):
    """A pretrained encoder under the same heads as the student's."""

    def __init__(self, pretrained: str) -> None:
        super().__init__()
        self.tokeniser = AutoTokenizer.from_pretrained(pretrained)
        self.encoder = AutoModel.from_pretrained(pretrained, add_pooling_layer=False).float()
        self.heads = heads.Heads(self.encoder.config.hidden_size, key=64, signs=128)
        self.to(DEVICE)

    def learn(self, sentences: Sentences, answers: Answers, steps: int) -> None:
        pieces, targets = (
            _Pieces(self, sentences.tokens.form, sentences.lengths),
            heads.Targets.of(answers),
        )
        groups = [
            {"params": self.encoder.parameters(), "lr": 4e-5},
            {"params": self.heads.parameters(), "lr": 5e-4},
        ]
        optimiser = torch.optim.AdamW(groups, fused=True)
        self.train()
        for _, chosen in zip(heads.schedule(optimiser, steps), _endless(sentences.lengths)):
            batch, outputs = self._outputs(pieces, chosen)
            heads.loss(outputs, batch, targets).backward()
            nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
        self.eval()

    @torch.no_grad()
    def label(self, sentences: Sentences) -> Answers:
        lengths = sentences.lengths
        pieces = _Pieces(self, sentences.tokens.form, lengths)
        roles = torch.zeros(len(sentences.tokens), ROLES, device=DEVICE)
        aims = torch.zeros(len(sentences.tokens), dtype=torch.long, device=DEVICE)
        tones = torch.zeros(len(lengths), TONES, device=DEVICE)
        for chosen in heads.in_batches(pieces.lengths.argsort(), lengths, _LABELLING_TOKENS):
            batch, outputs = self._outputs(pieces, chosen)
            roles[batch.rows], aims[batch.rows] = outputs.roles.softmax(1), outputs.links.argmax(1)
            tones[batch.sentences] = outputs.tones.softmax(1)
        links = _widened(aims.cpu().numpy() - REACH, roles.argmax(1).cpu().numpy(), lengths)
        return Answers(roles.half().cpu().numpy(), links, tones.cpu().numpy())

    @torch.no_grad()
    def vectors(self, words: Sequence[str]) -> Floats:
        """What the teacher knows of each word: its states in a few frames, reduced by PCA."""
        parts = []
        for frame in _FRAMES:
            tokens = frame.split()
            forms = Labels.of(
                [word if token == "{}" else token for word in words for token in tokens]
            )
            pieces = _Pieces(self, forms, np.full(len(words), len(tokens)))
            states = []
            for chosen in np.array_split(np.arange(len(words)), 1 + len(words) // 2000):
                with heads.half_precision():
                    layers = self.encoder(**pieces.padded(chosen), output_hidden_states=True)
                stacked = torch.cat([layers.hidden_states[n] for n in _VECTOR_LAYERS], dim=2)
                rows = chosen * len(tokens) + tokens.index("{}")
                states.append(pieces.means(stacked, np.arange(len(chosen)), rows))
            parts.append(torch.cat(states).float())
        whole = torch.cat(parts, dim=1)
        whole = (whole - whole.mean(0)) / whole.std(0)
        directions, sizes, _ = torch.pca_lowrank(whole, _VECTOR_WIDTH, niter=4)
        reduced = directions * sizes.sqrt()
        vectors: Floats = (reduced / reduced.std()).cpu().numpy()
        return vectors

    def _outputs(self, pieces: _Pieces, chosen: Ints) -> tuple[Batch, Outputs]:
        batch = Batch.of(chosen, pieces.bounds)
        lengths = pieces.bounds[chosen + 1] - pieces.bounds[chosen]
        with heads.half_precision():
            states = self.encoder(**pieces.padded(chosen)).last_hidden_state
            own = pieces.means(states, run_owners(lengths), ranges(pieces.bounds[chosen], lengths))
            return batch, self.heads(nn.functional.dropout(own, 0.1, self.training), batch)


class _Pieces:
    """Sentences as the encoder's word pieces."""

    def __init__(self, teacher: Teacher, forms: Labels, lengths: Ints) -> None:
        self._tokeniser = teacher.tokeniser
        spelled = [
            _IN_FULL.get(form, form.lower() if form[1:].isupper() else form) for form in forms.table
        ]
        spaced = [f" {form}" if form[0].isalnum() else form for form in spelled]
        each = [
            ids[:_MOST_PIECES]
            for ids in self._tokeniser(spaced, add_special_tokens=False)["input_ids"]
        ]
        sizes = np.array(list(map(len, each)))
        self._sizes = sizes[forms.codes]
        self._ids = np.concatenate(each)[ranges(offsets(sizes)[forms.codes], self._sizes)]
        self.bounds, self.lengths = offsets(lengths), run_sums(self._sizes, lengths)
        self._starts = offsets(self.lengths)
        self._places = 1 + offsets(self._sizes)[:-1] - np.repeat(self._starts[:-1], lengths)

    def padded(self, chosen: Ints) -> dict[str, Tensor]:
        lengths, padding = self.lengths[chosen], self._tokeniser.pad_token_id
        ids = np.full((len(chosen), lengths.max() + 2), padding)
        places = run_owners(lengths), ranges(np.ones_like(lengths), lengths)
        ids[places] = self._ids[ranges(self._starts[chosen], lengths)]
        ids[:, 0] = self._tokeniser.bos_token_id
        ids[np.arange(len(chosen)), lengths + 1] = self._tokeniser.eos_token_id
        return {"input_ids": tensor(ids), "attention_mask": tensor(ids != padding)}

    def means(self, states: Tensor, owners: Ints, rows: Ints) -> Tensor:
        """For some tokens, the mean of the states of their first and last pieces."""
        first = self._places[rows]
        owner, start, end = tensor(np.stack([owners, first, first + self._sizes[rows] - 1]))
        return (states[owner, start] + states[owner, end]) / 2


def _endless(lengths: Ints) -> Iterator[Ints]:
    """Batches of sentences of roughly one length, for ever."""
    draw = np.random.default_rng(0)
    while True:
        order = np.argsort(lengths * draw.uniform(0.5, 1.5, len(lengths)))
        batches = heads.in_batches(order, lengths, _TRAINING_TOKENS)
        yield from (batches[n] for n in draw.permutation(len(batches)))


def _widened(aims: Ints, roles: Ints, lengths: Ints) -> Ints:
    """Links to one token each, as links to the whole run of tokens that has its role."""
    rows = np.arange(len(aims))
    begins = starts_run(roles) | starts_run(run_owners(lengths)) | (roles == 0)
    run = (np.cumsum(begins) - 1)[rows + aims]
    edges = np.r_[np.flatnonzero(begins), len(aims)]
    links = np.c_[edges[run], edges[run + 1] - 1] - rows[:, None]
    widened: Ints = np.where(aims[:, None] == 0, 0, links.clip(-REACH, REACH)).astype(np.int8)
    return widened
