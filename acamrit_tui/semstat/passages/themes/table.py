"""A project's themes, with their passages, people and tone."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.stages import vectors
from acamrit_pipeline.text.arrays import Ints, distinct, pair_keys
from acamrit_tui.semstat.corpus import derived
from acamrit_tui.semstat.corpus.answers import talk_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import HIDE, QUESTION
from acamrit_tui.semstat.corpus.hidden import hidden
from acamrit_tui.semstat.corpus.passages import SHAPED_BY, passages_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.passages.choosing import first_of_each, highest_first
from acamrit_tui.semstat.passages.themes.finding import Found, find
from acamrit_tui.semstat.passages.tone import tone_of
from acamrit_tui.semstat.tables.listing import Column, Listing, Row
from acamrit_tui.semstat.tables.wording import plural

MOST_THEMES = 200
_TYPICAL = 3
_FULL_QUOTE = 15  # tokens; a shorter passage is less use as an example
_COLUMNS = (
    Column("theme", "Theme", "quote"),
    Column("people", "People", "number"),
    Column("share", "%", "number"),
    Column("passages", "Passages", "number", brief=False),
    Column("tone", "Tone", "number", 2, show=lambda row: f"+{row['positive']} −{row['negative']}"),
    Column("positive", "Positive", "number", brief=False),
    Column("negative", "Negative", "number", brief=False),
    Column("words", "Words", "quote", show=lambda row: ", ".join(row["words"])),
    Column("typical", "Typical passages", "quote", brief=False),
)
_EACH_COLUMNS = (
    Column("passage", "Passage"),
    Column("person", "Person", "person"),
    Column("theme", "Theme", "quote"),
    Column("text", "Text", "quote"),
)


def themes_of(corpus: Corpus, scope: Scope | None = None, count: int | None = None) -> Themes:
    """The themes of the passages in a scope. Without a `count`, as many as suit them."""
    if count is not None and not 1 <= count <= MOST_THEMES:
        raise UsageError(f"the number of themes is from 1 to {MOST_THEMES}")
    chosen = scope or Scope()

    def build() -> Themes:
        return Themes(corpus, chosen, _found(corpus, chosen, count), count)

    decisions = (*SHAPED_BY, *_choosing(chosen))
    return corpus.cached(("themes", chosen, count), build, lasting=True, decisions=decisions)


def _choosing(scope: Scope) -> tuple[str, ...]:
    """The kinds of decision that change which talk is in a scope."""
    return (HIDE, QUESTION) if scope.where else (HIDE,)


def _found(corpus: Corpus, scope: Scope, count: int | None) -> Found:
    """The themes, laid on today's passages. Stretching or trimming one does not find them anew."""
    kept = corpus.cached(
        ("theme stretches", scope, count),
        lambda: _stretches(corpus, scope, count),
        lasting=True,
        decisions=_choosing(scope),
    )
    rows, passage = passages_of(corpus).overlapping(kept["starts"], kept["stops"])
    _, once = np.unique(pair_keys(passage, kept["theme"][rows]), return_index=True)
    once = once[np.lexsort((rows[once], passage[once]))]
    rows = rows[once]
    return Found(
        kept["labels"], kept["words"], passage[once], kept["theme"][rows], kept["fit"][rows]
    )


def _stretches(corpus: Corpus, scope: Scope, count: int | None) -> dict[str, Any]:
    """`Found` with tokens in place of passages.

    The store keeps the whole project's, and the latest of any others.
    """
    passages, unseen = passages_of(corpus), hidden(corpus)
    answered = np.flatnonzero(talk_of(corpus).answer_of >= 0)
    turns = answered[scope.of_turns(corpus, answered)]
    method = [*Path(__file__).parents[1].rglob("*.py"), *resources.LEXICONS.glob("semstat/*")]
    key = derived.key_of(
        corpus,
        repr((count, vectors.shipped().name, resources.stamp(method))),
        *(turns, corpus.people.of_speaker, unseen.starts, unseen.stops),
        derived.corrections(corpus),
    )
    name = "other-themes" if scope.where or count else "themes"
    if kept := derived.load(corpus, name, key):
        return kept
    parts = find(corpus, np.flatnonzero(passages.in_scope(scope)), count)._asdict()
    numbers = parts.pop("passage")
    parts |= {"starts": passages.starts[numbers], "stops": passages.stops[numbers]}
    derived.save(corpus, name, key, parts)
    return parts


