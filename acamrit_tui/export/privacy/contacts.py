"""Finds what has a shape of its own: addresses, links, handles, dates and long numbers."""

from __future__ import annotations

import calendar
import re
from collections.abc import Iterator

from acamrit_tui.export.privacy import words


def _any_of(*kinds: str) -> str:
    return f"(?:{'|'.join(sorted(word for kind in kinds for word in words.listed(kind)))})"


_DIGIT = _any_of("digit")
MONTHS = frozenset(name.lower() for name in [*calendar.month_name[1:], *calendar.month_abbr[1:]])
_MONTH = f"(?:{'|'.join(sorted(MONTHS))})"
_PAUSE = rf"(?:[ ,]{{1,3}}(?:{_any_of('pause')}|\[\w+\])){{0,4}}[ ,]{{1,3}}"
_DAY = rf"(?:\d\d?(?:st|nd|rd|th)?|(?:twenty[ -]|thirty[ -])?{_any_of('day')})"
_IN_CENTURY = rf"{_any_of('day', 'decade')}\b(?:[ -]{_DIGIT}\b)?"
_FULL_YEAR = (
    rf"(?:(?:19|20)\d\d\b|(?:nineteen|twenty){_PAUSE}(?:oh |(?!{_DIGIT}\b)){_IN_CENTURY}"
    rf"|two thousand\b(?:(?: and)? {_IN_CENTURY})?)"
)
_SHORT_YEAR = rf"(?:['’]\d\d\b|[3-9]\d\b(?![%:]|\.\d)|{_any_of('decade')}\b(?:[ -]{_DIGIT}\b)?)"
_HOUSE = r"\d{1,5}[A-Za-z]?"
_NAME = r"(?:[A-ZÀ-Þ][\w'’-]*\.?|\d+(?:st|nd|rd|th))"
_BETWEEN = r"[ \u00a0\u202f()./\u2010-\u2015\u2212-]"  # in a phone number
_DOMAIN = r"(?:com|org|net|edu|gov|io|co|me|info|uk|ie|de|fr|nl|ca|au|nz|ac|nhs|ly|blog|dev|app)"
# In order: of two that start together, the first is taken.
_SHAPES = (
    ("email", r"[\w.+'-]{1,64} ?(?:@|[\[(]at[\])]) ?[\w-]+(?:\.[\w-]+)*\.[A-Za-z]{2,}"),
    ("email", r"[\w.+-]{1,64}@[A-Za-z][\w-]+"),
    ("email", rf"(?i:[\w.-]{{1,64}}(?: (?:dot|underscore) \w+)* at \w+(?: dot {_DOMAIN})+\b)"),
    (
        "email",
        r"(?i:[\w.-]{1,64}(?: dot \w+)* at (?:gmail|hotmail|yahoo|outlook|icloud)\.[\w.]*\w)",
    ),
    ("link", r"(?i:https?://|www\.)[^\s<>\"”]*[^\s<>\"”.,;:!?)\]]"),
    ("link", rf"[\w-]{{1,64}}(?:\.[\w-]+){{0,4}}\.{_DOMAIN}\b(?:/[^\s<>\"”]*[\w/])?"),
    ("handle", r"(?:@|u/)[^\W\d](?:[\w.]*\w)?"),
    ("date", r"\d{4}[-/.][01]?\d[-/.][0-3]?\d(?![-.]?\d)"),
    ("date", r"[0-3]?\d[-/.][0-3]?\d[-/.](?:19|20)\d\d(?![-.]?\d)|[0-3]?\d/[0-3]?\d/\d\d(?!\d)"),
    ("date", rf"(?i:{_DAY}{_PAUSE}{_MONTH}{_PAUSE}(?:{_FULL_YEAR}|{_SHORT_YEAR}))"),
    ("date", rf"(?i:{_MONTH}{_PAUSE}{_DAY}{_PAUSE}{_FULL_YEAR})"),
    ("person", r"[^\W\d](?:-[^\W\d]){3,40}(?![\w-])"),  # a name that is spelt out
    ("address", rf"{_HOUSE},? (?:{_NAME} ){{1,3}}(?i:{_any_of('street', 'way')})\b"),
    ("address", rf"{_HOUSE},? (?P<lower>(?:[a-z'’]+ ){{1,2}})(?i:{_any_of('street')})\b"),
    ("address", rf"(?:{_HOUSE},? )(?i:{_any_of('foreign')})(?: [a-z']{{1,5}})*(?: {_NAME})+"),
    ("address", rf"{_NAME}(?:stra(?:ß|ss)e|straat|gatan|weg) {_HOUSE}\b"),
    ("address", rf"(?i:flat|apartment|apt\.?|p\.? ?o\.? box) #?{_HOUSE}\b(?![%.]\d|%)"),
    ("address", r"-?\d\d?\.\d{4,},? ?-?\d{1,3}\.\d{4,}"),  # latitude and longitude
    ("postcode", r"(?i:[a-z]{1,2}\d[a-z\d]? ?\d(?!am|pm|st|nd|rd|th)[abd-hjlnp-uw-z]{2})\b"),
    ("postcode", r"[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}\b|(?i:[a-z]\d[a-z] ?\d[a-z]\d)\b"),
    ("postcode", r"[A-Z]\d\d [A-Z](?=[A-Z]{0,2}\d)[A-Z\d]{3}\b|\d{4} [A-Z]{2}(?= [A-Z][a-z])"),
    ("postcode", r"(?:NSW|VIC|QLD|WA|SA|TAS|ACT|NT) \d{4}\b|[A-Z]{2} \d{5}(?:-\d{4})?\b"),
    ("postcode", r"(?i:(?<=code is )|(?<=code 's )|(?<=code's )|(?<=postcode ))[A-Za-z]*\d\w*"),
    ("number", r"[A-Z]{2}\d\d ?[A-Z]{3}\b|[A-Z]{2}(?: \d\d){3} [A-D]\b"),
    ("digits", rf"[+(]{{0,2}}\d(?:(?:{_BETWEEN}{{1,3}}|, )?\d){{3,40}}(?![^\W\d])"),
    ("number", r"(?=(?:[^\W\d]{0,12}\d){5})\w{5,64}"),
    ("phone", rf"(?i:{_DIGIT}(?:[ ,-]{{1,2}}(?:{_DIGIT}|\d{{1,4}})\b){{5,40}})"),
)
_PATTERN = re.compile(
    r"(?<![\w@])(?:"
    + "|".join(f"(?P<{kind}_{number}>{shape})" for number, (kind, shape) in enumerate(_SHAPES))
    + ")"
)
# Every contact has one of these, or some numbers as words. Only the text near them is searched.
CLUE = re.compile(r"[\d@/]|\.(?<=\w.)\w|dot\b(?<!\wdot)|at[\])]|-\w-")
SPOKEN_DIGITS = 4  # in a row
_SPOKEN = re.compile(rf"{_DIGIT}(?:[ ,-]+{_DIGIT}\b){{{SPOKEN_DIGITS - 1}}}")
_SPOKEN_DATE = re.compile(rf"\b{_MONTH}{_PAUSE}{_any_of('day', 'decade')}")
_NEAR = 80  # characters
_REST_OF_WORD = re.compile(r"\S*")
_YEAR = re.compile(r"(?:19|20)\d\d")
_AMOUNT = re.compile(r"[1-9]\d{0,2}(?:[. ]000)+|\d{1,3}\.\d+|[012]?\d\.\d\d ?\D ?[012]?\d\.\d\d")
_FEWEST_TOGETHER, _FEWEST_APART, _FEWEST_LISTED = 5, 6, 9  # digits


