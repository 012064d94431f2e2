"""Reading lexicon files: this project's format, Lancaster's two, and what people make of them."""

from __future__ import annotations

import csv
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from acamrit_pipeline.errors import InputError, located
from acamrit_pipeline.stages.patterns import Template
from acamrit_pipeline.stages.semtag import senses, templates
from acamrit_pipeline.stages.semtag.classes import UPOS, classes_named
from acamrit_pipeline.text import tosgml

MAX_LINE = 2000
MAX_LINES = 1_000_000

_HEADINGS = {
    **dict.fromkeys(("lemma", "word", "term", "mwe_template", "template", "idiom", "phrase"), 0),
    **dict.fromkeys(("pos", "class", "word_class", "part_of_speech", "upos", "c7"), 1),
    **dict.fromkeys(("semantic_tags", "semantic_tag", "tags", "tag", "sem", "usas"), 2),
}
_TITLE_LINES = 10
_LIKE_TAG = re.compile(r"(?:[A-Za-z]\d|Df)\S*")


class Word(NamedTuple):
    """A lexicon's entry for a single word."""

    spelling: str
    classes: list[str]
    senses: str


class Idiom(NamedTuple):
    """A lexicon's entry for a template of several words."""

    name: str
    template: Template
    marked: int  # a bit for each item that takes the tag
    senses: str


@dataclass
class Entries:
    """The words and idioms read from some lexicon files, and the lines that could not be used."""

    is_loaded: bool = False  # by a project, and not built in
    words: list[Word] = field(default_factory=list)
    idioms: list[Idiom] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def read(self, text: str, file: str) -> None:
        """Add a file's entries, and a problem for each line that cannot be used."""
        if text.count("\n") > MAX_LINES:
            raise InputError(file, f"over the limit of {MAX_LINES:,} lines for a lexicon")
        lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if _has_content(line)]
        delimiter, columns, header = _layout([line for _, line in lines[:_TITLE_LINES]])
        before, problems = len(self.words) + len(self.idioms), []
        for index, (number, line) in enumerate(lines):
            try:
                if index != header:
                    self._add(*_fields(line, delimiter, columns if index > header else None))
            except (ValueError, csv.Error) as error:
                if index > header and _columns(_cells(line[:MAX_LINE], delimiter)) is None:
                    problems.append((number, str(error)))
        if len(self.words) + len(self.idioms) == before:
            number, cause = problems[0] if problems else (1, "a line is like: kettle NOUN O2")
            raise InputError(file, f"no usable lexicon entry in the file ({cause})", number)
        self.problems += [located(file, cause, number) for number, cause in problems]

    def _add(self, text: str, word_class: str, tags: str) -> None:
        text = tosgml.normalise(text).strip()
        if not text or (not word_class and (text in UPOS or senses.is_tag(text))):
            raise ValueError("the word is missing")
        classes = classes_named(word_class.upper() or "*")
        if not classes:
            raise ValueError(f"no such word class: {word_class}")
        if len(text.split()) > 1 or (not word_class and "_" in text.strip("_")):
            read = templates.read(text, tags, self.is_loaded)
            self.idioms.append(Idiom(*read, senses.checked(tags, True)))
        else:
            any_class = word_class in ("", "*")
            self.words.append(
                Word(text, sorted(UPOS) if any_class else classes, senses.checked(tags))
            )


def _has_content(line: str) -> bool:
    start = line.lstrip('\ufeff \t,;"')
    return bool(start) and not start.startswith(("# ", "```")) and start.rstrip() != "#"


def _layout(lines: list[str]) -> tuple[str, list[int] | None, int]:
    """The delimiter, and the header's columns and index (None and -1 if there is no header)."""
    lines = [line[:MAX_LINE] for line in lines]
    for index, line in enumerate(lines):
        for delimiter in "\t,;| ":
            if columns := _columns(_cells(line, delimiter)):
                return ("\t", None, index) if delimiter == " " else (delimiter, columns, index)
    common = (d for d in "\t;," if 2 * sum(_splits(line, d) for line in lines) > len(lines))
    return next(common, "\t"), None, -1


def _splits(line: str, delimiter: str) -> bool:
    """Whether the delimiter comes before a line's tags, and not only between them."""
    return delimiter in line and not _LIKE_TAG.fullmatch(line.split(delimiter)[0].split(" ")[-1])


def _columns(cells: list[str]) -> list[int] | None:
    """Where a header puts the word, the class (-1 for none) and the tags."""
    roles = [_HEADINGS.get(re.sub(r"[\s-]+", "_", cell.lower())) for cell in cells]
    columns = [roles.index(role) if role in roles else -1 for role in range(3)]
    return columns if columns[0] >= 0 and columns[2] >= 0 else None


def _cells(line: str, delimiter: str) -> list[str]:
    quoted = '"' in line and line.count('"') % 2 == 0
    cells = next(csv.reader([line], delimiter=delimiter)) if quoted else line.split(delimiter)
    return [cell.strip().lstrip("\ufeff") for cell in cells]


def _fields(line: str, delimiter: str, columns: list[int] | None) -> tuple[str, str, str]:
    """A line's word or template, its class (or nothing) and its tags."""
    if len(line) > MAX_LINE:
        raise ValueError(f"the line is over {MAX_LINE} characters long")
    cells = _cells(line, "\t" if "\t" in line.strip() and delimiter not in line else delimiter)
    if columns and len(cells) > max(columns) and cells[columns[2]]:
        word, word_class, tags = columns
        is_shifted = word_class < 0 and cells[tags] in UPOS  # a word among idioms
        if not is_shifted:
            return cells[word], cells[word_class] if word_class >= 0 else "", cells[tags]
    cells = [cell for cell in cells if cell]
    if len(cells) > 2 and not _LIKE_TAG.fullmatch(cells[1].split()[0]):
        return cells[0], cells[1], " ".join([cells[2], *filter(_LIKE_TAG.match, cells[3:])])
    return _typed_fields(" ".join(cells).split())


def _typed_fields(words: list[str]) -> tuple[str, str, str]:
    """The same, from a line where spaces do the work of tabs."""
    end = len(words)
    while end > 1 and _LIKE_TAG.fullmatch(words[end - 1]):
        end -= 1
    if end == len(words):
        raise ValueError("the line does not end in a semantic tag, as in: kettle NOUN O2")
    last = words[end - 1]
    is_class = last.lower() in ("noun", "verb", "adj", "adv", "propn") or (
        last.isupper() and (end == 2 or last in UPOS) and "_" not in last and len(last) > 1
    )
    has_class = end > 1 and (is_class or last == "X")
    return " ".join(words[: end - has_class]), last if has_class else "", " ".join(words[end:])
