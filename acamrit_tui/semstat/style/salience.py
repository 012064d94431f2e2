"""The paper's Table 1: the words and features that most mark each group, and their uses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.project.settings import Settings, save_setting
from acamrit_pipeline.text.arrays import Floats
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.groups import groups
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.style import items, linear
from acamrit_tui.semstat.style.features import Features, as_word
from acamrit_tui.semstat.style.fold import FEWEST_USERS, commonest
from acamrit_tui.semstat.style.participants import ProjectShare
from acamrit_tui.semstat.tables.listing import Column, Listing, Row

_SHOWN = {items.WORD: 20, items.PAIR: 5, items.GRAMMAR: 5, items.POS: 5}
_SHOWN |= {items.SEM: 5, items.WORDNET: 3}
_SMOOTHING = 0.05  # the share of the overall rate in each group's
_NOTE = (
    "Rates are per 1,000 words, averaged over people. Items are ranked, not tested: "
    "groups that cannot be told apart have a list too."
)


def contributions(rates: Floats) -> Floats:
    """What each item adds, for each word said, to a Naive Bayes classifier's vote for each group.

    The last two axes are groups and items. An item that a group avoids counts too.

    >>> (1000 * contributions(np.array([[0.03, 0.01, 0.2], [0.01, 0.0, 0.2]]))).round(1).tolist()
    [[2.0, 1.8, 0.0], [2.7, 4.0, 0.0]]
    """
    overall = rates.mean(axis=-2, keepdims=True) + 1e-12
    own = rates + _SMOOTHING * (overall - rates)
    found: Floats = own * np.log(own / overall) - own + overall
    return found


def salient_listing(features: Features) -> Listing:
    """Each group's words, and then each group's features of each other kind."""
    rows = [row for kind in _SHOWN for row in _rows(features, kind)]
    return Listing.of("Salient words and features", _COLUMNS, rows, [_NOTE])


def _rows(features: Features, kind: str) -> Iterator[Row]:
    participants, counts = features.participants, features.counts[kind]
    common = commonest(counts.values, features.words)
    members = linear.membership(participants.group[:, None], len(participants.groups))
    rates = linear.group_means(features.rates(kind)[:, common], members)[0].astype(np.float64)
    others = (rates.sum(axis=0) - rates) / (len(rates) - 1)
    salience = contributions(rates).sum(axis=0)
    for number, group in enumerate(participants.groups):
        users = np.count_nonzero(counts.values[:, common][participants.group == number], axis=0)
        own = (rates[number] == rates.max(axis=0)) & (rates[number] > 1.001 * others[number])
        places = np.flatnonzero(own & (users >= FEWEST_USERS))
        for place in places[np.argsort(-salience[places], kind="stable")][: _SHOWN[kind]]:
            item = counts.items[common[place]]
            topical = kind == items.SEM and items.is_topical(item)
            yield {
                "group": group,
                "item": item,
                "meaning": items.meaning(kind, item),
                "kind": kind,
                "rate": round(1000 * float(rates[number, place]), 2),
                "rate_in_others": round(1000 * float(others[number, place]), 2),
                "people": int(users[place]),
                "salience": round(1000 * float(salience[place]), 3),
                "topical": bool(features.topical[common[place]]) if kind == items.WORD else topical,
                "struck_out": kind == items.WORD and item in features.struck_out,
            }


def uses(corpus: Corpus, scope: Scope, split: Sequence[str], row: Row) -> Hits:
    """The uses of a row's item by everyone in its group."""
    grouping = groups(corpus, scope, split)
    wanted = [n for n, group in enumerate(grouping.groups) if group.name == row["group"]]
    part = ProjectShare(corpus, grouping.parts, np.isin(grouping.of_part, wanted) - 1)
    rows, _ = part.tokens(len(corpus.text.tokens))
    starts, stops = items.find(corpus.text.tokens.take(rows), row["kind"], row["item"])
    return Hits(rows[starts], rows[stops - 1] + 1)


def strike(project: Project, word: str) -> None:
    """Strike a word out as topical or, if it has been, put it back."""
    struck = Settings.of(project).topical
    others = [own for own in struck if as_word(own) != word]
    save_setting(project, "topical", [*struck, word] if others == struck else others)


def _topic_mark(row: Row) -> str:
    return "struck" if row["struck_out"] else "yes" * row["topical"]


_COLUMNS = [
    Column("group", "Group", "quote"),
    Column("item", "Item", "quote", show=lambda row: f"{row['item']} {row['meaning']}".strip()),
    Column("meaning", "Meaning", brief=False),
    Column("kind", "Kind"),
    Column("rate", "Rate", "number", 1),
    Column("rate_in_others", "Others", "number", 1),
    Column("people", "People", "number"),
    Column("salience", "Salience", "number", 2, brief=False),
    Column("topical", "Topic", show=_topic_mark),
    Column("struck_out", "Struck out", brief=False),
]