class Themes:
    """The themes of a scope, those with most people first. A theme is known by its place."""

    def __init__(self, corpus: Corpus, scope: Scope, found: Found, asked_for: int | None) -> None:
        self._corpus, self._found, self._asked_for = corpus, found, asked_for
        self.scope, self.passages = scope, passages_of(corpus)
        self.labels, self.words = found.labels, found.words  # the most telling words come first

    def __len__(self) -> int:
        return len(self.labels)

    def named(self, typed: str) -> int:
        """The place of the theme with a label, in any case, or a UsageError."""
        wanted = " ".join(typed.split()).casefold()
        for place, label in enumerate(self.labels):
            if label.casefold() == wanted:
                return place
        raise UsageError(f"no theme is called {typed!r}; `acamrit-tui themes` lists them")

    def members(self, theme: int) -> Ints:
        """A theme's passages, in the order of the text."""
        return self._found.passage.compress(self._found.theme == theme)

    def ranked(self, theme: int) -> Ints:
        """The same, most typical first, and one from each person before anyone's second."""
        numbers, passages = self.members(theme), self.passages
        fullness = np.minimum((passages.stops - passages.starts)[numbers] / _FULL_QUOTE, 1)
        numbers = numbers[highest_first(self._found.fit[self._found.theme == theme] * fullness)]
        firsts = first_of_each(numbers, passages.person)
        return np.concatenate([firsts, numbers[~np.isin(numbers, firsts)]])

    def typical(self, theme: int, count: int = _TYPICAL) -> Ints:
        """A theme's most typical passages, from different people."""
        ranked = self.ranked(theme)
        return ranked[: min(count, self.passages.people_in(ranked))]

    def listing(self) -> Listing:
        """A row a theme."""
        everyone = self.scope.people(self._corpus)

        def row(theme: int) -> Row:
            numbers = self.members(theme)
            tone = tone_of(self._corpus, numbers)
            return {
                "theme": self.labels[theme],
                "people": tone.people,
                "share": round(100 * tone.people / everyone, 1),
                "passages": len(numbers),
                "tone": round(tone.balance, 2),
                "positive": tone.positive + tone.mixed,
                "negative": tone.negative + tone.mixed,
                "words": self.words[theme],
                "typical": list(map(self.passages.text, self.typical(theme).tolist())),
            }

        rows = list(map(row, range(len(self))))
        return Listing.of("Themes", _COLUMNS, rows, self._notes(everyone))

    def each(self) -> Listing:
        """A row for each theme of each passage, in the order of the text; its best theme first."""
        found, passages, people = self._found, self.passages, self._corpus.people.all

        def page(start: int, stop: int) -> list[Row]:
            numbers = found.passage[start:stop]
            columns = passages.ids(numbers), numbers.tolist(), found.theme[start:stop].tolist()
            return [
                {
                    "passage": passage_id,
                    "person": people[passages.person[number]].id,
                    "theme": self.labels[theme],
                    "text": passages.text(number),
                }
                for passage_id, number, theme in zip(*columns)
            ]

        return Listing("Passages by theme", _EACH_COLUMNS, len(found.passage), page)

    def _notes(self, everyone: int) -> list[str]:
        if not self.labels:
            return ["No themes: too little was said in English on any subject that people share."]
        placed, total = len(distinct(self._found.passage)), self.passages.in_scope(self.scope).sum()
        notes = [
            f"{plural(len(self), 'theme')} among {plural(everyone, 'person', 'people')}; "
            f"{placed:,} of {plural(int(total), 'passage')} have one. "
            "Tone counts the people who were positive and negative.",
            "Themes are a machine's proposals: adopt one as a category to check its count.",
        ]
        if self._asked_for and len(self) < self._asked_for:
            notes.append(f"There is too little text for {self._asked_for} themes.")
        return notes
