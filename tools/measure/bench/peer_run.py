"""Tags lines of text with PyMUSAS. It runs in the peer's own environment, and prints its speed.

Usage: peer_run.py MODEL WORDS.tsv IDIOMS.tsv TEXT
"""

import sys
import time
from pathlib import Path

import spacy
from pymusas.lexicon_collection import LexiconCollection, MWELexiconCollection
from pymusas.rankers.lexicon_entry import ContextualRuleBasedRanker
from pymusas.spacy_api.taggers import rule_based  # noqa: F401  (registers the component)
from pymusas.taggers.rules.mwe import MWERule
from pymusas.taggers.rules.single_word import SingleWordRule


def main(model: str, words: str, idioms: str, text: str) -> None:
    nlp = spacy.load(model, exclude=["parser", "ner"])
    by_class, by_lemma = (LexiconCollection.from_tsv(words, with_pos) for with_pos in (True, False))
    rules = [SingleWordRule(by_class, by_lemma), MWERule(MWELexiconCollection.from_tsv(idioms))]
    ranker = ContextualRuleBasedRanker(*ContextualRuleBasedRanker.get_construction_arguments(rules))
    nlp.add_pipe("pymusas_rule_based_tagger").initialize(rules=rules, ranker=ranker)
    started = time.process_time()
    tokens = sum(map(len, nlp.pipe(Path(text).read_text().splitlines())))
    print(tokens / (time.process_time() - started))


if __name__ == "__main__":
    main(*sys.argv[1:])
