"""Finds where the rules of `scope.tsv` match: the wordings that stop a negation or pass it on."""

from __future__ import annotations

import re
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages import patterns
from acamrit_pipeline.stages.claws.tagset import upos, without_ditto
from acamrit_pipeline.stages.matrix.lexicon import word_list
from acamrit_pipeline.stages.ranking.sentences import fluent_sentences
from acamrit_pipeline.text.arrays import Ints, Mask, ranges
from acamrit_pipeline.text.tables import SENTENCE, Tokens

_RULES = "matrix/scope.tsv"
_BEFORE, _AFTER = 3, 12  # words round a negator that a rule can see


class Effect(IntEnum):
    """What a rule does to a negation. The top of the rules' file explains each."""

    IDLE = 0
    VOID = 1
    CANCEL = 2
    AIM = 3
    MOVE = 4
    SHARE = 5
    POINT = 6


class Found(NamedTuple):
    """The matches of the negation rules, a row each."""

    effect: Ints
    source: Ints  # the row of the item marked @
    target: Ints  # the row of the item marked >, or else the source

    def sources(self, *effects: Effect) -> Ints:
        return self.source[self.having(*effects)]

    def having(self, *effects: Effect) -> Mask:
        return np.array([effect in effects for effect in Effect])[self.effect]


def find(tokens: Tokens) -> Found:
    """The matches near each negation link, and near each "not" or "nothing" that may need one."""
    may_point = tokens.pos.isin({"XX"}) | tokens.word.isin(word_list("absence"))
    rows, starts = _stretches(tokens, tokens.link.isin({"negation"}) | may_point)
    matcher, known = _matcher()
    # Words that no rule names are all alike, which leaves the matcher few kinds of token.
    word, lemma = (
        column[rows].compact().map(lambda label: label if label in known else "")
        for column in (tokens.word, tokens.lemma)
    )
    stream = patterns.Stream(
        word, starts.view(np.uint8), pos=tokens.pos[rows], lemma=lemma, phrase=tokens.phrase[rows]
    )
    rule, matched = matcher.find(stream)
    effect, source, target = matcher.parts["rules"][rule].T
    each = np.arange(len(rule))
    return Found(effect, rows[matched[each, source]], rows[matched[each, target]])


def _stretches(tokens: Tokens, negators: Mask) -> tuple[Ints, Mask]:
    """The fluent rows near some negators, and whether each starts a stretch of one sentence."""
    rows = fluent_sentences(tokens, negators)
    sentences = tokens.numbers(SENTENCE)[rows]
    at = np.flatnonzero(negators[rows])
    first = np.maximum(at - _BEFORE, np.searchsorted(sentences, sentences[at]))
    stop = np.minimum(at + _AFTER + 1, np.searchsorted(sentences, sentences[at], "right"))
    first[1:] = np.maximum(first[1:], stop[:-1])  # so that no row comes twice
    kept = ranges(first, stop - first)
    return rows[kept], np.diff(kept + sentences[kept], prepend=-2) > 1


@cache
def _matcher() -> tuple[patterns.Matcher, frozenset[str]]:
    sources = [resources.LEXICONS / name for name in (_RULES, "matrix/word-lists.tsv")]
    sources += [Path(__file__), *Path(patterns.__file__).parent.glob("*.py")]
    parts = resources.compiled("negation-scope", sources, _compile)
    matcher = patterns.Matcher(parts, lambda tag: [without_ditto(tag), upos(tag)])
    return matcher, frozenset(key.strip() for key in parts["keys"])


def _compile() -> dict[str, Any]:
    templates, rules = [], []
    for effect, text in resources.rows(_RULES):
        items = re.sub(
            r"\$([a-z]+)", lambda name: "|".join(sorted(word_list(name[1]))), text
        ).split()
        marks = [item[0] for item in items]
        source = marks.index("@")
        rules.append([Effect[effect.upper()], source, marks.index(">") if ">" in marks else source])
        templates.append(patterns.parse(" ".join(item.lstrip("@>") for item in items)))
    return {**patterns.compile_templates(templates), "rules": np.array(rules, np.uint8)}
