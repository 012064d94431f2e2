"""The table of a project's opinions, with the analyst's corrections."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from acamrit_pipeline.text.arrays import Ints, Rows
from acamrit_pipeline.text.columns import Labels, concatenate
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import OPINION, in_force
from acamrit_tui.semstat.corpus.passages import SHAPED_BY, passages_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.passages.opinions.gathering import gathered
from acamrit_tui.semstat.passages.opinions.subjects import grouped, key_of
from acamrit_tui.semstat.passages.tone import NEGATIVE, POSITIVE

BOTH, NONE = "both", "none"
SIDES = {POSITIVE: (1,), NEGATIVE: (-1,), BOTH: (1, -1), NONE: ()}


@dataclass(frozen=True, eq=False)
class Opinions:
    """Opinions as columns, in the order of the text."""

    passage: Ints
    subject: Labels  # the name of its group
    wording: Labels  # the subject as this person put it
    polarity: Ints  # 1 or -1
    starts: Ints  # the tokens of its words. An analyst's opinion has none
    stops: Ints

    def __len__(self) -> int:
        return len(self.passage)

    def __getitem__(self, rows: Rows) -> Opinions:
        return Opinions(*(column[rows] for column in vars(self).values()))

    def name_of(self, subject: str) -> str:
        """The group that a name or any of its wordings belongs to; or else the name, tidied."""
        tidy = " ".join(subject.split())
        plain = key_of(tidy)
        for wanted in (plain, key_of(plain.removesuffix("s")), f"{plain}s"):
            for column in (self.subject, self.wording):
                rows = np.flatnonzero(column.test(lambda name: key_of(name) == wanted))  # noqa: B023
                if len(rows):
                    return self.subject.at(rows[0])
        return tidy

    def about(self, subject: str) -> Opinions:
        return self[self.subject.isin({self.name_of(subject)})]

    def passages(self, polarity: int = 0) -> Ints:
        """The passages that hold these opinions or, given 1 or -1, those for or against."""
        return np.unique(self.passage[self.polarity == polarity] if polarity else self.passage)


def opinions_of(corpus: Corpus, scope: Scope | None = None) -> Opinions:
    """A scope chooses among the opinions. It never changes how they are grouped."""
    every = corpus.cached("opinions", lambda: _decided(corpus), decisions=[*SHAPED_BY, OPINION])
    return every[passages_of(corpus).in_scope(scope)[every.passage]] if scope else every


def found_opinions(corpus: Corpus) -> Opinions:
    """The opinions before any correction."""
    return corpus.cached("found opinions", lambda: _found(corpus), decisions=SHAPED_BY)


def _found(corpus: Corpus) -> Opinions:
    found = gathered(corpus)
    person = passages_of(corpus).person[found.passage]
    names = grouped(corpus.text.tokens, found.subject_starts, found.subject_stops, person)
    opinions = Opinions(found.passage, *names, found.polarity, found.word_starts, found.word_stops)
    return opinions[opinions.subject.test(bool)]


def _decided(corpus: Corpus) -> Opinions:
    """A decision says all that a passage holds of one subject, in place of what was found."""
    found, decisions = found_opinions(corpus), in_force(corpus, OPINION)
    if not len(decisions):
        return found
    places, numbers = passages_of(corpus).overlapping(decisions.starts, decisions.stops)
    names = decisions.subjects.map(found.name_of)[places].tolist()
    latest = dict(zip(zip(numbers.tolist(), names), decisions.values[places].tolist()))
    said = [(*key, side) for key, value in latest.items() for side in SIDES.get(value, ())]

    touched = np.flatnonzero(np.isin(found.passage, numbers))
    own = found[touched]
    standing = list(zip(own.passage.tolist(), own.subject.tolist(), own.polarity.tolist()))
    is_overruled = [
        row[:2] in latest and row[2] not in SIDES.get(latest[row[:2]], ()) for row in standing
    ]
    kept = found[np.delete(np.arange(len(found)), touched[np.array(is_overruled, np.bool_)])]
    new = sorted(set(said) - set(standing))
    passage, polarity = (np.array([row[n] for row in new], np.int64) for n in (0, 2))
    subject, nowhere = Labels.of([row[1] for row in new]), passages_of(corpus).starts[passage]
    added = Opinions(passage, subject, subject, polarity, nowhere, nowhere)
    columns = zip(vars(kept).values(), vars(added).values())
    both = Opinions(*map(concatenate, columns))  # type: ignore[arg-type]
    return both[np.argsort(both.passage, kind="stable")]
