"""Lists the suggestions, and accepts or drops many at once."""

from __future__ import annotations

from functools import cache

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.text.arrays import Floats, Ints, Mask
from acamrit_pipeline.text.columns import Labels
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages.choosing import highest_first
from acamrit_tui.semstat.passages.coding import UNREAD, code, guessed_passages
from acamrit_tui.semstat.passages.suggestions.chances import Known, probabilities
from acamrit_tui.semstat.passages.suggestions.estimates import Sample
from acamrit_tui.semstat.tables.listing import Column, Listing, Row
from acamrit_tui.semstat.tables.wording import plural

FEWEST_OF_EACH = 5  # yeses and noes, for probabilities that are more than a guess
_COLUMNS = (
    Column("passage", "Passage"),
    Column("person", "Person", "person"),
    Column("category", "Category"),
    Column("probability", "Likely", "number", show=lambda row: f"{row['probability']:.0%}"),
    Column("text", "Text", "quote"),
)


def open_to(corpus: Corpus, name: str, scope: Scope) -> Mask:
    """For each passage, whether it could be suggested: no rule finds it, and it is undecided."""
    coding = coding_of(corpus)
    is_open = coding.undecided(name) & coding.passages.in_scope(scope)
    is_open[coding.members(name)] = False
    return is_open


def listing(corpus: Corpus, scope: Scope, category: str | None = None) -> Listing:
    """Every suggestion for a category, or for each of them, likeliest first."""
    coding = coding_of(corpus)
    names = coding.names if category is None else [coding.named(category)]
    if not names:
        raise UsageError("there is no category yet; start one with: acamrit-tui code PROJECT NAME")
    open_ones = [np.flatnonzero(open_to(corpus, name, scope)) for name in names]
    chances = np.concatenate([probabilities(corpus, n)[own] for n, own in zip(names, open_ones)])
    order = np.argsort(-chances, kind="stable")
    owners = Labels(np.repeat(np.arange(len(names)), list(map(len, open_ones))), names)
    notes = [] if category is None else _notes(corpus, scope, names[0])
    numbers = np.concatenate(open_ones)[order]
    return listing_of(corpus, "Suggestions", owners[order], numbers, chances[order], notes)


def sample_listing(corpus: Corpus, scope: Scope, category: str, people: int) -> Listing:
    """The passages still to decide, for a random sample of so many people to be complete."""
    name = coding_of(corpus).named(category)
    chances, sample = probabilities(corpus, name), Sample(corpus, scope, name)
    numbers = sample.to_check(sample.waiting(people), chances)
    notes = [sample.describe()]
    if len(numbers):
        notes.append("A person is checked once one passage has a yes, or every one has a no.")
    owners = Labels.constant(name, len(numbers))
    return listing_of(corpus, "A random sample", owners, numbers, chances[numbers], notes)


def above(corpus: Corpus, scope: Scope, name: str, least: float) -> tuple[Ints, float]:
    """The suggestions that are at least so probable, and how many of them are likely wrong."""
    _check_probability(least)
    chances = probabilities(corpus, name)
    numbers = np.flatnonzero(open_to(corpus, name, scope) & (chances >= least))
    return numbers, float((1 - chances[numbers]).sum())


def accept(editor: Editor, scope: Scope, category: str, least: float) -> str:
    """Say yes to every suggestion that is at least so probable, as one action. Returns a message.

    Each gets a note that nobody has read it, so it is never taken for an analyst's own judgement.
    """
    corpus = editor.corpus
    name = coding_of(corpus).named(category)
    numbers, wrong = above(corpus, scope, name, least)
    if not len(numbers):
        return f"No suggestion for {name} is as likely as {least:.0%}"
    verdict = caution(corpus, name) or f"Expect about {round(wrong):,} of them to be wrong."
    done = code(editor, name, yes=numbers.tolist(), note=f"{UNREAD}, at {least:.0%} or more")
    return f"{done}. {verdict}"


def below(corpus: Corpus, scope: Scope, name: str, most: float) -> Ints:
    """The passages accepted unread that are less probable than this, the likeliest first."""
    _check_probability(most)
    coding, chances = coding_of(corpus), probabilities(corpus, name)
    numbers: Ints = np.intersect1d(guessed_passages(corpus, name), coding.verdicts(name).passages)
    numbers = numbers[coding.passages.in_scope(scope)[numbers] & (chances[numbers] < most)]
    return numbers[highest_first(chances[numbers])]


def drop(editor: Editor, scope: Scope, category: str, most: float) -> str:
    """Take back those yeses, as one action. Nobody has said no, so they may be suggested again."""
    name = coding_of(editor.corpus).named(category)
    numbers = below(editor.corpus, scope, name, most)
    if not len(numbers):
        return f"No unread yes for {name} is less likely than {most:.0%}"
    code(editor, name, undecided=numbers.tolist())
    return f"Dropped {plural(len(numbers), 'unread passage')} from {name}"


def _check_probability(value: float) -> None:
    if not 0 < value <= 1:
        raise UsageError(f"a probability is above 0 and at most 1, such as 0.8; not {value:g}")


def caution(corpus: Corpus, name: str) -> str:
    """A warning, while too little has been decided to calibrate a category's probabilities."""
    known = Known.of(coding_of(corpus), name)
    if min(len(known.yes), len(known.no)) >= FEWEST_OF_EACH:
        return ""
    return f"The probabilities are rough until {FEWEST_OF_EACH} yeses and as many noes are given."


def standing(corpus: Corpus, scope: Scope, name: str) -> str:
    """How many people and passages are in a category now."""
    coding = coding_of(corpus)
    members = coding.members(name)
    members = members[coding.passages.in_scope(scope)[members]]
    everyone = plural(scope.people(corpus), "person", "people")
    people = coding.passages.people_in(members)
    return f"{name}: {people:,} of {everyone}, in {plural(len(members), 'passage')}."


def _notes(corpus: Corpus, scope: Scope, name: str) -> list[str]:
    sample = Sample(corpus, scope, name)
    estimate = sample.describe() if sample.estimate() else ""
    return list(filter(None, [standing(corpus, scope, name), estimate, caution(corpus, name)]))


def listing_of(
    corpus: Corpus, title: str, names: Labels, numbers: Ints, chances: Floats, notes: list[str]
) -> Listing:
    passages, people = passages_of(corpus), corpus.people.all
    text_of = cache(passages.text)

    def page(start: int, stop: int) -> list[Row]:
        own = numbers[start:stop]
        columns = (
            passages.ids(own),
            [people[person].id for person in passages.person[own].tolist()],
            names[start:stop].tolist(),
            chances[start:stop].round(10).tolist(),
            map(text_of, own.tolist()),
        )
        return [{c.key: cell for c, cell in zip(_COLUMNS, row)} for row in zip(*columns)]

    shown = [c.key for c in _COLUMNS if c.key != "category" or len(names.table) > 1]
    return Listing(title, _COLUMNS, len(numbers), page, notes).only(*shown)
