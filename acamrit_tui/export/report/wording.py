"""Figures in plain words."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence

from acamrit_pipeline.disk import resources
from acamrit_tui.semstat.passages.tone import NEUTRAL, Tone
from acamrit_tui.semstat.tables.wording import plural

UNNAMED = "people who"  # opens the name of a group that the lexicon does not know
_FEWEST_FOR_SHARES = 100  # people
_MOST_NAME_WORDS, _QUESTION_CHARACTERS = 5, 80  # a longer name is taken for a question


def people(count: int) -> str:
    return plural(count, "person", "people")


def share(count: int, base: int) -> str:
    """A percentage in brackets, where the base is large enough to bear one.

    >>> share(1, 24), share(250, 500), share(2, 500), share(499, 500)
    ('', ' (50%)', ' (<1%)', ' (>99%)')
    """
    if base < _FEWEST_FOR_SHARES:
        return ""
    percent = round(100 * count / base)
    if percent in (0, 100) and 0 < count < base:
        return " (>99%)" if percent else " (<1%)"
    return f" ({percent}%)"


def figure(count: int, base: int) -> str:
    """A count beside a bar."""
    return f"{count:,}{share(count, base) or f' of {base:,}'}"


def count_of(count: int, base: int) -> str:
    """To open a sentence.

    >>> count_of(14, 24), count_of(250, 500), count_of(24, 24), count_of(2, 2)
    ('14 of 24 people', '250 of 500 people (50%)', 'All 24 people', 'Both people')
    """
    if count == base:
        return {1: "The one person", 2: "Both people"}.get(base, f"All {base:,} people")
    return f"{count:,} of {people(base)}{share(count, base)}"


def against(own: tuple[int, int], others: tuple[int, int], who: str = "") -> str:
    """Two counts, each with its base.

    >>> against((12, 12), (0, 900)), against((50, 200), (30, 300), " who came")
    ('12 of 12, against 0 of 900', '25% of 200 who came, against 10% of 300')
    """
    is_large = min(own[1], others[1]) >= _FEWEST_FOR_SHARES
    first, second = (
        f"{share(count, base).strip(' ()') if is_large else format(count, ',')} of {base:,}"
        for count, base in (own, others)
    )
    return f"{first}{who}, against {second}"


def ranking(counts: Sequence[tuple[str, int]], base: int) -> str:
    """
    >>> ranking([("fares", 14), ("seats", 9)], 24)
    '“fares” (14 of 24 people) and “seats” (9)'
    """
    return listed(
        [
            f"{quoted(name)} ({count:,}{'' if place else f' of {people(base)}'})"
            for place, (name, count) in enumerate(counts)
        ]
    )


def listed(items: Sequence[str]) -> str:
    """
    >>> listed(["a"]), listed(["a", "b", "c"])
    ('a', 'a, b and c')
    """
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def feeling(tone: Tone) -> str:
    """The people of each side that has over a third as many as the commonest tone.

    It is empty if most were neutral.

    >>> feeling(Tone(5, 12, 1, 6)), feeling(Tone(0, 2, 0, 0)), feeling(Tone(1, 0, 0, 9))
    ('12 were negative and 5 positive', 'both were negative', '')
    """
    ranked = sorted(tone._asdict().items(), key=lambda own: -own[1])
    sides = [(name, count) for name, count in ranked if 3 * count > max(tone) and name != NEUTRAL]
    if not sides or 2 * tone.neutral > tone.people:
        return ""
    (name, most), *others = sides
    if most == tone.people:
        return {1: "they were", 2: "both were"}.get(most, "all were") + f" {name}"
    first = f"{most:,} {'was' if most == 1 else 'were'} {name}"
    return listed([first, *(f"{count:,} {name}" for name, count in others)])


def quoted(text: str) -> str:
    return f"“{text}”"


def capitalised(text: str) -> str:
    """With a capital, unless its first word has one inside it, as "iPhone" has."""
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text


def attribute_heading(attribute: str) -> str:
    """A survey's question goes without any instructions that follow it.

    >>> attribute_heading("where do you live? (tick one)")
    'Where do you live?'
    """
    question = re.sub(r"(?<=\?) +\(.*", "", attribute)
    return capitalised(textwrap.shorten(question, _QUESTION_CHARACTERS, placeholder="…"))


def attribute_in_text(attribute: str) -> str:
    return quoted(attribute_heading(attribute)) if _is_question(attribute) else attribute


def _is_question(attribute: str) -> bool:
    return "?" in attribute or len(attribute.split()) > _MOST_NAME_WORDS


def group_names(attribute: str, value: str) -> tuple[str, str]:
    """What to call a group in a sentence, and beside a quote.

    >>> group_names("Sex", "F"), group_names("age", "50+")
    (('women', 'woman'), ('people aged 50+', 'aged 50+'))
    >>> group_names("use", "daily")
    ('people whose use is “daily”', 'use: daily')
    """
    for attributes, values, several, one in resources.rows("semstat/groups.tsv"):
        if all(re.fullmatch(*own, re.I) for own in ((attributes, attribute), (values, value))):
            return several.replace("*", value), one.replace("*", value)
    if _is_question(attribute):
        answer = f"answered {quoted(value)} to {attribute_in_text(attribute)}"
        return f"people who {answer}", answer
    return f"people whose {attribute} is {quoted(value)}", f"{attribute}: {value}"


def group_heading(attribute: str, value: str) -> str:
    """And in a chart.

    >>> group_heading("sex", "f"), group_heading("area", "town")
    ('Women', 'Town')
    """
    several = group_names(attribute, value)[0]
    return capitalised(value if " " in several else several)


def paragraphs(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]
