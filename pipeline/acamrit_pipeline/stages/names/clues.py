"""What the network is told of each token, and which tokens are worth asking it about."""

from __future__ import annotations

import re
from typing import NamedTuple
from zlib import crc32

import numpy as np

from acamrit_pipeline.stages.claws.features import CASES, LOWER, case_of
from acamrit_pipeline.stages.memory import remembered
from acamrit_pipeline.text.arrays import Ints, Mask, following, previous
from acamrit_pipeline.text.tables import SENTENCE, Tokens

REACH = 4  # tokens on each side
PIECES = 1 << 14  # rows of the table of pieces of words
# When a word may be a name: with a capital inside a sentence, with any capital, or always.
MID_SENTENCE, WITH_CAPITAL, ALWAYS = range(3)
UNCASED = len(CASES)  # the case of every word of a sentence that has no capital
_ADDRESS = re.compile(r"://|\w\w\.[a-z]{3}")  # of e-mail, a site or a file
_LETTERS, _DIGITS = re.compile(r"[^\W\d]+"), re.compile(r"\d+")
_LONGEST = 16  # letters that are looked at


class Candidates(NamedTuple):
    """The tokens that may be in names, and the case of every token."""

    rows: Ints
    cases: Ints


def pieces_of(word: str) -> list[int]:
    """The rows for a word's shape, its two ends and its runs of three letters."""
    shape = _DIGITS.sub("0", _LETTERS.sub("a", word))[:6]
    marked = f"<{word[-_LONGEST:]}>"
    pieces = [f"{shape} {min(len(word), 7)}", marked[-3:] + "$", marked[-5:], marked[:5]]
    pieces += [marked[at : at + 3] for at in range(len(marked) - 2)]
    return [crc32(piece.encode(errors="replace")) % PIECES for piece in pieces]


def readiness_of_unknown(word: str) -> int:
    return ALWAYS if word[0].isalpha() else WITH_CAPITAL


@remembered
def _case(form: str) -> int:
    return LOWER if form == "I" else case_of(form)


def candidates(tokens: Tokens, readiness: Ints) -> Candidates:
    """`readiness` says of each token when its word may be a name."""
    cases = tokens.form.lookup(_case, np.uint8)
    has_capital, is_first = cases != LOWER, tokens.boundary >= SENTENCE
    starts = np.flatnonzero(is_first)
    is_cased = np.logical_or.reduceat(has_capital, starts)
    is_uncased = np.repeat(~is_cased, np.diff(starts, append=len(tokens)))
    cases[is_uncased] = UNCASED

    is_likely: Mask = (readiness == ALWAYS) | tokens.pos.test(lambda tag: tag.startswith("NP"))
    is_likely |= has_capital & (~is_first | (readiness == WITH_CAPITAL))
    # A name may take in the words next to a likely one.
    is_after, is_before = previous(is_likely) & ~is_first, following(is_likely & ~is_first)
    is_noun = tokens.pos.test(lambda tag: tag.startswith(("N", "J")))
    is_beside = (is_after & is_before) | ((is_after | is_before) & is_uncased & is_noun)
    is_beside |= is_before & (has_capital | tokens.pos.isin({"MC"}))  # The Matrix, 14 Mill Lane
    is_two_before = following(is_before & ~is_first)
    is_bridge = is_after & is_two_before  # Lord of the Rings
    is_beside |= is_bridge | previous(is_bridge)
    rows = np.flatnonzero(is_likely | is_beside)
    return Candidates(rows[~tokens.word[rows].compact().test(_ADDRESS.search)], cases)
