"""The source's own text around some tokens, and who said it where and when."""

from __future__ import annotations

from math import isnan

from acamrit_pipeline.text.tables import Text
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.tables.listing import Column, Row

NEW_TURN = " ¶ "


def clock(seconds: float | None) -> str:
    """A time in a recording.

    >>> clock(75.4), clock(3675), clock(None)
    ('1:15', '1:01:15', '')
    """
    if seconds is None:
        return ""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


DOCUMENT = Column("document", "File", "document", brief=False)
SPEAKER = Column("speaker", "Speaker", "person")
LINE = Column("line", "Line", "number", brief=False)
TIME = Column("time", "Time", "number", brief=False, show=lambda row: clock(row["time"]))


def document_turns(corpus: Corpus, turn: int) -> tuple[int, range]:
    """A turn's document, and all the turns of that."""
    edges = corpus.cached("first turns", lambda: corpus.text.first_rows("turns"), lasting=True)
    document = int(edges.searchsorted(turn, "right")) - 1
    return document, range(edges[document], edges[document + 1])


def turn_at(text: Text, token: int) -> int:
    return int(text.turn_starts.searchsorted(token, "right")) - 1


def attribution(corpus: Corpus, turn: int) -> Row:
    """The cells for `DOCUMENT`, `SPEAKER`, `LINE` and `TIME`: those of the turn's start."""
    text = corpus.text
    own = text.turns.at(turn)
    return {
        "document": text.documents.name.at(document_turns(corpus, turn)[0]),
        "speaker": corpus.people.at_speaker(text.turn_speakers[turn]).id,
        "line": own.line or None,
        "time": None if isnan(own.start) else round(own.start, 2),
    }


def gaps_and_forms(text: Text, start: int, stop: int) -> tuple[list[str], list[str]]:
    """What stands before each token, and the token. Between turns there is a `NEW_TURN`."""
    tokens = text.tokens.take(slice(start, stop))
    gaps, forms = tokens.gap.tolist(), tokens.form.tolist()
    first, last = text.turn_starts.searchsorted((start + 1, stop)).tolist()
    rows = text.turn_starts[first:last].tolist()
    tails = text.turns.take(slice(first - 1, last - 1)).tail
    for row, tail in zip(reversed(rows), reversed(tails.tolist())):
        gaps[row - start] = tail + NEW_TURN + gaps[row - start]
    return gaps, forms
