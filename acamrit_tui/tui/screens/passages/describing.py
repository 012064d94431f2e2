"""Makes the cards that show passages. ? marks a machine's guess, and ✓ an analyst's own word."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from acamrit_pipeline.text.arrays import Ints
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.categories.paths import lineage
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import TONE, in_force
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.questions import questions_of
from acamrit_tui.semstat.passages import tone
from acamrit_tui.semstat.passages.coding import UNREAD, verdicts_on
from acamrit_tui.semstat.passages.opinions import opinions_of
from acamrit_tui.semstat.passages.reading import Reading, quote_notes
from acamrit_tui.tui.widgets.cards import Card, Mark

KEY_TO_MARKS = (
    "Under a passage are its categories: ✓ if an analyst said yes, • if a rule finds it, ? if it "
    "was accepted unread, and ✗ if an analyst said no. A tone or opinion with ? is a machine's "
    "guess, which ! corrects."
)
_TONES = {
    1: Mark(tone.POSITIVE, "success"),
    -1: Mark(tone.NEGATIVE, "error"),
    0: Mark(tone.NEUTRAL),
}


def cards_of(reading: Reading, places: range, subject: str = "") -> dict[int, Card]:
    """The cards at some places of a reading, with their opinions of any subject."""
    corpus, numbers = reading.corpus, reading.numbers[places.start : places.stop]
    passages, questions = passages_of(corpus), questions_of(corpus).of_answer
    described = zip(tone_marks(corpus, numbers), marks_of(corpus, numbers, subject))
    return {
        place: Card(
            int(passages.starts[number]),
            corpus.people.all[passages.person[number]].id,
            int(questions[passages.answer[number]]),
            passages.asked(number),
            reading.pieces(place),
            *marks,
        )
        for place, number, marks in zip(places, numbers.tolist(), described)
    }


def tone_marks(corpus: Corpus, numbers: Ints) -> list[Mark]:
    """A neutral tone is shown only if an analyst set it."""
    decisions = in_force(corpus, TONE)
    decided = np.isin(
        numbers, passages_of(corpus).overlapping(decisions.starts, decisions.stops)[1]
    )
    marks = []
    for sign, is_decided in zip(tone.signs(corpus)[numbers].tolist(), decided.tolist()):
        name, ink = _TONES[sign]
        guess = f"{name}?" if sign else ""
        marks.append(Mark(f"{name} ✓" if is_decided else guess, ink))
    return marks


def marks_of(corpus: Corpus, numbers: Ints, subject: str = "") -> list[list[Mark]]:
    categories = coding_of(corpus).of_passages(numbers)
    return [
        [
            *_opinions(corpus, number, subject),
            *_categories(corpus, number, names),
            *_quote(corpus, number),
        ]
        for number, names in zip(numbers.tolist(), categories)
    ]


def _categories(corpus: Corpus, number: int, names: list[str]) -> Iterator[Mark]:
    """Its decisions, and then the innermost of the categories that only rules put it in."""
    verdicts = verdicts_on(corpus, number)
    for _, name, value, note in verdicts:
        if note.startswith(UNREAD):
            is_ruled = number in coding_of(corpus).ruled(name)
            yield Mark(f"• {name}", "accent") if is_ruled else Mark(f"? {name}", "warning")
        else:
            mark = Mark(f"✓ {name}", "success") if value == "yes" else Mark(f"✗ {name}", "error")
            yield mark._replace(text=f"{mark.text}: {note}") if note else mark
    told = {own.category for own in verdicts} | {up for name in names for up in lineage(name)[:-1]}
    yield from (Mark(f"• {name}", "accent") for name in names if name not in told)


def _quote(corpus: Corpus, number: int) -> Iterator[Mark]:
    if (notes := quote_notes(corpus).get(number)) is not None:
        yield Mark(": ".join(["* quote", *filter(None, notes)]), "warning")


def _opinions(corpus: Corpus, number: int, subject: str) -> Iterator[Mark]:
    if not subject:
        return
    every = opinions_of(corpus)
    own = every[slice(*every.passage.searchsorted([number, number + 1]))]
    sides = zip(own.subject.tolist(), own.polarity.tolist(), (own.starts == own.stops).tolist())
    for name, polarity, is_decided in dict.fromkeys(sides):
        text = f"{'for' if polarity > 0 else 'against'} {name}{' ✓' if is_decided else '?'}"
        yield Mark(text, _TONES[polarity].ink if name == subject else "muted")