def find(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each contact starts and stops, and its kind.

    >>> [kind for _, _, kind in find("ZZ7 8AB, 01 23 45 67 89, in 2019 2020, for £125000")]
    ['postcode', 'phone']
    """
    if text.isalpha():
        return
    matches = (match for edges in _near_clues(text) for match in _PATTERN.finditer(text, *edges))
    for match in matches:
        kind = str(match.lastgroup).partition("_")[0]
        if kind == "digits":
            is_money = text[match.start() - 1 : match.start()] in ("£", "$", "€", "¥", "₹")
            kind = "" if is_money else _kind_of_number(match[0])
        if kind and not _is_public(match, kind):
            yield match.start(), match.end(), kind


def _near_clues(text: str) -> list[list[int]]:
    """The start and stop of each stretch that is worth searching."""
    lower = text.replace("İ", "I").lower()  # the one letter that grows in lower case
    stretches: list[list[int]] = []
    clues = (match for clue in (CLUE, _SPOKEN, _SPOKEN_DATE) for match in clue.finditer(lower))
    for start, stop in sorted(match.span() for match in clues):
        if not stretches or start - _NEAR > stretches[-1][1]:
            stretches.append([max(start - _NEAR, 0), 0])
        if stop + _NEAR > stretches[-1][1]:
            rest = _REST_OF_WORD.match(text, stop + _NEAR)
            stretches[-1][1] = rest.end() if rest else len(text)
    return stretches


def _kind_of_number(written: str) -> str:
    """`phone`, `number`, or nothing for amounts, years, times and short lists."""
    groups = re.findall(r"\d+", written)
    digits = len("".join(groups))
    is_area_code = written[0] == "0" and len(groups[0]) == _FEWEST_TOGETHER  # the rest may follow
    is_dialled = is_area_code or (written[0] in "+(0" and digits > _FEWEST_TOGETHER)
    is_round = all(group.endswith("00") or _YEAR.fullmatch(group) for group in groups)
    is_round |= digits <= _FEWEST_APART and all(g[-1] in "05" and len(g) < 4 for g in groups)
    is_amount = all(map(_AMOUNT.fullmatch, written.split(", ")))
    if is_amount or (is_round and not is_dialled):
        return ""
    fewest = _FEWEST_LISTED if "," in written else _FEWEST_APART
    if digits >= fewest or (is_dialled and "," not in written):
        return "phone" if is_dialled else "number"
    return "number" if max(map(len, groups)) >= _FEWEST_TOGETHER else ""


def _is_public(match: re.Match[str], kind: str) -> bool:
    """A brand's site or handle, or words that only look like an address: `2 on the road`."""
    if match["lower"]:
        return any(map(words.is_grammar, match["lower"].split()))
    if kind in ("phone", "person") and match[0][0].isalpha():
        return len(set(words.phrase_of(match[0]))) < 3  # oh, oh, oh; or I-I-I-I
    bare = re.fullmatch(rf"(?:https?://)?(?:www\.|@)?([\w-]+)(?:\.{_DOMAIN})*/?", match[0].lower())
    return kind in ("link", "handle") and bool(bare and words.phrase_of(bare[1]) in words.brands())
