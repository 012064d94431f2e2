"""Applies the template lists: multiword units, foreign expressions, names, common mistaggings."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages import patterns
from acamrit_pipeline.stages.claws import lexicon, tagset
from acamrit_pipeline.stages.memory import remembered
from acamrit_pipeline.text.arrays import Ints, Mask, mask_of
from acamrit_pipeline.text.columns import Labels

LISTS = {
    "mistaggings": "template",
    "names": "name template",
    "foreign": "foreign expression",
    "units": "multiword unit",
}
_KEEP, _CONTINUE = "-", "+"


class Changes(NamedTuple):
    """The new tags of the tokens that templates retag. An empty C5 tag leaves the token's own."""

    rows: Ints
    c7: Labels
    c5: Labels
    method: Labels


def _with_dittos(tags: list[str]) -> Iterator[str]:
    """Tags with the digits that number the words of each unit.

    >>> list(_with_dittos(["RR", "+", "-"]))
    ['RR21', 'RR22', '']
    """
    starts = [place for place, tag in enumerate(tags) if tag != _CONTINUE]
    for start, end in zip(starts, [*starts[1:], len(tags)]):
        tag, size = tags[start], end - start
        if size > 1:
            yield from (f"{tag}{size}{word}" for word in range(1, size + 1))
        else:
            yield "" if tag == _KEEP else tag


def _actions(items: int, c7: str, c5: str = "") -> list[tuple[str, str]]:
    """The C7 and C5 tags that a template gives to each of its items."""
    tags = c7.split() if " " in c7 else [c7] + [_CONTINUE] * (items - 1)
    own = ["" if tag == _KEEP else tag for tag in c5.split()] or [""] * items
    return [
        (tag, small or (tagset.c5_of(tag) if tag and tag == tagset.without_ditto(tag) else ""))
        for tag, small in zip(_with_dittos(tags), own, strict=True)
    ]


def _compile() -> dict[str, Any]:
    """The matcher's parts, and tables with a row a template and a column an item, flattened."""
    templates, methods, actions = [], [], []
    for name, method in LISTS.items():
        for text, *tags in resources.rows(f"claws/templates/{name}.tsv"):
            templates.append(patterns.parse(text))
            methods.append(method)
            actions.append(_actions(len(templates[-1]), *tags))
    width = max(map(len, actions))
    c7, c5 = zip(*(cell for row in actions for cell in row + [("", "")] * (width - len(row))))
    tables = {"c7": Labels.of(c7), "c5": Labels.of(c5), "method": Labels.of(methods)}
    return patterns.compile_templates(templates) | tables


@cache
def _matcher() -> patterns.Matcher:
    sources = [
        *(resources.LEXICONS / "claws" / "templates").glob("*.tsv"),
        resources.LEXICONS / "claws" / "tagset.tsv",
        *Path(patterns.__file__).parent.glob("*.py"),
        Path(__file__),
    ]
    return patterns.Matcher(resources.compiled("claws", sources, _compile), lambda tag: [tag])


@remembered
def _as_matched(form: str) -> str:
    """A token, or if no template names it a blank of the same case: few kinds match quickly."""
    text = lexicon.spelling(form)
    is_named = len(_matcher().keys_of(text.lower(), text.lower())) > 1
    return text if is_named else "Xx" if text[0].isupper() else "xx"


def changes(forms: Labels, pos: Labels, boundary: Ints, fluent: Ints) -> Changes:
    """What the templates make of the fluent rows."""
    matcher, seen = _matcher(), forms.map(_as_matched)
    no_lemmas = Labels.constant("", len(forms))
    stream = patterns.Stream(
        seen.map(str.lower), boundary, pos=pos, lemma=no_lemmas, form=seen, rows=fluent
    )
    template, matched = matcher.find(stream)
    c7, c5, method = (matcher.parts[name] for name in ("c7", "c5", "method"))

    match, item = np.nonzero(matched >= 0)
    cells = template[match].astype(np.intp) * (len(c7) // len(method)) + item
    acts = c7[cells].test(bool)
    match, cells, rows = match[acts], cells[acts], matched[match, item][acts]
    sizes = (matched >= 0).sum(axis=1)
    ranks = np.lexsort((-matched.max(axis=1, initial=0), -template, sizes)).argsort()
    kept = _undefeated(match, rows, ranks)
    return Changes(rows[kept], c7[cells[kept]], c5[cells[kept]], method[template[match[kept]]])


def _undefeated(match: Ints, rows: Ints, ranks: Ints) -> Mask:
    """Of claims by matches on rows, those of matches that outrank every rival on every row."""
    highest = np.zeros(rows.max(initial=0) + 1, np.intp)
    np.maximum.at(highest, rows, ranks[match])
    defeated = mask_of(match[highest[rows] > ranks[match]], len(ranks))
    return ~defeated[match]
