"""A norm for a project's categories, made by mapping each of the norm's words as if said alone.

That serves a category defined by fields and single words. One with a phrase, a query or a
decision has no norm.
"""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

import numpy as np

from acamrit_pipeline.text.arrays import offsets
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import SENTENCE, WITHIN, Tokens
from acamrit_tui.semstat.categories import CategoryMap, Mapper
from acamrit_tui.semstat.categories.mentions import Mentions, by_row
from acamrit_tui.semstat.categories.outline import Outline, outline_of
from acamrit_tui.semstat.categories.paths import lineage
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.counting import CountSpec
from acamrit_tui.semstat.counting.notation import JOIN, parts_of, split_negation
from acamrit_tui.semstat.norms.norm import Norm
from acamrit_tui.semstat.norms.part import NormTable
from acamrit_tui.semstat.norms.spelling import respelled
from acamrit_tui.semstat.tables.wording import NOT

_NAMELESS = "_"


def categories(corpus: Corpus, norm: Norm) -> tuple[NormTable | None, list[str]]:
    """The norm's figures for the categories, and the categories that it has none for."""
    words, fields = norm.part(CountSpec(("lemma", "sem", "term"))), norm.part(CountSpec(("sem",)))
    if words is None or fields is None:
        return None, []
    outline = outline_of(corpus)
    return _mapped(words, fields, outline.map), respelled(_beyond_counts(corpus, outline))


@lru_cache(maxsize=2)  # a correction or a decision changes none of these
def _mapped(words: NormTable, fields: NormTable, category_map: CategoryMap) -> NormTable:
    outline = Outline(category_map, Labels.of([]))
    words = _with_rare_words(words, fields)
    tokens, entries = _said_alone(words.items)
    own = Mapper(_comparable(category_map)).apply(tokens, 0, len(tokens))
    found = by_row(
        {
            name: outline.gathered(name, lambda n: own.get(n, Mentions.joined([])), tokens)
            for name in own
        }
    )
    rows = [entries[mentions.starts] for mentions in found.values()]
    names = np.repeat(np.array(respelled([*found]), object), [*map(len, rows)] or 0).tolist()
    uses = words.sample[np.concatenate([entries[:0], *rows])]
    return NormTable.sum([NormTable(names, uses)], together=False)


def _comparable(category_map: CategoryMap) -> CategoryMap:
    """With no queries, and its words spelled as a norm spells them."""
    rules = [rule for rule in category_map.rules if rule.query is None]
    rules = [replace(rule, phrase=tuple(respelled(rule.phrase))) for rule in rules]
    return replace(category_map, rules=rules)


def _beyond_counts(corpus: Corpus, outline: Outline) -> list[str]:
    """The categories that need running text, an analyst, or the project's lexicon."""
    category_map = outline.map
    own_lexicon = bool(corpus.settings.lexicon_files(corpus.project))
    names = {
        own for name in outline.subjects.table for own in (*lineage(name), *outline.family(name))
    }
    for rule in category_map.rules:
        if rule.query or len(rule.phrase) > 1 or (rule.field and own_lexicon):
            names.update(lineage(rule.category))
            if rule.excludes:
                names.update(n for n in category_map.names if rule.category in lineage(n))
    return [negation + name for name in names for negation in ("", NOT)]


def _with_rare_words(words: NormTable, fields: NormTable) -> NormTable:
    """The words, and for each field a nameless one that has the uses of those too rare to keep.

    Each takes its field's design effect if that is higher, since words of one topic clump together.
    """
    own_fields = [parts_of(item, 3)[1] for item in words.items]
    kept = NormTable.sum([replace(words, items=own_fields)]).figures(fields.items)
    rest = replace(
        fields.sample, count=fields.sample.count - kept.count, rate=fields.sample.rate - kept.rate
    )
    nameless = [JOIN.join((_NAMELESS, field, _NAMELESS)) for field in fields.items]
    design_effect = np.maximum(words.sample.design_effect, fields.figures(own_fields).design_effect)
    named = replace(words, sample=replace(words.sample, design_effect=design_effect))
    return NormTable.sum([named, NormTable(nameless, rest)])


def _said_alone(items: list[str]) -> tuple[Tokens, np.typing.NDArray[np.intp]]:
    """A sentence for each word or idiom, and for each token its place among the items."""
    lemmas, fields, terms = zip(*(parts_of(item, 3) for item in items))
    phrases = [term.split() for term in terms]
    lengths = np.array([*map(len, phrases)])
    entries = np.repeat(np.arange(len(items)), lengths)
    places = np.arange(len(entries)) - offsets(lengths)[entries]
    sem = Labels.of(fields)[entries]
    tokens = Tokens(
        len(entries),
        word=Labels.of([word for phrase in phrases for word in phrase]),
        lemma=Labels.of([w for first, rest in zip(lemmas, phrases) for w in (first, *rest[1:])]),
        boundary=np.where(places == 0, SENTENCE, WITHIN).astype(np.uint8),
        idiom=((places + 1) * (lengths[entries] > 1)).astype(np.uint8),
        sem=sem.map(lambda field: split_negation(field)[1]),
        negated=sem.test(lambda field: field.startswith(NOT)),
        link=Labels.constant("", len(entries)),
    )
    return tokens, entries
