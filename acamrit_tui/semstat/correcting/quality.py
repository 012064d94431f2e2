"""The CLAWS paper's quality check: review a block of 100 sentences, and get error rates."""

from __future__ import annotations

from math import sqrt
from random import Random
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.edits.ledger import Correction
from acamrit_pipeline.edits.patch import copy_rows, differing
from acamrit_pipeline.edits.records import STRUCTURE
from acamrit_pipeline.errors import AcamritError
from acamrit_pipeline.text.arrays import Ints, Mask, ranges, run_sums
from acamrit_pipeline.text.tables import SENTENCE, is_word
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting.editor import Edit, Editor
from acamrit_tui.semstat.tables.listing import Column, Listing, Row
from acamrit_tui.semstat.tables.wording import plural

SENTENCES = 100
_Z = 1.959964  # 95%
_COLUMNS = [
    Column("layer", "Layer"),
    Column("checked", "Checked", "number"),
    Column("errors", "Errors", "number"),
    Column("rate", "Error %", "number", decimals=1),
    Column("low", "From", "number", decimals=1),
    Column("high", "To", "number", decimals=1),
]


class Block(NamedTuple):
    """A block of sentences drawn for a quality check."""

    seed: str
    sentences: Hits
    reviewed: Mask  # for each sentence


def draw(editor: Editor, seed: int) -> str:
    """Start a check, on a run of the respondents' sentences that the seed picks."""
    corpus = editor.corpus
    starts = corpus.text.tokens.starts(SENTENCE)
    stops = np.append(starts[1:], len(corpus.text.tokens))
    counted = Scope().keep(corpus, Hits(starts, stops))
    if not len(counted):
        raise AcamritError("no respondent has a sentence to check")
    first = Random(seed).randint(0, max(len(counted) - SENTENCES, 0))
    chosen = counted[first : first + SENTENCES]
    edits = [
        Edit("block", "", str(seed), (start, stop - 1))
        for start, stop in zip(chosen.starts.tolist(), chosen.stops.tolist())
    ]
    return editor.record(edits, f"drew {len(edits)} sentences to check, with seed {seed}")


def mark_reviewed(editor: Editor, number: int) -> str:
    """Say that the tags of one of the block's sentences are now right."""
    current = block(editor.corpus)
    assert current, "a sentence's number comes from a block"
    edit = Edit("reviewed", "", "", (int(current.sentences.starts[number]),))
    return editor.record([edit], f"reviewed sentence {number + 1} of {len(current.sentences)}")


def block(corpus: Corpus) -> Block | None:
    """The block drawn last, less any sentence whose text has gone."""
    ledger = corpus.overlay.ledger
    drawn = [
        action
        for action in ledger.actions.values()
        if action.in_force and action.corrections[:1] and action.record.changes[0].field == "block"
    ]
    if not drawn:
        return None
    marks = [mark for mark in drawn[-1].corrections if mark.turn >= 0]
    sentences = Hits(corpus.overlay.rows_of(marks), corpus.overlay.rows_of(marks, -1) + 1)
    nearby = ledger.in_turns({mark.turn for mark in marks})
    done = [
        c for c in nearby if c.change.field == "reviewed" and c.action.number > drawn[-1].number
    ]
    reviewed = np.isin(sentences.starts, corpus.overlay.rows_of(done))
    whole = sentences.stops > sentences.starts
    return Block(drawn[-1].record.changes[0].new, sentences[whole], reviewed[whole])


def listing(corpus: Corpus) -> Listing | None:
    """Each layer's error rate in the sentences reviewed; None until there is one."""
    current = block(corpus)
    if current is None or not current.reviewed.any():
        return None
    sentences = current.sentences[current.reviewed]
    lengths = sentences.stops - sentences.starts
    layers = _layers(corpus, ranges(sentences.starts, lengths))

    def by_sentence(marks: Mask) -> Ints:
        return run_sums(marks.view(np.uint8), lengths)

    rows = [
        {"layer": name, **_rate(by_sentence(wrong & checked), by_sentence(checked))}
        for name, (checked, wrong) in layers.items()
    ]
    notes = [
        f"Errors of the automatic tagging in {plural(len(sentences), 'reviewed sentence')} "
        f"of a block of {len(current.sentences)} (seed {current.seed}), with 95% intervals. "
        "A block is running text, so it may come from few speakers."
    ]
    return Listing.of("Quality check", _COLUMNS, rows, notes)


def _layers(corpus: Corpus, rows: Ints) -> dict[str, tuple[Mask, Mask]]:
    """For each layer, the tokens that it is judged on, and those that it had wrong."""
    was, now = (copy_rows(text.tokens, rows) for text in (corpus.overlay.tagged, corpus.text))
    turns = np.unique(corpus.text.turn_of(rows)).tolist()
    made = [c for c in corpus.overlay.ledger.in_turns(turns) if c.change.old != c.change.new]

    def differs(*names: str) -> Mask:
        changed = [differing(was.column(name), now.column(name)) for name in names]
        return np.isin(np.arange(len(rows)), np.concatenate(changed))

    def among(corrections: list[Correction]) -> Mask:
        return np.isin(rows, corpus.overlay.rows_of(corrections))

    words = now.word.test(is_word)
    cut = among([c for c in made if c.change.field in STRUCTURE])
    # A correction saved to the lexicon is now the tagger's answer too, but was an error.
    learnt = among([c for c in made if c.change.field == "sem"]) & was.sem_method.isin(
        {"project lexicon"}
    )
    return {
        "tokens and sentences": (words | cut, cut),
        "part of speech": (words, differs("pos")),
        "lemma": (words, differs("lemma")),
        "semantic tag": (words, differs("sem") | learnt),
        "idiom": ((was.idiom > 0) | (now.idiom > 0), differs("idiom")),
        "link": ((was.head != 0) | (now.head != 0), differs("link", "head")),
        "antecedent": ((was.antecedent != 0) | (now.antecedent != 0), differs("antecedent")),
    }


def _rate(errors: Ints, sizes: Ints) -> Row:
    """A percentage with Wilson's interval, widened if errors bunch in sentences.

    >>> rate = _rate(np.array([1] * 10), np.array([10] * 10))
    >>> rate["rate"], round(rate["low"], 1), round(rate["high"], 1)
    (10.0, 5.5, 17.4)
    """
    wrong, size = int(errors.sum()), int(sizes.sum())
    if not size:
        return {"checked": 0, "errors": 0, "rate": None, "low": None, "high": None}
    share = wrong / size
    bunched, apart = float(((errors - share * sizes) ** 2).sum()), size * share * (1 - share)
    effective = size / max(1, bunched / apart) if apart else size
    centre = share + _Z**2 / (2 * effective)
    margin = _Z * sqrt(share * (1 - share) / effective + (_Z / (2 * effective)) ** 2)
    low, high = (100 * (centre + m) / (1 + _Z**2 / effective) for m in (-margin, margin))
    interval = {"low": max(low, 0.0), "high": min(high, 100.0)}
    return {"checked": size, "errors": wrong, "rate": 100 * share, **interval}
