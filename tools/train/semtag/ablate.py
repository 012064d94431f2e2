"""What each technique adds on held-out text: `python -m tools.train.semtag.ablate DATA`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np

from acamrit_pipeline.stages import semtag
from acamrit_pipeline.stages.semtag.dictionary import Reading
from acamrit_pipeline.stages.semtag.lexicon import (
    Lexicon,
    Patterns,
    built_in_entries,
    compile_patterns,
)
from acamrit_pipeline.stages.semtag.model import Model
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import DOCUMENT, Tokens
from tools.data import data_parser
from tools.train.semtag.build import codes_of
from tools.train.semtag.corpora import Labelled, semcor
from tools.train.semtag.labelled import labelled

_COLUMNS = ("form", "word", "lemma", "pos")
_LITERAL = "semtag/rules/literal.tsv"


def with_auxiliaries(data: Labelled) -> Labels:
    """SemCor labels be, do and have as main verbs, so the unlabelled ones are auxiliaries."""
    gold = data.gold.compact()
    is_verb = data.tokens.pos.test(lambda tag: tag.startswith(("VB", "VD", "VH")))
    gold.assign(is_verb & ~gold.test(bool), "Z5")
    return gold


def accuracy(gold: Labels, tags: Labels) -> float:
    """The percentage of labelled words whose first field is that of their label."""
    codes = codes_of(gold)
    return 100 * float((codes_of(tags) == codes)[codes > 0].mean())


def tagged(tokens: Tokens, lexicon: Lexicon) -> Labels:
    semtag.tag(tokens, lexicon)
    return tokens.sem


def at_random(tokens: Tokens, lexicon: Lexicon, tags: list[str]) -> Labels:
    """Any of the senses that each word would have under these C7 tags (or else its own)."""
    read = cache(lexicon.dictionary.reading)
    random, chosen = np.random.default_rng(0), []
    for form, word, lemma, own in zip(*(tokens.column(c).tolist() for c in _COLUMNS)):
        readings: list[Reading] = [read(form, word, lemma, own)]
        if readings[0].senses:
            readings += (read(form, word, word, tag) for tag in tags)
        senses = sorted({s for r in readings for s in r.senses.split() if s != "Z99"}) or [""]
        chosen.append(senses[random.integers(len(senses))])
    return Labels.of(chosen)


def with_domains(tokens: Tokens, lexicon: Lexicon) -> Labels:
    """Each document tagged again, with the domain that its own first tagging suggests."""
    starts, parts = sorted({0, *tokens.starts(DOCUMENT).tolist(), len(tokens)}), []
    for start, stop in pairwise(starts):
        document = tokens.take(slice(start, stop))
        semtag.tag(document, lexicon)
        chooser = replace(lexicon.chooser, domain=frozenset(semtag.suggest_domain(document)))
        parts.append(tagged(document, replace(lexicon, chooser=chooser)))
    return Labels.concatenate(parts)


def report(tokens: Tokens, *golds: Labels) -> None:
    full, entries = semtag.load_lexicon(), built_in_entries()
    model = full.chooser.model

    def using(patterns: Patterns, learned: Model) -> Labels:
        chooser = replace(full.chooser, model=learned)
        return tagged(tokens, replace(full, built_in=patterns, chooser=chooser))

    proximity = replace(model, weights=model.weights * 0)
    nothing = Model(proximity.weights, model.company * 0, 0)
    steps: dict[str, Callable[[], Labels]] = {
        "any sense of any class": lambda: at_random(tokens, full, ["NN1", "VV0", "JJ", "RR"]),
        "+ part of speech": lambda: at_random(tokens, full, []),
        "+ general likelihood": lambda: using(Patterns(compile_patterns({})), nothing),
        "+ idioms": lambda: using(Patterns(compile_patterns(entries, [_LITERAL])), nothing),
        "+ rules": lambda: using(full.built_in, nothing),
        "+ proximity": lambda: using(full.built_in, proximity),
        "+ context model (the default)": lambda: tagged(tokens, full),
        "+ suggested domain": lambda: with_domains(tokens, full),
    }
    print(*(f"{gold.test(bool).sum():,}" for gold in golds), "words")
    for name, run in steps.items():
        tags = run()
        print(*(f"{accuracy(gold, tags):6.1f}" for gold in golds), name)


if __name__ == "__main__":
    data = data_parser(__doc__).parse_args().data
    old, modern = semcor(held_out=True), labelled(data, held_out=True)
    print("SemCor, without and with auxiliaries")
    report(old.tokens, old.gold, with_auxiliaries(old))
    print("Modern labels")
    report(*modern)
