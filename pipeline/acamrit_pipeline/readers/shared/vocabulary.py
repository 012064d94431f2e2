"""The word lists in `vocabulary.toml`, and the form in which words are compared with them."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_IGNORED = re.compile(r"[\W_]+|(?<!\d)0+(?=\d)")


@lru_cache(4096)
def key_of(text: str) -> str:
    """Text less its case, spacing, punctuation and leading zeros.

    >>> key_of("Interviewer 01"), key_of("interviewer1 ")
    ('interviewer1', 'interviewer1')
    """
    return _IGNORED.sub("", unicodedata.normalize("NFKC", text).casefold())


def entries(section: str, name: str) -> list[str]:
    """One list, as it is written."""
    return [entry.strip() for entry in _LISTS[section][name].split(",")]


@cache
def keys(section: str, *names: str) -> frozenset[str]:
    """The keys of the entries in some lists of one section."""
    return frozenset(key_of(entry) for name in names for entry in entries(section, name))
