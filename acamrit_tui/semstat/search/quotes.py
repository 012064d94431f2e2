"""Lines and passages marked as quotes, which are decisions in the journal."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.edits import old_quotes
from acamrit_pipeline.edits.records import Record, analyst
from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.text.tables import SENTENCE, Text, source_of
from acamrit_tui.semstat.corpus import context, exchange
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import (
    QUOTE,
    YES,
    Decision,
    drop_set_aside,
    in_force,
    set_aside,
)
from acamrit_tui.semstat.corpus.hidden import hidden
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.tables.listing import Column, Listing, Row
from acamrit_tui.semstat.tables.wording import plural

MAX_QUOTES = 2000
_GAP = " […]"  # in place of hidden words
_EXAMPLES_TRIED, _EXAMPLE_TOKENS = 200, range(10, 50)
_COLUMNS = (
    Column("quote", "Quote", "quote"),
    context.SPEAKER,
    Column("attributes", "Attributes"),
    Column("question", "Question", "quote", brief=False),
    Column("match", "Match", "quote", brief=False),
    context.DOCUMENT,
    context.LINE,
    context.TIME,
)
Span = tuple[int, int]


def toggle(corpus: Corpus, start: int, stop: int) -> bool:
    """Mark a hit as a quote, or unmark it. Returns whether it is now marked."""
    wanted = (start, stop) not in _spans(corpus)
    _decide(corpus, {(start, stop)}, wanted)
    return wanted


def set_marked(corpus: Corpus, hits: Hits, wanted: bool) -> None:
    """Mark every hit, or unmark whatever the hits touch, as one action."""
    if wanted:
        spans = {*zip(hits.starts.tolist(), hits.stops.tolist())} - _spans(corpus)
    else:
        spans = {span for span in _spans(corpus) if _touches(hits, span)}
    _decide(corpus, spans, wanted)


def _touches(hits: Hits, span: Span) -> bool:
    return bool(((hits.starts < span[1]) & (hits.stops > span[0])).any())


def _decide(corpus: Corpus, spans: set[Span], wanted: bool) -> None:
    if wanted and len(spans) + len(_spans(corpus)) > MAX_QUOTES:
        raise UsageError(f"a project has at most {MAX_QUOTES:,} quotes; export a concordance")
    if spans:
        what = f"{'marked' if wanted else 'unmarked'} {plural(len(spans), 'quote')}"
        decisions = [Decision(QUOTE, *span, value=YES if wanted else "") for span in sorted(spans)]
        corpus.decide(decisions, Record.action(analyst(), what))


def _spans(corpus: Corpus) -> set[Span]:
    decisions = in_force(corpus, QUOTE)
    decisions = decisions[decisions.is_yes()]
    spans = set(zip(decisions.starts.tolist(), decisions.stops.tolist()))
    old = [place for place in corpus.old_quotes.values() if isinstance(place, Decision)]
    if old and corpus.overlay.journal.why_read_only():  # so they could not be moved to it
        spans |= {(place.start, place.stop) for place in old}
    return spans


def marked(corpus: Corpus) -> Hits:
    """The marked stretches that are still in the text, in its order."""
    return Hits(*np.array(sorted(_spans(corpus)), np.int64).reshape(-1, 2).T)


def _old_orphans(corpus: Corpus) -> list[old_quotes.OldQuote]:
    return [quote for quote, place in corpus.old_quotes.items() if isinstance(place, int)]


def _count_orphans(corpus: Corpus) -> int:
    return len(set_aside(corpus, QUOTE)) + len(_old_orphans(corpus))


def drop_orphans(corpus: Corpus) -> int:
    """Delete for good the quotes that cannot be placed. Returns how many."""
    count = _count_orphans(corpus)
    if old := _old_orphans(corpus):
        old_quotes.remove(corpus.project, old)
        corpus.old_quotes.clear()
    drop_set_aside(corpus, lambda work: work.kind == QUOTE)
    return count


def listing(corpus: Corpus, whole_turns: bool = False, scope: Scope | None = None) -> Listing:
    """A row for each sentence, passage or turn with a mark in it. Hidden words are left out."""
    hits = scope.keep(corpus, marked(corpus)) if scope else marked(corpus)
    rows: dict[Span, Row] = {}
    for hit in zip(hits.starts.tolist(), hits.stops.tolist()):
        span = _widened(corpus.text, *hit, whole_turns=whole_turns)
        if not hidden(corpus).covers(np.arange(*hit)).all():
            rows.setdefault(span, _row(corpus, span, hit))
    orphans = _count_orphans(corpus)
    note = f"Quotes whose text has changed or gone: {orphans:,}. Delete them with quotes --prune."
    return Listing.of("Quotes", _COLUMNS, list(rows.values()), [note] if orphans else [])


def examples(corpus: Corpus, hits: Hits, count: int) -> Listing:
    """Sentences of a readable length with a hit in them, each by another person. It is seeded."""
    rows: dict[str, Row] = {}
    for index in np.random.default_rng(0).permutation(len(hits))[:_EXAMPLES_TRIED].tolist():
        hit = int(hits.starts[index]), int(hits.stops[index])
        span = _widened(corpus.text, *hit)
        if len(rows) < count and span[1] - span[0] in _EXAMPLE_TOKENS:
            row = _row(corpus, span, hit)
            rows.setdefault(row["speaker"], row)
    return Listing.of("Examples", _COLUMNS, list(rows.values()))


def _row(corpus: Corpus, span: Span, hit: Span) -> Row:
    text, turn = corpus.text, context.turn_at(corpus.text, hit[0])
    question = exchange.question_before(corpus, turn)
    asked = "" if question in (None, turn) else _said(corpus, _turn_span(text, question or 0))
    return {
        "quote": _said(corpus, span),
        "attributes": exchange.attributes_at(corpus, turn),
        "question": asked,
        "match": _said(corpus, hit, with_marks=False),
        **context.attribution(corpus, turn),
    }


def _said(corpus: Corpus, span: Span, *, with_marks: bool = True) -> str:
    """The source of what a stretch's first speaker says in it, with any marks at its ends."""
    text, pieces = corpus.text, []
    first, last = (context.turn_at(text, row) for row in (span[0], span[1] - 1))
    for turn in range(first, last + 1):
        if text.turn_speakers[turn] != text.turn_speakers[first]:
            continue
        low, high = _turn_span(text, turn)
        rows = np.arange(max(low, span[0]), min(high, span[1]))
        is_hidden = hidden(corpus).covers(rows)
        runs = np.split(rows, np.flatnonzero(np.diff(is_hidden)) + 1) if len(rows) else []
        pieces.append(" " if turn > first else "")
        pieces += [
            _GAP if is_hidden[run[0] - rows[0]] else source_of(text.tokens.take(run))
            for run in runs
        ]
        if with_marks and span[1] >= high and not is_hidden[-1:].any():
            pieces.append(text.turns.tail.at(turn))
    said = "".join(pieces).strip()
    return said if with_marks else said.removeprefix(text.tokens.gap.at(span[0]).lstrip())


def _turn_span(text: Text, turn: int) -> Span:
    return int(text.turn_starts[turn]), int(text.turn_starts[turn + 1])


def _widened(text: Text, start: int, stop: int, *, whole_turns: bool = False) -> Span:
    """The whole sentences, or turns, that a stretch is in."""
    low = _turn_span(text, context.turn_at(text, start))[0]
    high = _turn_span(text, context.turn_at(text, stop - 1))[1]
    if whole_turns:
        return low, high
    edges = np.r_[low + np.flatnonzero(text.tokens.boundary[low:high] >= SENTENCE), high]
    return int(edges[edges <= start][-1]), int(edges[edges >= stop][0])
