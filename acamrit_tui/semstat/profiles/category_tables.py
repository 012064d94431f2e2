"""A project's content categories as tables: their uses, and the words that they miss."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.project.folder import CATEGORIES
from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.text.arrays import Ints, ranges
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.categories.mentions import NEGATED, OPPOSITE
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import CODE, set_aside
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting.fields import grammar_test, item_name
from acamrit_tui.semstat.counting.items import CountSpec, Items
from acamrit_tui.semstat.counting.uses import COUNT, PEOPLE, count_uses, item_columns, ranked
from acamrit_tui.semstat.cql.search import blocks
from acamrit_tui.semstat.passages.standing import Standing, telling_words
from acamrit_tui.semstat.passages.tone import Tone, tone_of
from acamrit_tui.semstat.profiles.item_table import negated_cell
from acamrit_tui.semstat.tables.listing import Column, Listing, Row


def _tone_cell(row: Row) -> str:
    """The people who were positive and who were negative. Someone mixed is in both."""
    sides = {"+": row["positive"] + row["mixed"], "-": row["negative"] + row["mixed"]}
    return " ".join(f"{people:,}{sign}" for sign, people in sides.items() if people)


_COLUMNS = (
    Column("item", "Category"),
    COUNT,
    Column("passages", "Passages", "number"),
    Column("people", "People", "number", show=lambda row: f"{row['people']:,} of {row['base']:,}"),
    Column("unread", "Unread", "number", brief=False),
    Column("base", "Of", "number", brief=False),
    Column("negated", "Negated", "number", show=negated_cell),
    Column("negated_share", "Negated %", "number", decimals=1, brief=False),
    Column("apart", "Apart", "number", brief=False),
    Column("tone", "Tone", "number", decimals=2, show=_tone_cell),
    *(Column(side, side.capitalize(), "number", brief=False) for side in Tone._fields),
    Column("rules", "Rules", "number"),
    Column("yes", "Yes", "number"),
    Column("no", "No", "number"),
    Column("quotes", "Quotes", "number", brief=False),
    Column("words", "Words", "quote", brief=False, show=lambda row: ", ".join(row["words"])),
)


def listing(corpus: Corpus, scope: Scope) -> Listing:
    """The map in its own order. `negated` is the negated mentions and the poles set `apart`."""
    coding = coding_of(corpus)
    sizes = Counter(rule.category for rule in coding.map.rules)
    counted, base = coding.passages.in_scope(scope), scope.people(corpus)

    def row(name: str) -> Row:
        starts, mentions = scope.keep(corpus, coding.hits(name)).starts, coding.mentions(name)
        people = count_uses(corpus, [(starts, np.ones(len(starts), np.int32))]).people.sum()
        negated, apart = (
            len(scope.keep(corpus, mentions.of_kinds(k))) for k in (NEGATED, OPPOSITE)
        )
        standing = Standing.of(corpus, scope, name)
        members = standing.members
        tone = tone_of(corpus, members)
        return {
            "item": name,
            "count": len(starts),
            "passages": len(members),
            "people": int(people),
            "unread": standing.unread,
            "base": base,
            "negated": negated + apart,
            "negated_share": 100 * (negated + apart) / (len(starts) + apart or 1),
            "apart": apart,
            "tone": tone.balance if tone.people else None,
            **tone._asdict(),
            "rules": sizes[name],
            "yes": int(counted[coding.yes(name)].sum()),
            "no": int(counted[coding.no(name)].sum()),
            "quotes": len(standing.quoted),
            "words": telling_words(corpus, members),
        }

    rows = list(map(row, coding.names))
    notes = [] if rows else [f"There are no categories yet. Write {CATEGORIES}, or add --starter."]
    if any(own["apart"] for own in rows):
        notes.append("Negated uses are in the count, but for those of a pole, such as “not cheap”.")
    columns = list(_COLUMNS)
    if any(own["unread"] for own in rows):
        columns = [replace(own, brief=True) if own.key == "unread" else own for own in columns]
        notes.append("Unread people are counted by a machine's guess that nobody has checked.")
    if lost := len(set_aside(corpus, CODE)):
        notes.append(f"Not counted, since their words have changed or gone: {lost:,} of the yeses.")
    return Listing.of("Categories", columns, rows, notes)


def unmapped(corpus: Corpus, scope: Scope, by: str = "word") -> Listing:
    """The words and idioms, or the `sem` fields, that are in no category; the commonest first.

    Grammatical words are left out. A row's `item` is a rule that `assign` takes with kind `by`.
    """
    if by not in ("word", "sem"):
        raise UsageError(f"what is unmapped is listed by word or by sem, not by {by!r}")
    key = "term" if by == "word" else by
    encoding = Items(corpus, CountSpec((key,)))
    uses = count_uses(corpus, ((rows, encoding.read(rows)[1]) for rows in _missed(corpus, scope)))
    items, is_grammar = encoding.items.names(uses.items), grammar_test((key,))
    order = ranked(items, uses.counts, uses.people)
    order = [n for n in order if not (is_grammar and is_grammar(items[n]))]

    def row(n: int) -> Row:
        counts = {"count": int(uses.counts[n]), "people": int(uses.people[n])}
        return {"item": items[n], "name": item_name((key,), items[n]), **counts}

    columns = [*item_columns(key), COUNT, PEOPLE]
    return Listing("In no category", columns, len(order), lambda a, b: list(map(row, order[a:b])))


def _missed(corpus: Corpus, scope: Scope) -> Iterator[Ints]:
    """In pieces, the content words that no category has a part in."""
    tokens = corpus.text.tokens
    missed = tokens.sem.test(lambda tag: tag and not tagset.is_grammatical(tag))
    for hits in coding_of(corpus).rule_hits.values():
        missed[tokens.idiom_starts(ranges(hits.starts, hits.stops - hits.starts))] = False
    for block in blocks(tokens.boundary):
        yield scope.keep(corpus, Hits.of_tokens(block.start + np.flatnonzero(missed[block]))).starts
