"""The tags that a token might have, why it has the first, and the tokens that are like it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from acamrit_pipeline.edits.idioms import idiom_rows
from acamrit_pipeline.edits.ledger import Correction
from acamrit_pipeline.edits.records import ACCEPTED, CORRECTED
from acamrit_pipeline.stages.claws import lexicon
from acamrit_pipeline.stages.claws.tagset import upos
from acamrit_pipeline.text.arrays import Ints, Mask
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import Tokens
from acamrit_tui.semstat.corpus.context import turn_at
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting import history

MOST = 9  # a digit each
_EACH_LATER = 0.67  # how likely a sense is, against the one ranked before it
_WHY = {
    "lexicon": "the word has one sense",
    "part of speech": "its part of speech decides",
    "likelihood": "the word's likeliest sense",
    "idiom": "the idiom's tag",
    "domain": "it is in the project's domain",
    "auxiliary rule": "the rule for auxiliary verbs",
    "context rule": "a rule about the words next to it",
    "proximity": "the fields of the words nearby",
    "context model": "the words around it",
    "project lexicon": "the project's lexicon",
    "word form": "a guess from the word's form",
    "name": "it looks like a name",
    "number": "it is a number",
    "unknown": "the word is in no lexicon",
    "only candidate": "the word can be nothing else",
    "context": "the words around it",
    "wider context": "the words and tags around it",
    "given": "the file gave it",
}


class Candidate(NamedTuple):
    """A tag that a token might have, and how likely it is."""

    tag: str
    percent: int | None  # the tagger's own for the first; the rest share what is left, by rank


def candidates(corpus: Corpus, row: int, field: str) -> list[Candidate]:
    """A token's `sem` or `pos`, and then the others that it might have, in rank order."""
    token = corpus.text.tokens.at(row)
    if not (first := getattr(token, field)):
        return []
    sure = getattr(token, f"{field}_confidence")
    if field == "sem":
        others = token.sem_others.split()
        weights = _EACH_LATER ** np.arange(len(others))
        shares = dict(zip(others, (weights / weights.sum()).tolist()))
    else:
        tagged = corpus.overlay.tagged.tokens.at(row)
        listed = lexicon.candidates(token.form).tags
        others = [tagged.pos, tagged.pos_other, *listed]
        shares = {token.pos_other: 1.0}
    rest = [
        Candidate(tag, min(round((100 - sure) * shares.get(tag, 0)), sure) or None)
        for tag in dict.fromkeys(others)
        if tag not in ("", first)
    ]
    return [Candidate(first, sure), *rest][:MOST]


def _corrections_of(corpus: Corpus, row: int, field: str) -> list[Correction]:
    """Those in force on a token's `sem` or `pos`, from first to last."""
    overlay = corpus.overlay
    rows = idiom_rows(corpus.text.tokens, row).tolist() if field == "sem" else [row]
    nearby = overlay.ledger.in_turns([turn_at(corpus.text, row)])
    nearby = [c for c in nearby if c.change.field == field]
    return [c for c, at in zip(nearby, overlay.locate(nearby)) if at and at[0] in rows]


def why(corpus: Corpus, row: int, field: str) -> str:
    """How a token came by its `sem` or `pos`."""
    method: str = getattr(corpus.text.tokens.at(row), f"{field}_method")
    if method not in (CORRECTED, ACCEPTED) or not (own := _corrections_of(corpus, row, field)):
        return _WHY.get(method, method)
    record, (_, old, new, _) = own[-1].action.record, own[-1].change
    change = f", from {old}" if old != new else ""
    return f"{method} by {record.who} on {record.when[:10]}{change}"


def clashes_at(corpus: Corpus, row: int) -> list[str]:
    """Where analysts differ on a token, in any layer."""
    pairs = [*history.clashes(corpus.overlay.ledger.in_turns([turn_at(corpus.text, row)]))]
    rows = corpus.overlay.rows_of([later for _, later in pairs]).tolist()
    return [history.describe_clash(*pair) for pair, own in zip(pairs, rows) if own == row]


def is_agreed(corpus: Corpus, row: int, field: str) -> bool:
    """Whether a token's tag is settled, with no clash: accepting it again would add nothing."""
    settled = is_settled(corpus.text.tokens.take(slice(row, row + 1)), field)[0]
    return bool(settled) and not any(history.clashes(_corrections_of(corpus, row, field)))


def is_settled(tokens: Tokens, field: str) -> Mask:
    """Whether an analyst has corrected or accepted each token's `sem` or `pos`."""
    methods: Labels = getattr(tokens, f"{field}_method")
    return methods.isin({CORRECTED, ACCEPTED})


def alike(corpus: Corpus, scope: Scope, row: int, field: str) -> Ints:
    """A token, and the counted ones that were tagged as it was and that nobody has settled.

    For a sense they have its lemma and word class, or are the same idiom; else they are its word.
    """
    tokens, tagged = corpus.text.tokens, corpus.overlay.tagged.tokens
    row = int(idiom_rows(tokens, row)[0]) if field == "sem" else row
    key = tokens.lemma if field == "sem" else tokens.word
    rows = np.flatnonzero(key.codes == key.codes[row])
    same = tokens.take(rows)
    is_like = getattr(same, field).compact().isin({getattr(tagged.at(row), field)})
    if field == "sem":
        is_like &= same.pos.map(upos).isin({upos(tokens.at(row).pos)})
        is_like &= same.idiom_name.isin({tokens.at(row).idiom_name})
        is_like &= same.idiom == tokens.at(row).idiom
    if field != "lemma":
        is_like &= ~is_settled(same, field)
    return np.union1d(scope.keep(corpus, Hits.of_tokens(rows[is_like])).starts, [row])
