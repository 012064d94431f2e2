"""Semantic fields as a query names them: by code or by name, with what lies below them."""

from __future__ import annotations

import re
from functools import cache

from acamrit_pipeline.stages.patterns.syntax import STAR
from acamrit_pipeline.stages.semtag import tagset
from acamrit_tui.semstat.cql.values import Value, of_expression

_CODE = re.compile(r"([A-Z](?:\d+(?:\.\d+)*)?)\*?(\+*|-*)\*?", re.ASCII)
_TAG = re.compile(r"[A-Z]\d[\w.+/-]*")
_NAME = re.compile(r"[\w ,'-]+")
_SUGGESTED = 4


def field_value(text: str) -> Value:
    """The tags meant by some codes, names or regular expressions, split by `|`; or a ValueError."""
    whole = fields_named(text) or "(" in text or "[" in text
    keys: list[str] = []
    others = []
    for part in [text] if whole else text.split("|"):
        if fields := fields_named(part):
            keys += [key for field in fields for key in _keys(field)]
        elif _TAG.fullmatch(literal := part.replace("\\", "")) and _is_tag(literal):
            keys.append(literal.lower())
        elif _NAME.fullmatch(part):
            raise ValueError(no_such_field(part))
        else:
            others.append(part)
    rest = of_expression("|".join(others)) if others else Value()
    return Value((*keys, *rest.keys), rest.expression)


def fields_named(text: str) -> list[str]:
    """The fields that have this code or name. A `*` after a code changes nothing.

    >>> fields_named("happy"), fields_named(r"A5\\.1\\+"), fields_named("e*-"), fields_named("E2.*")
    (['E4.1+'], ['A5.1+'], ['E-'], [])
    """
    text = text.strip()
    code = _CODE.fullmatch(text.replace("\\", "").upper())
    if code and _is_tag(code[1]):
        return [code[1] + code[2]]
    return _by_name().get(text.lower(), [])


def no_such_field(text: str) -> str:
    near = [f"{tagset.name(code)} ({code})" for code in tagset.search(text)[:_SUGGESTED]]
    return f"no semantic field is called {text!r}" + (f"; try {', '.join(near)}" if near else "")


@cache
def _by_name() -> dict[str, list[str]]:
    """Whole names and, where no field has it as its whole name, each part of "Fear, shock"."""
    whole: dict[str, list[str]] = {}
    parts: dict[str, list[str]] = {}
    for field in tagset.all_fields():
        name = tagset.name(field).lower()
        whole.setdefault(name, []).append(field)
        for part in name.split(", "):
            parts.setdefault(part, []).append(field)
    return parts | whole


def _is_tag(text: str) -> bool:
    try:
        tagset.parse(text)
    except ValueError:
        return False
    return True


def _keys(field: str) -> list[str]:
    """Wildcards for every tag that is counted under a field, whatever its strength or markers."""
    top = field.rstrip("+-")
    signs = field.removeprefix(top)
    codes = [c for c in tagset.all_fields() if c[-1] not in "+-" and top in tagset.lineage(c)]
    endings = [signs + STAR] if signs else ["", *(first + STAR for first in "+-/mfnci")]
    return [code.lower() + ending for code in codes for ending in endings]
