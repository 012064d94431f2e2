"""Finds the file of a project that an imported text repeats, though masked or laid out anew."""

from __future__ import annotations

import re
from collections.abc import Iterable

import numpy as np

from acamrit_pipeline.readers.shared.marks import MARK
from acamrit_pipeline.text.arrays import Ints, distinct, ranges
from acamrit_tui.export.privacy.excerpts import Excerpt
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hidden import hidden

LEAST_SHARED = 0.85  # of each text's runs of three words, for the two to be one
_WORD = re.compile(r"[^\W\d_]+")
_LABEL = re.compile(r"^[^:\n]{1,60}:", re.MULTILINE)
_MOST_HOLDERS, _TRIED = 20, 5  # files with a run, for it to tell; the likeliest files to compare


class Recogniser:
    """An index of the runs of words in a project's files."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._edges = corpus, corpus.text.first_rows("tokens")
        documents = range(len(corpus.text.documents))
        self._runs = [_runs([self._text_of(self._rows(own))]) for own in documents]
        every = np.concatenate(self._runs)
        order = np.argsort(every)
        self._every = every[order]
        self._holders = np.repeat(documents, [*map(len, self._runs)])[order]

    def file_of(self, text: str) -> str:
        """The file that has nearly all of a text, and whose answers the text has; or nothing."""
        said = _runs(MARK.sub("\n", _LABEL.sub("", text)).split("\n"))
        first = self._every.searchsorted(said)
        counts = self._every.searchsorted(said, "right") - first
        votes = np.bincount(self._holders[ranges(first, counts * (counts <= _MOST_HOLDERS))])
        likeliest = np.argsort(-votes, kind="stable")[:_TRIED].tolist()
        holders = [own for own in likeliest if _share(said, self._runs[own]) >= LEAST_SHARED]
        whole = _runs([text]) if holders else said
        shares = {own: _share(self._answers(own), whole) for own in holders}
        best = max(shares, key=shares.__getitem__, default=None)
        if best is None or shares[best] < LEAST_SHARED:
            return ""
        return self._corpus.text.documents.name.at(best)

    def _rows(self, document: int) -> Ints:
        return np.arange(self._edges[document], self._edges[document + 1])

    def _text_of(self, rows: Ints) -> str:
        return Excerpt.of(self._corpus.text.tokens, rows).text

    def _answers(self, document: int) -> Ints:
        """The runs in what respondents say, less those that an export would mask or cut."""
        text, rows = self._corpus.text, self._rows(document)
        is_answer = self._corpus.people.is_respondent[text.turn_speakers[text.turn_of(rows)]]
        is_withheld = hidden(self._corpus).covers(rows) | text.tokens.name[rows].test(bool)
        return _runs(MARK.sub("\n", self._text_of(rows[is_answer & ~is_withheld])).split("\n"))


def _runs(texts: Iterable[str]) -> Ints:
    """The distinct hashes of the runs of three words within each of some texts."""
    lists = (_WORD.findall(text.lower()) for text in texts)
    hashes = [hash(run) for words in lists for run in zip(words, words[1:], words[2:])]
    return distinct(np.array(hashes, np.int64))


def _share(runs: Ints, among: Ints) -> float:
    return float(np.isin(runs, among, assume_unique=True).mean()) if len(runs) else 0.0
