"""Where a category stands: what its count rests on, its quotes, its words and its best passages."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from acamrit_pipeline.text.arrays import Ints, distinct_counts, less
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting.fields import grammar_test
from acamrit_tui.semstat.passages.choosing import first_of_each, highest_first, spread, to_the_front
from acamrit_tui.semstat.passages.coding import guessed_passages
from acamrit_tui.semstat.passages.reading import quote_notes
from acamrit_tui.semstat.tables.wording import plural

_WORDS = 6
_LEAST_MERIT = 0.04  # of the most telling word's
_PASSAGES_READ = 400
_CONTENT = ("NN", "NP", "JJ", "VV")
_FULL_QUOTE = 15  # tokens; a shorter passage is less use as a quote


class Standing(NamedTuple):
    """A category's passages in a scope, each list in order."""

    members: Ints
    guessed: Ints  # in it only because they were accepted unread, with a theme or in bulk
    quoted: Ints
    people: int
    unread: int  # the people who are in it by guessed passages alone
    base: int

    @classmethod
    def of(cls, corpus: Corpus, scope: Scope, name: str) -> Standing:
        coding = coding_of(corpus)
        passages, members = coding.passages, coding.members(name)
        members = members[passages.in_scope(scope)[members]]
        guessed = np.intersect1d(members, guessed_passages(corpus, name), assume_unique=True)
        quoted = members[np.isin(members, list(quote_notes(corpus)))]
        people = passages.people_in(members)
        unread = people - passages.people_in(less(members, guessed))
        return cls(members, guessed, quoted, people, unread, scope.people(corpus))

    def __str__(self) -> str:
        unread = f" ({self.unread:,} unread)" if self.unread else ""
        counts = plural(len(self.members), "passage"), plural(len(self.quoted), "quote")
        everyone = plural(self.base, "person", "people")
        return f"{self.people:,} of {everyone}{unread}, {', '.join(counts)}"


def telling_words(corpus: Corpus, numbers: Ints) -> list[str]:
    """The lemmas that many of some passages use, and that the rest of the project uses less."""
    tokens = corpus.text.tokens
    rows, places = passages_of(corpus).rows(spread(numbers, _PASSAGES_READ))
    is_content = tokens.pos[rows].test(lambda tag: tag.startswith(_CONTENT))
    everywhere = corpus.cached("uses of each lemma", tokens.lemma.counts)
    lemmas = tokens.lemma.codes[rows[is_content]]
    used = distinct_counts(lemmas, places[is_content], len(everywhere))
    expected = everywhere * len(rows) / len(tokens)
    merit = used * np.log((used + 1) / (expected + 1))
    telling = np.flatnonzero(merit > _LEAST_MERIT * merit.max(initial=0))
    best = telling[np.argsort(-merit[telling], kind="stable")][: 2 * _WORDS]
    is_grammar = grammar_test(("lemma",)) or (lambda _: False)
    words = (tokens.lemma.table[code] for code in best.tolist())
    return [word for word in words if not is_grammar(word)][:_WORDS]


def most_quotable(corpus: Corpus, name: str, numbers: Ints) -> Ints:
    """A category's passages, the most typical first, and one from each person before a second."""
    from acamrit_tui.semstat.passages.suggestions import probabilities  # loads the word vectors

    passages = passages_of(corpus)
    fullness = np.minimum((passages.stops - passages.starts)[numbers] / _FULL_QUOTE, 1)
    numbers = numbers[highest_first(probabilities(corpus, name)[numbers] * fullness)]
    return each_person_first(numbers, passages.person)


def each_person_first(numbers: Ints, person: Ints) -> Ints:
    """Some passages, with each person's first before anyone's second. `person` is by number.

    >>> each_person_first(np.array([0, 1, 2]), np.array([7, 7, 5])).tolist()
    [0, 2, 1]
    """
    return to_the_front(first_of_each(numbers, person), numbers)
