"""What a noun or a field is called: its adjectives, how strongly put, and how often denied."""

from __future__ import annotations

from collections import Counter

import numpy as np

from acamrit_pipeline.stages.matrix import degree_kind
from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.text.arrays import Ints, Mask
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting.uses import COUNT, PEOPLE, count_uses, ranked
from acamrit_tui.semstat.search.query import find
from acamrit_tui.semstat.tables.listing import Column, Listing, Row

_STRONGER = ("maximiser", "booster")
_COLUMNS = (
    Column("item", "Called", "quote"),
    COUNT,
    PEOPLE,
    Column("stronger", "Stronger", "number"),
    Column("weaker", "Weaker", "number"),
    Column("negated", "Negated", "number"),
    Column("degrees", "How"),
    Column("sem", "Code", brief=False),
    Column("name", "Field"),
)


def sketch(
    corpus: Corpus, hits: Hits, pronouns: bool = False, scope: Scope | None = None
) -> Sketch:
    """The adjectives said of the hits and, with `pronouns`, of pronouns that stand for them.

    Give hits from the whole project and a `scope`, and an answer such as "They're dirty" counts
    though the noun was in the question.
    """
    tokens, merged = corpus.text.tokens, Hits.union([hits])
    mentions = merged.unnested()
    adjectives = find(corpus, '[link="adjective"]').starts
    heads = adjectives + tokens.head[adjectives]
    said = mentions.covers(heads)
    if pronouns:
        said |= mentions.covers(heads + tokens.antecedent[heads])
    found = Hits.of_tokens(adjectives[said])
    if scope:
        found, merged = scope.keep(corpus, found), scope.keep(corpus, merged)
    return Sketch(corpus, merged, found.starts)


class Sketch:
    """A negated use, as in "not very good", is neither stronger nor weaker."""

    def __init__(self, corpus: Corpus, mentions: Hits, adjectives: Ints) -> None:
        self._tokens, self._mentions, self._adjectives = corpus.text.tokens, mentions, adjectives
        self._words = self._tokens.word[adjectives].compact()
        self._uses = count_uses(corpus, [(adjectives, self._words.codes.astype(np.int32) + 1)])
        degrees = find(corpus, '[link="degree"]').starts
        graded = degrees + self._tokens.head[degrees]
        own = Hits.of_tokens(adjectives).covers(graded)
        self._degrees = np.full(len(adjectives), -1)  # each adjective's last degree word
        self._degrees[np.searchsorted(adjectives, graded[own])] = degrees[own]

    def listing(self) -> Listing:
        order = ranked(self._words.table, self._uses.counts, self._uses.people)
        negated = np.count_nonzero(self._tokens.negated[self._mentions.starts])
        note = f"Mentions: {len(self._mentions):,}, of which negated: {negated:,}."
        note += f" Adjectives said of them: {len(self._adjectives):,}."

        def page(start: int, stop: int) -> list[Row]:
            return list(map(self._row, order[start:stop]))

        return Listing("Sketch", _COLUMNS, len(order), page, [note])

    def _row(self, code: int) -> Row:
        own: Mask = self._words.codes == code
        rows, degrees = self._adjectives[own], self._degrees[own]
        negated = self._tokens.negated[rows]
        words = Counter(self._tokens.word[degrees[(degrees >= 0) & ~negated]].tolist())
        stronger = sum(count for word, count in words.items() if degree_kind(word) in _STRONGER)
        field = tagset.field(Counter(self._tokens.sem[rows].tolist()).most_common(1)[0][0])
        return {
            "item": self._words.table[code],
            "count": len(rows),
            "people": int(self._uses.people[code]),
            "stronger": stronger,
            "weaker": words.total() - stronger,
            "negated": int(negated.sum()),
            "degrees": [f"{word} {count:,}" for word, count in words.most_common()],
            "sem": field,
            "name": tagset.name(field),
        }

    def hits(self, item: str) -> Hits:
        """The uses of one adjective."""
        return Hits.of_tokens(self._adjectives[self._words.isin({item})])
