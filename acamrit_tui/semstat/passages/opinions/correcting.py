"""Corrects what a passage says of a subject."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_tui.semstat.corpus.decisions import OPINION, Decision, in_force
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages.opinions.subjects import key_of
from acamrit_tui.semstat.passages.opinions.table import NONE, SIDES, opinions_of
from acamrit_tui.semstat.passages.tone import AUTO
from acamrit_tui.semstat.tables.wording import plural

POLARITIES = (*SIDES, AUTO)


def set_opinion(
    editor: Editor, numbers: Sequence[int], subject: str, polarity: str, instead_of: str = ""
) -> str:
    """Decide that some passages are positive, negative, both or none about a subject.

    That mends a wrong opinion, removes it or adds a missed one; AUTO takes such decisions back.
    To mend a wrong subject, give it as `instead_of`.
    """
    if polarity not in POLARITIES:
        raise UsageError(f"{polarity!r} is no polarity: give one of {', '.join(POLARITIES)}")
    if not key_of(subject):
        raise UsageError("an opinion needs a subject")
    corpus = editor.corpus
    passages, opinions = passages_of(corpus), opinions_of(corpus)
    name = opinions.name_of(subject)
    if polarity == AUTO:
        earlier = in_force(corpus, OPINION)
        earlier = earlier[
            earlier.subjects.test(
                lambda own: opinions.name_of(own) == name or key_of(own) == key_of(subject)
            )
        ]
        places, decided = passages.overlapping(earlier.starts, earlier.stops)
        earlier = earlier[places[np.isin(decided, numbers)]]
        rows = zip(earlier.starts.tolist(), earlier.stops.tolist(), earlier.subjects.tolist())
        decisions = [Decision(OPINION, *row, value="") for row in rows]
    else:
        values = {opinions.name_of(instead_of): NONE} if instead_of else {}
        decisions = [
            Decision(OPINION, int(passages.starts[n]), int(passages.stops[n]), own, value)
            for n in numbers
            for own, value in (values | {name: polarity}).items()
        ]
    if not decisions:
        return "No opinion was set there, so nothing was changed"
    return editor.decide(
        decisions, f"Set an opinion in {plural(len(numbers), 'passage')} to {polarity}"
    )
