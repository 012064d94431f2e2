"""A project's questions as tables, and the correction of a wrong match."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from acamrit_pipeline.text.arrays import distinct_counts, starts_run
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import QUESTION, Decision
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.questions import questions_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages.reading import Reading
from acamrit_tui.semstat.tables.listing import Column, Listing
from acamrit_tui.semstat.tables.wording import plural

_COLUMNS = (
    Column("question", "Q", "number"),
    Column("people", "People", "number"),
    Column("passages", "Passages", "number"),
    Column("source", "From", brief=False),
    Column("wording", "Wording", "quote"),
)


def listing(corpus: Corpus, scope: Scope) -> Listing:
    """Each question, with the people who answered it and their passages."""
    questions, passages = questions_of(corpus), passages_of(corpus)
    counted = passages.in_scope(scope)
    asked, size = passages.question[counted], len(questions) + 1
    people = distinct_counts(asked, passages.person[counted], size).tolist()
    sizes = np.bincount(asked, minlength=size).tolist()
    cells = zip(range(1, size), people[1:], sizes[1:], questions.sources, questions.wordings)
    rows = [dict(zip((column.key for column in _COLUMNS), own)) for own in cells]
    notes = [f"{plural(passages.people_in(counted), 'person', 'people')} in all."]
    if not rows:
        notes = ["No question recurs. Give the discussion guide with --guide FILE."]
    elif sizes[0]:
        notes.append(f"To no question: {plural(sizes[0], 'passage')}.")
    if questions.lost:
        notes.append(
            f"Not used, since its question has gone: {plural(questions.lost, 'correction')}."
        )
    return Listing.of("Questions", _COLUMNS, rows, notes)


def where_asked(corpus: Corpus, scope: Scope) -> Reading:
    """The first passage after each place where a question was asked, to check the matches by."""
    passages = passages_of(corpus)
    opens = starts_run(passages.answer) & ~questions_of(corpus).is_probe[passages.answer]
    numbers = np.flatnonzero(opens & (passages.question > 0) & passages.in_scope(scope))
    return Reading(corpus, scope, numbers, "Where each question was asked")


def set_questions(editor: Editor, chosen: Mapping[int, int]) -> str:
    """Say which question each of some passages answers, or 0 for none, as one action.

    It holds for the passage's whole answer, and for the probes that follow.
    """
    passages, questions = passages_of(editor.corpus), questions_of(editor.corpus)
    decisions = [
        Decision(
            QUESTION, int(passages.starts[n]), int(passages.stops[n]), "", questions.saved(own)
        )
        for n, own in chosen.items()
    ]
    names = ", ".join(f"Q{own}" if own else "no question" for own in sorted(set(chosen.values())))
    return editor.decide(decisions, f"matched {plural(len(decisions), 'answer')} to {names}")
