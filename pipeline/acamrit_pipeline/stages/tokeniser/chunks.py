"""Finds the tokens in one run of characters between spaces, and the transcribers' marks."""

from __future__ import annotations

import re
from collections import defaultdict
from itertools import accumulate, pairwise

from acamrit_pipeline.disk import resources
from acamrit_pipeline.text.tosgml import ENTITY, normalise

MAX_TOKEN_LENGTH = 2000
Span = tuple[int, int]

FORMS: dict[str, list[str]] = defaultdict(list)
for _kind, _form in resources.rows("tokeniser/forms.tsv"):
    FORMS[_kind].append(_form)
_FUSED = {form.replace(" ", ""): [*map(len, form.split())] for form in FORMS["fused"]}
_CLITICS = tuple(FORMS["clitic"])


def _any_of(*kinds: str) -> str:
    forms = sorted((form for kind in kinds for form in FORMS[kind]), key=len, reverse=True)
    return "|".join(map(re.escape, forms))


# It starts with a plain set of characters, which lets the search skip quickly to each opener.
MARK = re.compile(
    rf"""[\[(<{{*] (?i:
      (?<=\[) [^\[\]\n]{{0,200}}\]
    | (?<=\() (?: \([^()\n]{{0,200}}\) | \.{{1,3}} | \d*\.\d+ | \d+(?::\d\d){{1,2}} ) \)
    | (?<!\[) (?:{_any_of("sound")})[a-z]{{0,8}}
        (?:[ ,:]{{1,2}}(?:\d[\d:.]{{0,11}}s?|[a-z]{{2,10}}ly|{_any_of("detail")})){{0,4}}
        \.?/?[)>}}*])""",
    re.VERBOSE,
)
# What a reader sees as one character: an entity, a flag, or a base with accents or emoji parts.
_CHARACTER = re.compile(
    rf"(?:{ENTITY.pattern}|[\U0001f1e6-\U0001f1ff]{{2}}|.)"
    r"(?:[\u0300-\u036f\u00ad\u20e3\ufe0f\U0001f3fb-\U0001f3ff]|\u200d\S)*",
    re.DOTALL,
)
_TOKEN = re.compile(
    rf"""(?:https?://|www\.)\S*[\w/]
    | [\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+
    | [\w-]{{1,64}}\.(?:com|org|net|co\.uk|gov|edu|io)\b(?:[./]\S*\w)?
    | ^[:;]-?[()DP]$
    | (?:{_any_of("title", "abbreviation")})(?![\w.])
    | (?:[a-z]\.){{2,}}(?!\w) | (?:[a-z]\.)+[a-z](?![\w']) | (?-i:[B-HJ-Z])\.(?![\w.])
    | (?:{_any_of("elided", "clitic")}|'t(?:is|was)|'\d0s)(?!\w)
    | (?P<stammer>i|[b-df-hj-np-tv-xz]{{2}})-(?=(?P=stammer))
    | (?P<word>[£$€¥@\#]?\w+(?:(?:[-'&*]|\*+|(?<=\d)[.,:/](?=\d))\w+)*
        (?:(?<=\d)[%+] | (?<=[a-z]{{2}}in)'(?!\w) | (?<=[a-z])-$)?)
    | \.{{2,}} | -{{2,}} | [^\s\x00-\x1f]""",
    re.VERBOSE | re.IGNORECASE,
)


def split(chunk: str) -> list[Span]:
    """Where each token of a chunk starts and ends. What lies between tokens is not speech.

    >>> [(chunk := "(can’t),")[start:end] for start, end in split("(can’t),")]
    ['(', 'ca', 'n’t', ')', ',']
    """
    if chunk.isascii() and "&" not in chunk and "`" not in chunk:
        return _split_plain(chunk)
    characters = _CHARACTER.findall(chunk)
    places = [0, *accumulate(map(len, characters))]
    plain = "".join(map(_plain_character, characters))
    return [(places[start], places[end]) for start, end in _split_plain(plain)]


def _plain_character(character: str) -> str:
    standard = normalise(character)
    return "…" if standard == "..." else standard[:1] or " "


def _split_plain(chunk: str) -> list[Span]:
    if chunk.isalpha() and len(chunk) <= MAX_TOKEN_LENGTH and chunk.lower() not in _FUSED:
        return [(0, len(chunk))]
    spans: list[Span] = []
    quoted = False
    for match in _TOKEN.finditer(chunk):
        start, end = match.span()
        if end - start > MAX_TOKEN_LENGTH:
            continue
        if quoted and match["word"] and match[0].endswith("'"):
            cuts = [start, end - 1, end]
        else:
            cuts = [start + cut for cut in _cuts(match[0])]
        quoted |= match[0] == "'"
        spans += pairwise(cuts)
    return spans


def _cuts(word: str) -> list[int]:
    """The edges of the parts of a fused word, or of a word and its clitics."""
    lower = word.lower() if word.isascii() else "".join(c.lower()[0] for c in word)
    if lower in _FUSED and word != "IM":
        return [0, *accumulate(_FUSED[lower])]
    cuts = [len(word)]
    while lower.endswith(_CLITICS) and lower not in _CLITICS:
        lower = next(lower.removesuffix(c) for c in _CLITICS if lower.endswith(c))
        cuts.append(len(lower))
    return [0, *reversed(cuts)]
