"""What the cells of a column are like: numbers, names, options from a list, or someone's words."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise

from acamrit_pipeline.readers.shared.checks import COMMON_WORDS
from acamrit_pipeline.readers.shared.times import span
from acamrit_pipeline.readers.shared.vocabulary import entries, key_of, keys
from acamrit_pipeline.readers.sheets.respondents import attribute_value

_SAMPLE = 1000  # cells
_MOST_OPTIONS = 60  # that one closed question has
_ENOUGH_REPEATS = 8  # fewer may be chance
_UNANSWERED = frozenset(entries("surveys", "unanswered"))
_PARTS = re.compile(r"\s*[;,|\n]\s*")
_MISSING_CODE = re.compile(r"-\d{1,3}\.?(?: [\w ;,/'()-]{1,40})?|#[A-Z/0]{3,6}[?!]")
_CLOCK = re.compile(r"\d:\d\d:\d\d")
_CODE = re.compile(r"[\w-]*\d[\w-]*")
_CONTACT = re.compile(r"\S+@\S+\.\w+|\d{1,3}(?:\.\d{1,3}){3}")
_WORD = re.compile(r"(?<!\S)\W*[^\W\d_]+(?:['’,-][^\W\d_]+)*\W*(?!\S)")
_SCALE = re.compile(rf"(?:[\w,]+ ){{0,4}}(?:{'|'.join(entries('surveys', 'scale'))})", re.I)


class Values:
    """The cells of a column that are filled, measured on an even sample."""

    def __init__(self, cells: Sequence[str]) -> None:
        filled = list(filter(None, cells))
        sample = Counter(filled[:: len(filled) // _SAMPLE | 1])  # odd, since speakers alternate
        self.counts = Counter({cell: n for cell, n in sample.items() if is_answer(cell)})

    def share(self, test: Callable[[str], object]) -> float:
        """The share of the cells that pass a test."""
        passed = sum(count for cell, count in self.counts.items() if test(cell[:300]))
        return passed / (self.counts.total() or 1)

    @cached_property
    def offered(self) -> Counter[str]:
        """The cells less `No`, `Nothing` and the like."""
        refusals = keys("surveys", "refusals")
        return Counter({c: n for c, n in self.counts.items() if key_of(c[:20]) not in refusals})

    @cached_property
    def talk(self) -> float:
        """The share of the cells that read as something said, and not as a name or a label."""
        spoken = sum(count for cell, count in self.offered.items() if is_talk(cell))
        return spoken / (self.offered.total() or 1)

    @cached_property
    def chosen(self) -> float:
        """How surely the cells were chosen from a list, alone or several at once, from 0 to 1.

        Options recur letter for letter. What people type recurs too, but in several spellings.
        """
        parts: Counter[str] = Counter()
        for cell, count in self.offered.items():
            parts.update(dict.fromkeys(_PARTS.split(cell[:2000]), count))
        options = {part: n for part, n in parts.most_common(_MOST_OPTIONS) if n > 1 and part}
        if not options or _are_typed(list(options)[:5], parts):
            return 0.0
        covered = sum(n * _covered(cell, options) for cell, n in self.offered.items())
        repeats = sum(options.values()) - len(options)
        strength = min(max((covered / self.offered.total() - 0.5) / 0.25, 0.0), 1.0)
        return strength * min(repeats / _ENOUGH_REPEATS, 1.0)


def _covered(cell: str, options: dict[str, int]) -> float:
    """The share of a cell's characters that are in options."""
    parts = _PARTS.split(cell[:2000])
    return sum(len(part) for part in parts if part in options) / (sum(map(len, parts)) or 1)


def _are_typed(commonest: Sequence[str], parts: Counter[str]) -> bool:
    """Whether the commonest values are also found in another case, or with a full stop."""
    spellings = Counter(part.lower().rstrip(".! ") for part in parts)
    varied = sum(spellings[part.lower().rstrip(".! ")] > 1 for part in commonest)
    return varied >= 2 and varied * 2 > len(commonest) - 2 and len(spellings) > 2 * varied


