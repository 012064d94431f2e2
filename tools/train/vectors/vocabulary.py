"""Chooses the words, pieces and pairs that get a vector."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np

from acamrit_pipeline.stages.vectors import LATER, Vocabulary
from acamrit_pipeline.text.arrays import pair_keys
from tools.train.vectors.texts import Texts

_ANSWER_WEIGHT = 6  # a use in a survey answer counts as so many in a corpus
_ENTRY_WEIGHT = 3  # and so does an entry in SEMTAG's lexicons
_TEACHER_WEIGHT = 2
_USES_OF_AN_INFLECTION = 12  # with fewer, it shares its stem's vector
_SHARE_OF_PIECES, _SHARE_OF_PAIRS = 0.04, 0.2
_GRAMMAR_WORDS = 100  # about so many of the commonest words say little


def choose(texts: Texts, teachers: Sequence[str], size: int) -> Vocabulary:
    """`teachers` is the teacher's own vocabulary, commonest first."""
    sentences = [*texts.spoken, *texts.written, *texts.definitions]
    sentences += texts.answers * _ANSWER_WEIGHT + texts.entries * _ENTRY_WEIGHT
    uses = Counter(chain.from_iterable(sentences))
    plain = [word for word in teachers if word.isascii() and word.removeprefix(LATER).isalnum()]
    for word in plain:
        if word.isalpha():
            uses[word] += _TEACHER_WEIGHT
    pieces = [piece for piece in plain if piece.startswith(LATER)][: int(size * _SHARE_OF_PIECES)]
    pairs = int(size * _SHARE_OF_PAIRS)
    words = _words(uses, size - pairs - len(pieces)) + pieces
    return Vocabulary(words, _pairs(sentences, texts, Vocabulary(words, np.zeros(0, int)), pairs))


def _words(uses: Counter[str], size: int) -> list[str]:
    ranked = [word for word, _ in uses.most_common() if word.isascii() or uses[word] > 20]
    commoner = Vocabulary(ranked[:size], np.zeros(0, int))

    def earns_a_row(word: str) -> bool:
        if uses[word] >= _USES_OF_AN_INFLECTION:
            return True
        stem = commoner.stem(word)
        return word.isalpha() and not (stem and uses[stem] > uses[word])

    return list(filter(earns_a_row, ranked))[:size]


def _pairs(
    sentences: list[list[str]], texts: Texts, words: Vocabulary, size: int
) -> np.typing.NDArray[np.int64]:
    """The compounds of the lexicons, then the pairs whose words most often stand together."""
    distinct = sorted(set(chain.from_iterable(sentences)))
    units = zip(distinct, words.units_of(distinct))
    row_of = {word: own[0] for word, own in units if len(own) == 1 and word[-1].isalnum()}
    rows = [[row_of.get(word, -1) for word in sentence] for sentence in sentences]
    singles = Counter(chain.from_iterable(rows))
    doubles = Counter(pair for own in rows for pair in pairwise(own) if min(pair) >= 0)
    compounds = {tuple(row_of.get(w, -1) for w in entry) for entry in texts.entries}
    total = singles.total()

    def worth(pair: tuple[int, int]) -> float:
        attraction = np.log(doubles[pair] * total / (singles[pair[0]] * singles[pair[1]]))
        telling = sum(row > _GRAMMAR_WORDS for row in pair)
        return float(
            np.sqrt(doubles[pair] - 1) * attraction * (1 + telling + 2 * (pair in compounds))
        )

    common = [pair for pair, count in doubles.items() if count >= _ENTRY_WEIGHT]
    first, second = np.array(sorted(common, key=worth, reverse=True)[:size]).T
    return np.sort(pair_keys(first, second)).astype(np.int64)
