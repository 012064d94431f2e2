"""Opinions as tables: a row for each subject, or for each opinion."""

from __future__ import annotations

from collections import Counter

import numpy as np

from acamrit_pipeline.stages.opinions.features import listings
from acamrit_pipeline.text.arrays import Ints, Mask, pair_keys, split_keys
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.wording import spoken
from acamrit_tui.semstat.passages.opinions.table import Opinions
from acamrit_tui.semstat.passages.tone import NEGATIVE, POSITIVE
from acamrit_tui.semstat.tables.listing import Column, Listing, Row

_WORDS_SHOWN = 3
_MOST_READ = 200  # opinions of one subject and side, to find its commonest words
_TELLING = ("JJ", "VV", "NN", "DA")  # the tags in which words of opinion end, if they are whole
_SUBJECT = Column("subject", "Subject", "quote")
_SUBJECT_COLUMNS = (
    _SUBJECT,
    Column("positive", "For", "number"),
    Column("negative", "Against", "number"),
    Column("people", "People", "number"),
    Column("praise", "Praise", "quote"),
    Column("blame", "Blame", "quote"),
)
_EACH_COLUMNS = (
    Column("passage", "Passage"),
    Column("person", "Person", "person"),
    _SUBJECT,
    Column("polarity", "Polarity"),
    Column("words", "Words", "quote"),
    Column("wording", "Wording", "quote", brief=False),
    Column("decided", "Decided", brief=False),
    Column("text", "Text", "quote"),
)
_NOTE = "For and Against count people; someone who said both is in each."


def subject_listing(corpus: Corpus, opinions: Opinions) -> Listing:
    """The subjects, those of the most people first.

    The passages behind a figure are `opinions.about(row["subject"]).passages(1)`, or -1, or 0.
    """
    subjects = opinions.subject.compact(in_order=True)
    pairs = pair_keys(subjects.codes, passages_of(corpus).person[opinions.passage])

    def people(wanted: Mask) -> Ints:
        return np.bincount(split_keys(np.unique(pairs[wanted]))[0], minlength=len(subjects.table))

    polarity = opinions.polarity
    positive, negative, either = people(polarity > 0), people(polarity < 0), people(polarity != 0)
    order = np.lexsort((-subjects.counts(), -either)).tolist()
    by_subject = np.argsort(subjects.codes, kind="stable")
    edges = subjects.codes[by_subject].searchsorted(np.arange(len(order) + 1))

    def row(code: int) -> Row:
        own = opinions[by_subject[edges[code] : edges[code + 1]]]
        return {
            "subject": subjects.table[code],
            "positive": int(positive[code]),
            "negative": int(negative[code]),
            "people": int(either[code]),
            "praise": _commonest_words(corpus, own[own.polarity > 0]),
            "blame": _commonest_words(corpus, own[own.polarity < 0]),
        }

    places = {subjects.table[code]: place for place, code in enumerate(order)}
    return Listing(
        "Opinions",
        _SUBJECT_COLUMNS,
        len(order),
        lambda start, stop: list(map(row, order[start:stop])),
        [_NOTE if order else "No opinion with a subject was found."],
        lambda subject: places.get(subject, 0),
    )


def _commonest_words(corpus: Corpus, opinions: Opinions) -> list[str]:
    """Those that tell alone: not "very", nor a bare answer's, which only name the subject."""
    read = opinions[:: 1 + len(opinions) // _MOST_READ]
    tokens, counts = corpus.text.tokens, Counter[str]()
    for start, stop in zip(read.starts.tolist(), read.stops.tolist()):
        own = slice(start, stop)
        is_listed = (
            not listings().keys().isdisjoint(tokens.word[own].tolist() + tokens.lemma[own].tolist())
        )
        is_telling = is_listed or tokens.pos.at(stop - 1).startswith(_TELLING)
        if stop > start and tokens.opinion[start] and is_telling:
            counts[_words(corpus, start, stop).lower()] += 1 + is_listed
    return [words for words, _ in counts.most_common(_WORDS_SHOWN)]


def _words(corpus: Corpus, start: int, stop: int) -> str:
    """The source's words, from the start of a word: "wasn't good", and not "n't good"."""
    tokens = corpus.text.tokens
    is_clitic = not (tokens.gap.at(start) or tokens.boundary[start])
    return spoken(corpus.text, start - is_clitic, stop).strip(" ,.") if stop > start else ""


def each_listing(corpus: Corpus, opinions: Opinions) -> Listing:
    passages, people = passages_of(corpus), corpus.people.all

    def page(start: int, stop: int) -> list[Row]:
        own = opinions[start:stop]
        return [
            {
                "passage": passage_id,
                "person": people[passages.person[own.passage[n]]].id,
                "subject": own.subject.at(n),
                "polarity": POSITIVE if own.polarity[n] > 0 else NEGATIVE,
                "words": _words(corpus, int(own.starts[n]), int(own.stops[n])),
                "wording": own.wording.at(n),
                "decided": bool(own.starts[n] == own.stops[n]),
                "text": passages.text(own.passage[n]),
            }
            for n, passage_id in enumerate(passages.ids(own.passage))
        ]

    return Listing("Opinions", _EACH_COLUMNS, len(opinions), page)
