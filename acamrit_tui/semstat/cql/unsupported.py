"""Standard CQL that is not supported. Read as words, it would silently find nothing."""

from __future__ import annotations

import re

_AFTER_CQL = r"""(?<=[\])"}>*+?])\s*"""
_STRUCTURES = r"(?:p|np|sp|doc|text|file|div|seg|corpus|sent|sentence|paragraph|utt|\w+_\w+)"
_AS_A_WORD = "; to search for the word, put it in quotation marks"
_CAUSES = {
    r"\s*(?:\w+:|@\d?)\s*(?=[\[(])|\s*@\d?(?=\"|\w+:)": (
        "labels and targets are not supported; leave this one out"
    ),
    r"\s*::|\s*&\s*\w+\.\w": "global conditions are not supported",
    rf"{_AFTER_CQL}!?(?:not\s+)?(?:within|containing)\s*(?:[<\[\"(\d]|{_STRUCTURES}\b)": (
        f"only `within s` and `within turn` are supported, at the end{_AS_A_WORD}"
    ),
    r"\s*(?:MU|TAB)\s*[(\[\"]|(?<=\()\s*(?:meet|union)\s+[\"\[(]": (
        f"meet and union are not supported; use a gap such as []{{0,3}}, or |{_AS_A_WORD}"
    ),
    rf"{_AFTER_CQL}cut\s+\d+\s*;?\s*$": "cut is not supported; use --limit or --sample",
    rf"{_AFTER_CQL}expand\s+(?:left\s+|right\s+)?to\b": "expand is not supported; use `passages`",
    rf"{_AFTER_CQL}sort\s+by\b": "sort is not supported here; use --sort",
    r"\s*<[!/]?[a-zA-Z]\w*(?:\s[^<>]*|/|\s*=[^<>]*)?>": (
        "the only structures are <s>, </s>, <turn> and </turn>; choose people with --where"
    ),
    rf"{_AFTER_CQL}&|\s*!\s*[\[\"(]": "& and ! join tests, inside one token's square brackets",
    r"(?<=[*+?}])[?+](?!\w)": "lazy and possessive repeats are not supported",
    r"^\s*\w+\s*=\s*[\[(]|^\s*\w+\s+=\s+\"": "named queries are not supported; leave out the name",
    r"\s*/\w+\s*\[": "macros are not supported",
    r"\s*~\d*\"": "searches by thesaurus are not supported; use `passages --like`",
    rf"{_AFTER_CQL}%[a-z]+": "a flag such as %c goes straight after a value in quotation marks",
}
_PATTERNS = {re.compile(pattern): cause for pattern, cause in _CAUSES.items()}


def cause_at(source: str, place: int) -> str:
    """Why what follows a place cannot be run, or nothing. A query of plain words always can."""
    if not re.search(r"""["\[]|/>""", source):
        return ""
    place = len(source[:place].rstrip())
    return next((cause for own, cause in _PATTERNS.items() if own.match(source, place)), "")
