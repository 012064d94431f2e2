"""All that the network makes of a form out of context, kept from batch to batch."""

from __future__ import annotations

from threading import Lock

import numpy as np

from acamrit_pipeline.stages import network
from acamrit_pipeline.stages.claws import features, lexicon
from acamrit_pipeline.stages.claws.weights import model
from acamrit_pipeline.text.arrays import Ints, offsets
from acamrit_pipeline.text.tables import is_word

GAP = 0  # the row for what lies between sentences
KEPT_FORMS = 1 << 16  # at 1.5 kB each; past this, they are all forgotten


def style_of(form: str) -> tuple[bool, bool]:
    """Whether a token shows that its sentence is written with capitals, and with punctuation."""
    return form != form.lower() and form != "I", not is_word(form)


class Profiles:
    """What the network needs to know of each form met, in arrays with a row a form.

    Rows never change, and take no memory until used.
    """

    def __init__(self, room: int) -> None:
        weights, size = model(), room + 1
        width, hidden = len(weights.gap_vector), len(weights.window.bias)
        self.weights, self.room, self.count = weights, room, 1
        self.vectors = np.empty((size, width), np.int16)
        self.styles = np.empty((size, 2), np.bool_)
        self.states = np.empty((size, len(weights.plain.bias)), np.int16)
        self.tables = np.empty((len(weights.window.weights) // width, size, hidden), np.int16)
        self.rows: dict[str, int] = {}
        self._fill(GAP, weights.gap_vector[None])

    def add(self, forms: list[str]) -> None:
        if not forms:
            return
        start, end = self.count, self.count + len(forms)
        texts = list(map(lexicon.spelling, forms))
        cases = model().case_vectors.take(list(map(features.case_of, texts)), axis=0)
        self._fill(start, _word_vectors(list(map(str.lower, texts))) + cases)
        self.styles[start:end] = list(map(style_of, texts))
        self.rows.update(zip(forms, range(start, end)))
        self.count = end

    def _fill(self, start: int, vectors: Ints) -> None:
        rows = slice(start, start + len(vectors))
        self.vectors[rows], self.states[rows] = vectors, model().plain(vectors)
        network.window_tables(vectors, model().window, out=self.tables[:, rows])


class _Keeper:
    """The holder of the `Profiles` in use.

    It starts afresh when they are full, or when training has replaced the weights.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._kept: Profiles | None = None

    def of(self, forms: list[str]) -> tuple[Profiles, Ints]:
        """Profiles that include these distinct forms, and the row of each."""
        with self._lock:
            kept = self._kept
            if not kept or kept.weights is not model() or len(kept.rows) + len(forms) > kept.room:
                kept = self._kept = Profiles(max(KEPT_FORMS, len(forms)))
            rows = np.array([kept.rows.get(form, GAP) for form in forms], np.intp)
            new = np.flatnonzero(rows == GAP)
            rows[new] = kept.count + np.arange(len(new))
            kept.add([forms[place] for place in new.tolist()])
        return kept, rows


profiles_of = _Keeper().of


def _word_vectors(words: list[str]) -> Ints:
    """The stored vector of each word, or if training never met it the sum of its features'."""
    weights = model()
    rows = np.array([weights.rows.get(word, -1) for word in words])
    vectors = weights.vectors.take(rows, axis=0)
    unknown = np.flatnonzero(rows < 0)
    described = [features.of_word(words[place]) for place in unknown.tolist()]
    feature_rows = [weights.feature_rows.get(name, 0) for names in described for name in names]
    starts = offsets(list(map(len, described)))[:-1]
    sums = np.add.reduceat(weights.feature_vectors[feature_rows], starts, dtype=np.int16)
    vectors[unknown] = sums.clip(-128, 127)
    return vectors
