"""The result of a style analysis, as the paper's two tables and as a sentence."""

from __future__ import annotations

from dataclasses import dataclass

from acamrit_tui.semstat.style import salience
from acamrit_tui.semstat.style.features import Features
from acamrit_tui.semstat.style.sets import ALL, MANNER, TOPIC, FeatureSet
from acamrit_tui.semstat.style.validation import Design, Score
from acamrit_tui.semstat.tables.listing import Column, Listing, Row
from acamrit_tui.semstat.tables.wording import plural

_LEVEL = 0.05
_NAMED_GROUPS = 4


@dataclass(frozen=True, eq=False)
class Style:
    """The result of a style analysis."""

    features: Features
    design: Design
    sets: list[FeatureSet]
    scores: dict[str, Score]  # of the sets that could be measured

    @property
    def chance(self) -> float:
        return round(100 / len(self.features.participants.groups), 1)

    def listing(self) -> Listing:
        """Table 3: how well each set of features tells the groups apart."""
        rows = [self._row(own) for own in self.sets]
        return Listing.of("Style", _COLUMNS, rows, [self.verdict(), *self.notes()])

    def _row(self, own: FeatureSet) -> Row:
        score = self.scores.get(own.name)
        figures = score._asdict() if score else dict.fromkeys(Score._fields)
        row = {"features": own.name, **figures, "chance": self.chance, "note": own.lack}
        return {column.key: row[column.key] for column in _COLUMNS}

    def salient_listing(self) -> Listing:
        """Table 1: the words and features that mark each group."""
        return salience.salient_listing(self.features)

    def notes(self) -> list[str]:
        """Who was compared, and how."""
        participants, design = self.features.participants, self.design
        sizes = ", ".join(
            f"{g} {(participants.group == n).sum():,}" for n, g in enumerate(participants.groups)
        )
        method = (
            f"People: {sizes}. Balanced accuracy of the {design.classifier} classifier on people "
            f"it has not seen, in {plural(design.rounds, 'round')} of {design.folds} folds; "
            f"p is from {design.shuffles} shuffles of the groups."
        )
        no_words = ["Projects are told apart without the words themselves."]
        return [method, *no_words * participants.by_project, *participants.notes]

    def verdict(self) -> str:
        """Whether the groups can be told apart, and whether by topic or by manner."""
        *others, last = groups = self.features.participants.groups
        who = f"The groups {', '.join(others)} and {last}"
        who = who if len(groups) <= _NAMED_GROUPS else f"The {len(groups)} groups"
        score = self.scores[ALL]
        figures = f"{score.accuracy:.0f}% right, where chance is {self.chance:.0f}%"
        if score.p > _LEVEL:
            return f"{who} cannot be reliably told apart by their talk ({figures})."
        topic, manner = (f"{name} ({self.scores[name].accuracy:.0f}%)" for name in (TOPIC, MANNER))
        how = {
            (True, True): f"by both {topic} and {manner}",
            (True, False): f"by {topic} and not reliably by {manner}",
            (False, True): f"by {manner} and not reliably by {topic}",
            (False, False): f"but not reliably by {topic} or {manner} alone",
        }[self.scores[TOPIC].p <= _LEVEL, self.scores[MANNER].p <= _LEVEL]
        return f"{who} can be told apart ({figures}), {how}."


def _interval(row: Row) -> str:
    return "–" if row["low"] is None else f"{row['low']:.0f}–{row['high']:.0f}"


_COLUMNS = [
    Column("features", "Features"),
    Column("accuracy", "Accuracy", "number", 1),
    Column("low", "95% range", "number", 1, show=_interval),
    Column("high", "Up to", "number", 1, brief=False),
    Column("chance", "Chance", "number", 1),
    Column("shuffled", "Shuffled", "number", 1, brief=False),
    Column("p", "p", "number", 3),
    Column("note", "Note", "quote"),
]
