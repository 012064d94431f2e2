"""Queues of tokens to review, with what matters most first."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from acamrit_pipeline.stages.semtag.tagset import UNKNOWN
from acamrit_pipeline.store import paging
from acamrit_pipeline.text.arrays import Ints, Mask
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import Text, Tokens, is_word
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting import history
from acamrit_tui.semstat.correcting.candidates import is_settled

_WEIGHT_OF_FREQUENCY = 0.25  # each tenfold of a word's count adds this much to a weight of 1
_STEPS = 100  # of a score, to the percent of doubt: scores then fit 16 bits, which sort quickly
MOST_QUEUED = 12_000_000  # tokens; past it, the surest are left out
_LOOK_AHEAD = 4096
_SURE_SENSE = 90  # percent


@dataclass(frozen=True, eq=False)
class Queue:
    """A list of tokens to review, in order."""

    title: str
    field: str  # the layer that it is about: sem or pos
    rows: Ints
    skips_settled: bool = True

    def next_open(self, tokens: Tokens, start: int) -> int | None:
        """The first place from `start` on that still needs a look."""
        if not self.skips_settled:
            return start if start < len(self.rows) else None
        for at in range(start, len(self.rows), _LOOK_AHEAD):
            settled = is_settled(tokens.take(self.rows[at : at + _LOOK_AHEAD]), self.field)
            if not settled.all():
                return at + int(settled.argmin())
        return None

    def moved(self, old: Text, new: Text) -> Queue:
        rows = moved_rows(self.rows, old, new)
        return replace(self, rows=rows[rows >= 0])


def has_same_rows(old: Text, new: Text) -> bool:
    """Whether each row is the same word in both, as after a run that only changed tags."""
    before, after = old.tokens.word, new.tokens.word
    return old is new or (before.table == after.table and np.array_equal(before.codes, after.codes))


def moved_rows(rows: Ints, old: Text, new: Text) -> Ints:
    """Rows in the same file, turn and place in another text, as near as may be; or -1."""
    number_of = {name: n for n, name in enumerate(new.documents.name.tolist())}
    turns = old.turn_of(rows)
    documents = old.owners("turns")[turns]
    found = old.documents.name.lookup(lambda name: number_of.get(name, -1), np.intp)[documents]
    within = np.minimum(turns - old.first_rows("turns")[documents], new.documents.turns[found] - 1)
    new_turns = new.first_rows("turns")[:-1][found] + within
    steps = np.minimum(rows - old.turn_starts[turns], new.turns.length[new_turns] - 1)
    return np.where(found < 0, -1, np.maximum(new.turn_starts[new_turns] + steps, 0))


def _counted(corpus: Corpus, scope: Scope, wanted: Mask) -> Ints:
    return scope.keep(corpus, Hits.of_tokens(np.flatnonzero(wanted))).starts


def by_doubt(words: Labels, confidence: Ints) -> Ints:
    """An order of review: doubt, weighted by how often the word occurs."""
    weights = 1 + _WEIGHT_OF_FREQUENCY * np.log10(np.maximum(words.counts(), 1), dtype=np.float32)
    scores = (100 - confidence) * (weights * _STEPS)[words.codes]
    return np.argsort(~scores.astype(np.uint16), kind="stable")


def _doubtful(corpus: Corpus, scope: Scope, field: str, wanted: Mask) -> Ints:
    tokens = corpus.text.tokens
    confidence, ceiling = getattr(tokens, f"{field}_confidence"), 100
    wanted &= ~is_settled(tokens, field)
    while np.count_nonzero(wanted) > MOST_QUEUED:
        wanted &= confidence < ceiling
        ceiling -= 5
    paging.release()
    rows = _counted(corpus, scope, wanted)
    return rows[by_doubt(tokens.word[rows], confidence[rows])]


def senses(corpus: Corpus, scope: Scope) -> Ints:
    tokens = corpus.text.tokens
    wanted = ~tokens.sem.isin({"", UNKNOWN}) & tokens.counts_once() & ~tokens.disfluent
    return _doubtful(corpus, scope, "sem", wanted & (tokens.sem_confidence < _SURE_SENSE))


def parts_of_speech(corpus: Corpus, scope: Scope) -> Ints:
    return _doubtful(corpus, scope, "pos", corpus.text.tokens.word.test(is_word))


def portmanteaus(corpus: Corpus, scope: Scope) -> Ints:
    return _doubtful(corpus, scope, "pos", corpus.text.tokens.c5.test(lambda tag: "-" in tag))


def unknown_words(corpus: Corpus, scope: Scope) -> Ints:
    tokens = corpus.text.tokens
    rows = _counted(corpus, scope, tokens.sem.isin({UNKNOWN}) & ~is_settled(tokens, "sem"))
    lemmas = tokens.lemma[rows]
    return rows[np.lexsort((lemmas.codes, -lemmas.counts()[lemmas.codes]))]


def clashes(corpus: Corpus, _: Scope) -> Ints:
    standing = [later for _, later in history.clashes(corpus.overlay.ledger.in_force())]
    return np.array([rows[0] for rows in corpus.overlay.locate(standing) if rows], np.int64)


KINDS: dict[str, tuple[str, Callable[[Corpus, Scope], Ints], str]] = {
    "Doubtful senses": ("sem", senses, "least sure first, frequent words before rare"),
    "Doubtful parts of speech": ("pos", parts_of_speech, "the same, for grammar"),
    "Unknown words": ("sem", unknown_words, "in no lexicon, most frequent first"),
    "Portmanteaus": ("pos", portmanteaus, "a close call between two tags"),
    "Clashes": ("sem", clashes, "where two analysts differ"),
}


def build(corpus: Corpus, scope: Scope, title: str) -> Queue:
    field, rows_of, _ = KINDS[title]
    return Queue(title, field, rows_of(corpus, scope), skips_settled=rows_of is not clashes)
