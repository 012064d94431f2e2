"""A word frequency list as a norm: a word and its count on each line, in either order."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from acamrit_pipeline.disk import files
from acamrit_pipeline.errors import InputError
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import is_word
from acamrit_tui.semstat.counting import CountSpec
from acamrit_tui.semstat.norms.part import NormTable
from acamrit_tui.semstat.norms.spelling import respelled
from acamrit_tui.semstat.stats.significance import Sample

MAX_LINES = 2_000_000
_WORD_HEADINGS = ("word", "item", "type", "token", "term", "form", "wordform", "words", "lemma")
_COUNT_HEADINGS = (
    "count",
    "frequency",
    "freq",
    "n",
    "f",
    "counts",
    "tokens",
    "occurrences",
    "total",
)
_COUNT = re.compile(r"([0-9]{1,12}|[0-9]{1,3}(?:,[0-9]{3}){1,3})(?:\.0+)?")


class WordList:
    """A frequency list as a norm. As in a transcript, "don't" counts as "do" and "n't"."""

    def __init__(self, name: str, path: Path) -> None:
        from acamrit_pipeline.stages.tokeniser import tokenise

        self.name = name
        entries = list(_entries(files.read_text(path, name), name))
        tokens, lengths, _ = tokenise([word for word, _ in entries])
        words = Labels.of(respelled(tokens.word.table))[tokens.word.codes]
        uses = np.repeat([count for _, count in entries], lengths) * tokens.word.test(is_word)
        count = np.bincount(words.codes, uses, len(words.table)).astype(np.int64)
        if not (total := int(count.sum())):
            raise InputError(name, "counts no words; each line needs a word and its count")
        people, design_effect = np.zeros_like(count), np.ones(len(count))
        self._part = NormTable(
            words.table, Sample(count, people, count / total, design_effect, total, 0, total, 0)
        )

    def part(self, counting: CountSpec) -> NormTable | None:
        return self._part if counting.keys == ("word",) else None


def _entries(text: str, name: str) -> Iterator[tuple[str, int]]:
    if text.count("\n") > MAX_LINES:
        raise InputError(name, f"over the limit of {MAX_LINES:,} lines for a word list")
    numbered = enumerate(text.removeprefix("\ufeff").split("\n"), 1)
    lines = [(n, line) for n, line in numbered if line.strip(" \t,;") and line[0] != "#"]
    if not lines:
        return
    delimiter = next((mark for mark in "\t,;" if mark in lines[0][1]), "")
    columns: tuple[int, int] | None = None
    for number, line in lines:
        try:
            cells = _cells(line, delimiter)
            if columns is None:
                width, heading = len(cells), _headings(cells)
                columns = heading or (
                    (0, 1) if _COUNT.fullmatch(cells[-1]) else _count_first(cells)
                )
                if heading:
                    continue
                width = 2
            yield _entry(cells, columns, width)
        except (ValueError, csv.Error) as error:
            raise InputError(name, str(error), number) from error


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter in (",", ";") and '"' in line:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter))]
    return [cell.strip() for cell in line.split(delimiter or None)]


def _headings(cells: list[str]) -> tuple[int, int] | None:
    """The columns of the word and of the count, if these cells are a header."""
    names = [cell.lower() for cell in cells]
    word, count = (
        [names.index(h) for h in known if h in names] for known in (_WORD_HEADINGS, _COUNT_HEADINGS)
    )
    return (word[0], count[0]) if word and count else None


def _count_first(cells: list[str]) -> tuple[int, int]:
    return (1, 0) if _COUNT.fullmatch(cells[0]) else (0, 1)


def _entry(cells: list[str], columns: tuple[int, int], width: int) -> tuple[str, int]:
    if len(cells) <= max(columns) or any(cells[width:]):
        raise ValueError("expected a word and its count, or a header that names those columns")
    word, count = (cells[column] for column in columns)
    if not (match := _COUNT.fullmatch(count)):
        raise ValueError(f"the count of {word[:40]!r} must be a whole number, not {count[:40]!r}")
    return word, int(match[1].replace(",", ""))
