"""Reads a LIWC-style .dic: numbered categories between two % lines, then words with numbers."""

from __future__ import annotations

import re
from typing import NamedTuple

from acamrit_pipeline.errors import InputError, located
from acamrit_tui.semstat.categories.rules import FORMS, read_rules

MAX_LINE = 2000
_PADDING = ' \t,;"\xa0'  # what a spreadsheet puts round a cell
_CATEGORY = re.compile(r'([0-9]{1,9})[ \t,;"\xa0]+([^\t]+)')
_CELLS = re.compile(r'(.+?)[,;]([0-9 ,;"\xa0]+)')
_SPACED = re.compile(r"(.+?)\s([0-9\s]+)")
# "(02 134)125/464" or "<of>131/125": the first number beside those words, and else the second.
_CONDITIONAL = re.compile(r"(?:\([^()]*\)|<[^<>]*>)[0-9]+/?")
_LOOKS_BACK = re.compile(r"\([\w ]+\) ")


class Dictionary(NamedTuple):
    """The categories of a LIWC-style file, with their words."""

    words: dict[str, list[str]]  # for each category
    notes: list[str]  # what was left out


def read_dic(source: str, name: str) -> Dictionary:
    lines = [(n, line.strip()) for n, line in enumerate(source.split("\n"), 1)]
    lines = [(n, line) for n, line in lines if line.strip(_PADDING) and not line.startswith("//")]
    for number, line in lines:
        if len(line) > MAX_LINE:
            raise InputError(name, f"the line is over the limit of {MAX_LINE:,} characters", number)
    fences = [at for at, (_, line) in enumerate(lines) if line.strip(_PADDING) == "%"]
    if len(fences) < 2:
        raise InputError(name, "not a .dic file: its categories stand between two lines of %", 1)
    categories = _categories(lines[fences[0] + 1 : fences[1]], name)
    found = Dictionary({category: [] for category in categories.values()}, [])
    for number, line in lines[fences[1] + 1 :]:
        try:
            word, codes, remark = _entry(line)
            if unknown := [code for code in codes if code not in categories]:
                raise ValueError(f"the category {unknown[0]} is not listed at the top")
        except ValueError as error:
            raise InputError(name, str(error), number) from error
        for code in codes:
            found.words[categories[code]].append(word)
        found.notes.extend([located(name, remark, number)] if remark else [])
    return found


def _categories(lines: list[tuple[int, str]], name: str) -> dict[int, str]:
    categories: dict[int, str] = {}
    for number, line in lines:
        match = _CATEGORY.match(line.strip(_PADDING))
        if not match or int(match[1]) in categories:
            raise InputError(name, "expected a new number and a category's name", number)
        categories[int(match[1])] = match[2].split(" (")[0].strip(_PADDING).replace("/", "-")
    return categories


def _entry(line: str) -> tuple[str, list[int], str]:
    """A word, its categories, and what was left out."""
    word, tab, cells = line.partition("\t")
    if not tab and (match := _CELLS.fullmatch(line) or _SPACED.fullmatch(line)):
        word, cells = match.groups()
    word = word.strip().strip('"')
    cells, conditions = _CONDITIONAL.subn(" ", cells)
    codes = re.findall(f"[^{_PADDING}]+", cells)
    if not all(code.isdecimal() for code in codes) or not (codes or conditions):
        raise ValueError("expected a word, and then the numbers of its categories")
    if _LOOKS_BACK.match(word):
        return word, [], f"left out {word!r}, which depends on the word before it"
    try:
        read_rules("", FORMS, word)
    except ValueError as error:
        return word, [], f"left out: {error}"
    remark = f"left out the part of {word!r} that depends on its neighbours" if conditions else ""
    return word, list(map(int, codes)), remark
