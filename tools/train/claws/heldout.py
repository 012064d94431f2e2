"""Tags labelled sentences that training never met, to tune confidences and portmanteaus."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages import claws
from acamrit_pipeline.stages.claws import tagset
from acamrit_pipeline.stages.tokeniser import from_sentences
from acamrit_pipeline.text.arrays import Ints, Mask
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import Tokens, is_word
from tools.train.claws.gold import Example

AMBIGUITY_COST = 0.25  # four portmanteaus are worth one error put right
_THRESHOLDS = np.arange(55, 96, 5)
_TEMPERATURES = np.arange(0.7, 2, 0.05)
_PRIOR = 2  # how many errors' worth of evidence it takes to stray far from what the cost implies


@dataclass
class Outcome:
    """The tagger's results on words with a known tag, less those in multiword units."""

    tokens: Tokens
    right: Mask
    second_is_right: Mask

    @property
    def confidence(self) -> Ints:
        return self.tokens.pos_confidence


def tagged(examples: list[Example]) -> Outcome:
    tokens = from_sentences([[[token.form for token in example] for example in examples]])
    claws.tag(tokens)
    wanted = np.array([token.tag for example in examples for token in example])
    in_unit = tokens.pos.test(lambda tag: tag != tagset.without_ditto(tag))
    rows = np.flatnonzero((wanted != "") & ~in_unit & tokens.word.test(is_word))

    def agrees(tags: Labels) -> Mask:
        matches: Mask = (tags.lookup(tagset.process_of, object) == wanted)[rows]
        return matches

    return Outcome(tokens.take(rows), agrees(tokens.pos), agrees(tokens.pos_other))


def temperature(outcome: Outcome) -> float:
    """What to divide log odds by, so that confidences best predict which tags are right."""
    scored = outcome.tokens.pos_method.isin({"context", "wider context"})
    rows = scored & (outcome.confidence < 99)
    odds = outcome.confidence[rows] / (100 - outcome.confidence[rows])
    margins = np.log(odds) * np.where(outcome.right[rows], 1, -1)
    return float(min(_TEMPERATURES, key=lambda t: np.log1p(np.exp(-margins / t)).sum()))


def _threshold(outcome: Outcome, pair: set[str]) -> int:
    """The one at which the errors put right most outweigh the ambiguity."""
    columns = (outcome.tokens.pos, outcome.tokens.pos_other)
    best, second = (column.map(tagset.c5_of).tolist() for column in columns)
    rows = np.array([set(tags) == pair for tags in zip(best, second)])
    given = outcome.confidence[rows] < _THRESHOLDS[:, None]
    gains = given @ (outcome.second_is_right[rows] - AMBIGUITY_COST)
    strays = (_THRESHOLDS - 100 * (1 - AMBIGUITY_COST)) / 20
    return int(_THRESHOLDS[np.argmax(gains - _PRIOR * strays**2)])


def tune_portmanteaus(examples: list[Example]) -> None:
    """Rewrite the thresholds in portmanteaus.tsv."""
    outcome, name = tagged(examples), "claws/portmanteaus.tsv"
    path = resources.LEXICONS / name
    pairs = [row[:2] for row in resources.rows(name)]
    lines = path.read_text(encoding="utf-8").splitlines()[: -len(pairs)]
    lines += ["\t".join([*pair, str(_threshold(outcome, set(pair)))]) for pair in pairs]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
