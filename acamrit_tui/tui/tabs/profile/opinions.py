"""The Profile's view of what people praised and blamed."""

from __future__ import annotations

from typing import ClassVar

import numpy as np
from textual.binding import BindingType

from acamrit_pipeline.text.arrays import Ints
from acamrit_tui.semstat.corpus.answers import talk_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.corpus.wording import spoken
from acamrit_tui.semstat.passages.choosing import highest_first
from acamrit_tui.semstat.passages.opinions import Opinions, opinions_of, subject_listing
from acamrit_tui.semstat.passages.reading import Reading
from acamrit_tui.semstat.passages.standing import each_person_first
from acamrit_tui.semstat.passages.tone import tones
from acamrit_tui.semstat.tables.listing import Row
from acamrit_tui.tui.session.passage_search import SIDES, PassageSearch
from acamrit_tui.tui.tabs.figures import OPEN_KEYS, Figures, FiguresView, columns_of, in_quotes

_TITLES = {1: "For {}", -1: "Against {}", 0: "Opinions of {}"}
_EXAMPLES, _TOKENS_BEFORE = 3, 5


class OpinionsView(FiguresView):
    """The view of the subjects of people's opinions."""

    TITLE, KEY, NAME = "Profile", "P", "Opinions"
    HELP = (
        "What people judged, with how many were for it and against it, and in what words. Someone "
        "who said both is in each. A machine found these opinions: read the passages behind a "
        "figure, and press ! there to correct one."
    )
    BINDINGS: ClassVar[list[BindingType]] = [*OPEN_KEYS]

    def tabulate(self, corpus: Corpus, scope: Scope) -> Figures:
        opinions = opinions_of(corpus, scope)
        listing = subject_listing(corpus, opinions)
        names = sorted(opinions.subject.compact().table, key=listing.find)

        def details(row: Row, column: str) -> str:
            found = _opinions(corpus, scope, row["subject"], SIDES.get(column, 0))
            rows = [
                int(np.argmax(found.passage == n)) for n in _clearest(corpus, found)[:_EXAMPLES]
            ]
            return in_quotes(_excerpt(corpus, found, own) for own in rows)

        columns = columns_of(
            listing,
            subject="Subject",
            people="People",
            positive="For",
            negative="Against",
            praise="Praise",
            blame="Blame",
        )
        caption = "People for and against each subject, as a machine read them"
        return Figures(listing, caption, columns, ["people", *SIDES], names, _search, details)


def _opinions(corpus: Corpus, scope: Scope, subject: str, side: int) -> Opinions:
    found = opinions_of(corpus, scope)
    found = found[found.subject.isin({subject})]
    return found[found.polarity == side] if side else found


def _clearest(corpus: Corpus, found: Opinions) -> Ints:
    """Their passages: first each person's whose tone agrees most with the opinion."""
    agreement = tones(corpus)[found.passage] * found.polarity
    numbers = found.passage[highest_first(agreement)]
    numbers = numbers[np.sort(np.unique(numbers, return_index=True)[1])]
    return each_person_first(numbers, passages_of(corpus).person)


def _excerpt(corpus: Corpus, found: Opinions, row: int) -> str:
    """A passage from a few words before an opinion's."""
    passages, number = passages_of(corpus), found.passage[row]
    first, stop = int(passages.starts[number]), int(passages.stops[number])
    start = max(int(found.starts[row]) - _TOKENS_BEFORE, first)
    return ("…" if start > first else "") + spoken(corpus.text, start, stop, talk_of(corpus).heard)


def _search(row: Row, column: str) -> PassageSearch:
    subject, side = row["subject"], SIDES.get(column, 0)
    title = _TITLES[side].format(subject)

    def read(corpus: Corpus, scope: Scope) -> Reading:
        found = _opinions(corpus, scope, subject, side)
        words = Hits(found.starts, found.stops)[np.argsort(found.starts, kind="stable")]
        return Reading(corpus, scope, _clearest(corpus, found), title, words)

    return PassageSearch(title, read, subject=subject, words=(subject,))