def rising(cells: Sequence[str]) -> list[float]:
    """A column's numbers or times, if they go on rising as a counter or a clock does."""
    steps = [b - a for a, b in pairwise(span(cell)[0] for cell in cells[:100])]
    ups, downs = sum(step > 0 for step in steps), sum(step < 0 for step in steps)
    has_three = len(set(cells[:100])) > 2
    is_rising = has_three and ups * 3 >= len(steps) and ups >= 2 * downs
    return [span(cell)[0] for cell in cells] if is_rising else []


def is_count(cells: Sequence[str]) -> bool:
    """Whether some cells only count the rows, from 0 or from 1."""
    found = list(dict.fromkeys(filter(None, cells)))
    first = 0 if found[:1] == ["0"] else 1
    return all(cell == str(number) for number, cell in enumerate(found, first))


def is_answer(cell: str) -> bool:
    """Whether a cell has more in it than a way to say that it is empty.

    >>> [is_answer(cell) for cell in ("No", "n/a", "-99", "(Did not answer)")]
    [True, False, False, False]
    """
    if cell.strip("()[]. ").lower() in _UNANSWERED or _MISSING_CODE.fullmatch(cell):
        return False
    return len(cell) > 4 or bool(attribute_value(cell))


def is_worded(cell: str) -> bool:
    """Whether a cell has a word, as a number, a date, a code or an address on the web has not."""
    if len(cell) < 35 and (_CLOCK.search(cell) or (cell[0].isdigit() and not is_talk(cell))):
        return False
    return bool(_WORD.search(cell))


def is_code(cell: str) -> bool:
    return bool(_CODE.fullmatch(cell[:80]))


def is_contact(cell: str) -> bool:
    return bool(_CONTACT.fullmatch(cell))


def is_time(cell: str) -> bool:
    """Whether a cell is a place in a recording, and not a plain count."""
    return not cell.isdigit() and span(cell)[0] >= 0


def is_scale(cell: str) -> bool:
    return bool(_SCALE.fullmatch(cell[:80]))


def is_proper(cell: str) -> bool:
    """Whether a cell is written as the name of a place, a job or a product is: `Head of Sales`."""
    words = cell.split()
    are_capitals = all(
        word[0].isupper() for word in (*words[-1:], *(w for w in words if len(w) > 3))
    )
    return len(words) > 1 and are_capitals and not cell.isupper() and cell[0].isupper()


def is_phrase(cell: str) -> bool:
    """Whether a cell has several words, or a small first letter, as few names and options do."""
    return (" " in cell or cell.islower()) and not is_proper(cell)


def is_report(cell: str) -> bool:
    """Whether a cell starts as a note about a respondent does: `Seems angry`."""
    first, _, rest = cell.lower().removeprefix("the ").partition(" ")
    return bool(rest) and first.rstrip("0123456789") in keys("surveys", "reporting")


def is_first_person(cell: str) -> bool:
    return not keys("english", "me").isdisjoint(map(key_of, cell.split()))


def is_sentence(cell: str) -> bool:
    words = cell[:300].split()
    plain = sum(word.strip(",.!?").isalpha() and word[1:].islower() for word in words)
    if len(words) < 2 or cell.istitle():  # a name, or an abbreviation such as Mrs.
        return plain * 2 >= len(words) and len(cell) > 4 and cell.endswith((".", "!"))
    return len(words) >= 8 or (plain * 2 >= len(words) and cell.endswith((".", "!", "?")))


def is_talk(cell: str) -> bool:
    """Whether a cell reads as something said.

    >>> [is_talk(cell) for cell in ("too dear", "Great", "Head of Sales", "Leeds")]
    [True, True, False, False]
    """
    text = cell[:300].replace("’", "'")
    words = (text.lower() if text.isupper() else text[:1].lower() + text[1:]).split()
    if not keys("surveys", "reactions").isdisjoint(words) or is_sentence(text):
        return True
    return len(words) > 1 and not COMMON_WORDS.isdisjoint(words) and not is_proper(text)
