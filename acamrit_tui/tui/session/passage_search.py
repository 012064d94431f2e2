"""What a reading view shows, as a recipe, so that it can follow a decision or a new subcorpus."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.tables import Text
from acamrit_tui.export.report import readability
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting.queues import has_same_rows, moved_rows
from acamrit_tui.semstat.passages import tone
from acamrit_tui.semstat.passages.choosing import to_the_front
from acamrit_tui.semstat.passages.reading import Reading, passage_at
from acamrit_tui.semstat.passages.standing import most_quotable
from acamrit_tui.tui.session.search import Search

Reader = Callable[[Corpus, Scope], Reading]
_READ_FOR_FAULTS = 60  # of the most typical passages, the most readable then come first
SIDES = {"positive": 1, "negative": -1}  # the keys of the columns that count people by tone


class Spot(NamedTuple):
    """The token under a cursor, which stands for its passage. Passages' numbers do not last."""

    text: Text
    token: int

    def passage(self, corpus: Corpus) -> int:
        token = self.token
        if not has_same_rows(self.text, corpus.text):
            token = int(moved_rows(np.array([token]), self.text, corpus.text)[0])
        number = passage_at(corpus, token) if token >= 0 else None
        if number is None:
            raise UsageError("There is no passage here: this is hidden, or no answer follows it.")
        return number


@dataclass(frozen=True)
class PassageSearch:
    """A recipe for some passages to read, with what they have in common."""

    title: str
    read: Reader
    category: str = ""  # the one that they are in, which a yes or a no is then for
    theme: str = ""  # the name that their theme would have as a category
    subject: str = ""  # of their opinions
    words: tuple[str, ...] = ()  # to pick out, besides the hits
    query: str = ""  # if the user typed one
    lines: Search | None = None  # the same as a concordance
    order: Callable[[Reading], Ints] | None = None  # its numbers, if not as they are read
    start: Spot | None = None  # where the cursor begins

    @classmethod
    def of_lines(cls, search: Search, start: Spot | None = None) -> PassageSearch:
        def read(corpus: Corpus, scope: Scope) -> Reading:
            return Reading.of_hits(corpus, scope, search.run(corpus, scope)[1].hits, search.title)

        title = replace(search, sort=()).caption()
        return cls(title, read, search.category, query=search.query, lines=search, start=start)

    @classmethod
    def of_category(cls, name: str) -> PassageSearch:
        def order(found: Reading) -> Ints:
            corpus, passages = found.corpus, passages_of(found.corpus)
            ranked = most_quotable(corpus, coding_of(corpus).named(name), found.numbers)
            texts = map(passages.text, ranked[:_READ_FOR_FAULTS].tolist())
            faults = [readability.faults(text) + readability.misfit(text) for text in texts]
            return to_the_front(
                ranked[np.argsort(np.floor(2 * np.array(faults)), kind="stable")], ranked
            )

        return cls(name, partial(Reading.of_category, category=name), name, order=order)

    @classmethod
    def of_theme(cls, label: str, words: Sequence[str]) -> PassageSearch:
        """Its passages, the most typical first."""
        from acamrit_tui.semstat.passages.themes import adopting, themes_of  # loads the vectors

        def read(corpus: Corpus, scope: Scope) -> Reading:
            themes = themes_of(corpus, scope)
            if label not in themes.labels:
                raise UsageError(f"the themes have changed, and {label} is no longer one")
            return Reading(corpus, scope, themes.ranked(themes.named(label)), label)

        return cls(f"Theme: {label}", read, theme=adopting.category_for(label), words=tuple(words))

    @classmethod
    def by_meaning(cls, typed: str, title: str = "") -> PassageSearch:
        def read(corpus: Corpus, scope: Scope) -> Reading:
            return Reading.of_scope(corpus, scope).like(typed)

        return cls(title or f"Like “{typed}”", read, query=typed)

    @classmethod
    def like(cls, spot: Spot, category: str) -> PassageSearch:
        def read(corpus: Corpus, scope: Scope) -> Reading:
            return Reading.of_scope(corpus, scope).like(spot.passage(corpus))

        return cls("More like that", read, category)

    def narrowed(self, remark: str, narrow: Callable[[Reading], Reading]) -> PassageSearch:
        """Some of the same passages. The remark goes after the title."""
        title = f"{self.title}, {remark}"
        return replace(
            self, title=title, read=lambda corpus, scope: narrow(self.read(corpus, scope))
        )

    def in_column(self, key: str) -> PassageSearch:
        """Those of one tone, if that is what a column counts."""

        def of_tone(found: Reading) -> Reading:
            kept = tone.signs(found.corpus)[found.numbers] == SIDES[key]
            return replace(found, numbers=found.numbers[kept], title=f"{found.title}, {key}")

        return self.narrowed(key, of_tone) if key in SIDES else self
