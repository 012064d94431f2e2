"""The sentences of the open corpora, and the model's labels that point into them."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from acamrit_pipeline.disk import resources
from acamrit_pipeline.errors import UsageError
from tools.data import SPEECH, TREEBANKS, Data
from tools.train.opinions.markup import Mark, Sentence

CORPORA = (*TREEBANKS, *SPEECH, "films")
LABELS = Path(__file__).with_name("labels")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+")
_TRANSCRIBERS_MARK = re.compile(r"<[^>]*>|\[[^\]]*\]")
_MARK = re.compile(r"(\d+)([s~+-])(\d+):(\d+)")
_MOST_LOST = 0.05


def sentences(data: Data, corpus: str) -> list[str]:
    """A corpus's distinct sentences, in order."""
    if corpus in TREEBANKS:
        found = [
            " ".join(word.form for word in sentence.words)
            for document in data.documents(corpus)
            for sentence in document
        ]
    else:
        turns = (_TRANSCRIBERS_MARK.sub(" ", turn) for turn in data.turns(corpus))
        found = [" ".join(part.split()) for turn in turns for part in _SENTENCE_END.split(turn)]
    return [text for text in dict.fromkeys(found) if text]


def key_of(text: str) -> str:
    """What stands for a sentence in a file of labels."""
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def labelled(corpus: str, texts: list[str]) -> Iterator[Sentence]:
    """Those of a corpus's sentences that have labels."""
    path = LABELS / f"{corpus}.tsv"
    rows = list(resources.rows(str(path))) if path.is_file() else []
    text_of = {key_of(text): text for text in texts}
    found = [row for row in rows if row[0] in text_of]
    if len(found) < (1 - _MOST_LOST) * len(rows):
        raise UsageError(f"{corpus} no longer has the sentences that {path.name} points to")
    for key, tone, *marks in found:
        own = [
            Mark(kind, int(start), int(stop), int(group))
            for group, kind, start, stop in _MARK.findall("".join(marks))
        ]
        yield Sentence(text_of[key], own, float(tone))
