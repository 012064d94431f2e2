"""What each technique adds on held-out text: `python -m tools.train.semtag.ablate DATA`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

import numpy as np

from acamrit_pipeline.stages import semtag
from acamrit_pipeline.stages.semtag.choosing.model import Model
from acamrit_pipeline.stages.semtag.dictionary import Reading
from acamrit_pipeline.stages.semtag.lexicon import (
    Lexicon,
    Patterns,
    built_in_entries,
    compile_patterns,
)
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import Tokens
from tools.data import Data, data_parser
from tools.train.semtag.calibrate import defensible
from tools.train.semtag.corpora import Labelled, codes_of, semcor
from tools.train.semtag.labelled import in_full, labelled

_COLUMNS = ("form", "word", "lemma", "pos")
_BANDS = (50, 70, 85, 93)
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


def report(tokens: Tokens, *measures: Callable[[Labels], float]) -> None:
    full, entries = semtag.load_lexicon(), built_in_entries()
    model = full.chooser.model

    def using(patterns: Patterns, learned: Model) -> Labels:
        chooser = replace(full.chooser, model=learned, subject_weight=0)
        return tagged(tokens, replace(full, built_in=patterns, chooser=chooser))

    neighbours = replace(model, topic_vectors=model.topic_vectors * 0)
    nothing = replace(model, sense_vectors=model.sense_vectors * 0, biases=model.biases * 0)
    steps: dict[str, Callable[[], Labels]] = {
        "any sense of any class": lambda: at_random(tokens, full, ["NN1", "VV0", "JJ", "RR"]),
        "+ part of speech": lambda: at_random(tokens, full, []),
        "+ general likelihood": lambda: using(Patterns(compile_patterns({})), nothing),
        "+ idioms": lambda: using(Patterns(compile_patterns(entries, [_LITERAL])), nothing),
        "+ rules": lambda: using(full.built_in, nothing),
        "+ context model": lambda: using(full.built_in, neighbours),
        "+ proximity": lambda: using(full.built_in, model),
        "+ the text's subject (the default)": lambda: tagged(tokens, full),
    }
    for name, run in steps.items():
        tags = run()
        print(*(f"{measure(tags):6.1f}" for measure in measures), name)


def report_confidence(tokens: Tokens, labels: Labels) -> None:
    rows = np.flatnonzero(labels.test(bool))
    right, said = defensible(tokens.sem[rows], labels[rows]), tokens.sem_confidence[rows]
    bands = np.digitize(said, _BANDS)
    for own in (bands == band for band in np.unique(bands)):
        print(f"confidence {said[own].mean():.0f}%: {right[own].mean():.0%} right, of {own.sum()}")


def main(data: Data) -> None:
    old, modern, test = semcor(held_out=True), labelled(data, held_out=True), in_full(data, "test")
    print("SemCor, without and with auxiliaries")
    report(old.tokens, partial(accuracy, old.gold), partial(accuracy, with_auxiliaries(old)))
    print("Ambiguous words")
    report(modern.tokens, partial(accuracy, modern.gold))
    print("Content words of speech")
    rows = np.flatnonzero(test.gold.test(bool))
    report(test.tokens, lambda tags: 100 * float(defensible(tags[rows], test.gold[rows]).mean()))
    report_confidence(*test)


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
