"""Lines marked as quotes. They are kept in quotes.toml by their words, so they stay put when the
transcripts change, and as a digest, so that the file holds only the first few."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from dataclasses import asdict, dataclass, fields
from typing import Any

import numpy as np

from acamrit_pipeline.errors import InputError, UsageError
from acamrit_pipeline.project.settings import editing_toml, read_toml
from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.tables import SENTENCE, Text, source_of
from acamrit_tui.semstat.corpus import context, exchange
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.tables.listing import Column, Listing, Row

FILE, VERSION = "quotes.toml", 1
MAX_QUOTES = 2000
_KEY = "quote"
_OPENING_WORDS = 3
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


@dataclass(frozen=True)
class _Anchor:
    """The sentences that hold a marked hit."""

    file: str
    talk: str  # a digest of the file's words, to find it if it is renamed
    speaker: str  # the label in that file
    opening: str
    tokens: int
    digest: str  # of all their words
    repeat: int  # how often the speaker had said just that before
    start: int  # of the hit, from their start
    stop: int


def toggle(corpus: Corpus, start: int, stop: int) -> bool:
    """Mark a hit as a quote, or unmark it. Returns whether it is now marked."""
    wanted = (start, stop) not in _spans(corpus)
    if wanted:
        set_marked(corpus, Hits(np.array([start]), np.array([stop])), True)
    else:
        _delete(corpus, lambda span: span == (start, stop))
    return wanted


def set_marked(corpus: Corpus, hits: Hits, wanted: bool) -> None:
    """Mark every hit, or unmark whatever the hits touch."""
    if not wanted:
        _delete(corpus, lambda span: bool(span and _touches(hits, span)))
        return
    if len(hits) + len(_spans(corpus)) > MAX_QUOTES:
        raise UsageError(f"a project has at most {MAX_QUOTES:,} quotes; export a concordance")
    with editing_toml(corpus.project, FILE, VERSION) as document:
        new = sorted({*zip(hits.starts.tolist(), hits.stops.tolist())} - {*_spans(corpus)})
        anchors = [asdict(_describe(corpus, *span)) for span in new]
        if document.get(_KEY):
            document[_KEY].extend(anchors)
        elif anchors:
            document[_KEY] = anchors


def _touches(hits: Hits, span: Span) -> bool:
    return bool(((hits.starts < span[1]) & (hits.stops > span[0])).any())


def _delete(corpus: Corpus, is_doomed: Callable[[Span | None], bool]) -> int:
    if not any(map(is_doomed, _spans(corpus))):
        return 0
    with editing_toml(corpus.project, FILE, VERSION) as document:
        doomed = [number for number, span in enumerate(_spans(corpus)) if is_doomed(span)]
        for number in reversed(doomed):
            del document[_KEY][number]
    return len(doomed)


def marked(corpus: Corpus) -> Hits:
    """The marked hits that are still in the text, in its order."""
    spans = sorted({span for span in _spans(corpus) if span})
    return Hits(*np.array(spans, np.int64).reshape(-1, 2).T)


def drop_orphans(corpus: Corpus) -> int:
    """Delete the quotes whose text has gone, as when consent is withdrawn. Returns how many."""
    return _delete(corpus, lambda span: span is None)


def listing(corpus: Corpus, whole_turns: bool = False, scope: Scope | None = None) -> Listing:
    """A row for each sentence, or turn, with a marked hit in it."""
    hits = scope.keep(corpus, marked(corpus)) if scope else marked(corpus)
    rows: dict[Span, Row] = {}
    for hit in zip(hits.starts.tolist(), hits.stops.tolist()):
        turn = context.turn_at(corpus.text, hit[0])
        span = _turn_span(corpus.text, turn) if whole_turns else _sentences(corpus.text, *hit)
        rows.setdefault(span, _row(corpus, turn, span, hit))
    orphans = _spans(corpus).count(None)
    note = f"Quotes whose text has changed or gone: {orphans:,}. Delete them with quotes --prune."
    return Listing.of("Quotes", _COLUMNS, list(rows.values()), [note] if orphans else [])


def examples(corpus: Corpus, hits: Hits, count: int) -> Listing:
    """Sentences of a readable length with a hit in them, each by another person. It is seeded."""
    rows: dict[str, Row] = {}
    for index in np.random.default_rng(0).permutation(len(hits))[:_EXAMPLES_TRIED].tolist():
        hit = int(hits.starts[index]), int(hits.stops[index])
        span = _sentences(corpus.text, *hit)
        if len(rows) < count and span[1] - span[0] in _EXAMPLE_TOKENS:
            row = _row(corpus, context.turn_at(corpus.text, hit[0]), span, hit)
            rows.setdefault(row["speaker"], row)
    return Listing.of("Examples", _COLUMNS, list(rows.values()))


def _row(corpus: Corpus, turn: int, span: Span, hit: Span) -> Row:
    text, question = corpus.text, exchange.question_before(corpus, turn)
    tail = text.turns.tail.at(turn) if span[1] == text.turn_starts[turn + 1] else ""
    return {
        "quote": (source_of(text.tokens.take(slice(*span))) + tail).strip(),
        "attributes": exchange.attributes_at(corpus, turn),
        "question": "" if question in (None, turn) else exchange.said(corpus, question or 0).text,
        "match": source_of(text.tokens.take(slice(*hit))).removeprefix(text.tokens.gap.at(hit[0])),
        **context.attribution(corpus, turn),
    }


def _turn_span(text: Text, turn: int) -> Span:
    return int(text.turn_starts[turn]), int(text.turn_starts[turn + 1])


def _sentences(text: Text, start: int, stop: int) -> Span:
    low, high = _turn_span(text, context.turn_at(text, start))
    edges = np.r_[low + np.flatnonzero(text.tokens.boundary[low:high] >= SENTENCE), high]
    return int(edges[edges <= start][-1]), int(edges[edges >= min(stop, high)][0])


def _digest(text: Text, start: int, size: int) -> str:
    words = " ".join(text.tokens.word[start : start + size].tolist())
    return hashlib.blake2b(words.encode(errors="replace"), digest_size=8).hexdigest()


def _describe(corpus: Corpus, start: int, stop: int) -> _Anchor:
    text = corpus.text
    turn = context.turn_at(text, start)
    if not 0 <= start < stop <= len(text.tokens) or stop > _turn_span(text, turn)[1]:
        raise UsageError("a quote is a stretch of one turn")
    low, high = _sentences(text, start, stop)
    file = text.documents.name.at(context.document_turns(corpus, turn)[0])
    speaker = text.speakers.label.at(text.turn_speakers[turn])
    opening = " ".join(text.tokens.word[low : min(high, low + _OPENING_WORDS)].tolist())
    words = speaker, opening, high - low, _digest(text, low, high - low)
    repeat = _occurrences(text, file, *words).index(low)
    talk = corpus.manifest.entries[file].talk.hex()
    return _Anchor(file, talk, *words, repeat, start - low, stop - low)


def _occurrences(
    text: Text, file: str, speaker: str, opening: str, size: int, digest: str
) -> list[int]:
    """Where a speaker says some words, within one turn."""
    column, first_word = text.tokens.word, opening.partition(" ")[0]
    if first_word not in column.table:
        return []
    document = text.documents.name.tolist().index(file)
    low, high = text.first_rows("tokens")[document : document + 2]
    starts: Ints = low + np.flatnonzero(column.codes[low:high] == column.table.index(first_word))
    turns = text.turn_of(starts)
    own = text.speakers.label[text.turn_speakers[turns]].compact().isin({speaker})
    fitting = starts[own & (text.turn_starts[turns + 1] - starts >= size)].tolist()
    count = opening.count(" ") + 1
    opened = (n for n in fitting if " ".join(column[n : n + count].tolist()) == opening)
    return [start for start in opened if _digest(text, start, size) == digest]


def _spans(corpus: Corpus) -> list[Span | None]:
    """Where each quote in the file is now, in the file's order."""
    source, values = read_toml(corpus.project, FILE, VERSION)
    entries = values.get(_KEY, [])
    listed = entries if isinstance(entries, list) else [None]
    anchors = [_checked(entry, source, number) for number, entry in enumerate(listed)]
    found: dict[_Anchor, Span | None] = corpus.cached("quotes", dict, lasting=True)
    found |= {anchor: _locate(corpus, anchor) for anchor in anchors if anchor not in found}
    return [found[anchor] for anchor in anchors]


def _checked(entry: Any, source: str, number: int) -> _Anchor:
    kinds = {field.name: field.type for field in fields(_Anchor)}
    own = entry if isinstance(entry, dict) else {}
    if {key: type(value).__name__ for key, value in own.items()} == kinds:
        anchor = _Anchor(**own)
        if 0 <= anchor.start < anchor.stop <= anchor.tokens and anchor.repeat >= 0:
            return anchor
    headings = [n for n, line in enumerate(source.split("\n"), 1) if line.startswith("[[")]
    line = next(iter(headings[number:]), None)
    raise InputError(FILE, "this quote is damaged; delete it and mark it again", line)


def _locate(corpus: Corpus, anchor: _Anchor) -> Span | None:
    entries = {name: entry for name, entry in corpus.manifest.entries.items() if entry.segment}
    renamed = (name for name, entry in entries.items() if entry.talk.hex() == anchor.talk != "")
    file = anchor.file if anchor.file in entries else next(renamed, None)
    if file is None:
        return None
    words = anchor.speaker, anchor.opening, anchor.tokens, anchor.digest
    starts = _occurrences(corpus.text, file, *words)[anchor.repeat :]
    return (starts[0] + anchor.start, starts[0] + anchor.stop) if starts else None
