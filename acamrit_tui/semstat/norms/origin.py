"""Whose words a saved norm counts, so that it can be counted again without one of them."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from acamrit_pipeline.anchors.contexts import hash_of
from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.text.arrays import Ints, Mask
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.parts import Parts
from acamrit_tui.semstat.corpus.scope import Scope

PART = "origin"
_SHARED_WORDS = 12  # that two projects do not have in common by chance


def describe(corpus: Corpus, scope: Scope) -> dict[str, Any]:
    """A norm's part: its scope, and hashes of its project, its files and its speakers' words."""
    chosen, words, files = scope.speakers(corpus), _words(corpus), _files(corpus)
    return {
        "project": hash_of(str(corpus.project.root)),
        "where": scope.where,
        "questions": scope.questions,
        "files": np.unique(files[chosen]),
        "counted": np.sort(words[chosen]),
        "others": np.unique(words[~chosen]),
    }


def _words(corpus: Corpus) -> Ints:
    digests = map(corpus.overlay.anchors.speech.digests, range(len(corpus.text.documents)))
    return np.concatenate(list(digests)).astype(np.uint32)


def _files(corpus: Corpus) -> Ints:
    return corpus.text.documents.name.lookup(hash_of, np.uint32)[corpus.text.owners("speakers")]


@dataclass(frozen=True)
class _Members(Scope):
    """Those of a scope who are in some rows of `text.speakers`."""

    rows: frozenset[int] = frozenset()

    def among(self, corpus: Corpus, parts: Parts) -> Mask:
        return super().among(corpus, parts) & np.isin(parts.speaker, list(self.rows))


class Origin:
    """What a norm says of where it came from, beside a project as it is now."""

    def __init__(self, corpus: Corpus, part: dict[str, Any]) -> None:
        self._corpus, self._part, self._words = corpus, part, _words(corpus)

    def is_here(self) -> bool:
        """Whether it was saved in this project, which may have been moved or copied since."""
        said = np.r_[self._part["counted"], self._part["others"]]
        shared = np.isin(self._words, said) & self._corpus.people.is_respondent
        is_same_folder = self._part["project"] == hash_of(str(self._corpus.project.root))
        return bool(
            is_same_folder or self._corpus.text.speakers.words[shared].sum() >= _SHARED_WORDS
        )

    def has_lost_someone(self) -> bool:
        """Or some of someone's words."""
        return bool(Counter(self._part["counted"].tolist()) - Counter(self._words.tolist()))

    def remaining(self) -> Scope:
        """Those it counted who say the same; and those of its files whose words have changed."""
        part, words = self._part, self._words
        is_changed = np.isin(_files(self._corpus), part["files"]) & ~np.isin(words, part["others"])
        rows = np.flatnonzero(np.isin(words, part["counted"]) | is_changed)
        scope = _Members(tuple(part["where"]), part["questions"], rows=frozenset(rows.tolist()))
        try:
            scope.speakers(self._corpus)
        except UsageError:  # its conditions name a value or a subcorpus that has gone
            return replace(scope, where=())
        return scope
