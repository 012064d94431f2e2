"""Makes other tools' names for codes and sources into categories' paths and files' names."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count

from acamrit_tui.export.exchange.model import Code
from acamrit_tui.semstat.categories import paths
from acamrit_tui.semstat.tables.wording import NOT

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_BARE_SLASH = re.compile(r"(?<! )/(?! )")
_SUFFIX = re.compile(r"\.[A-Za-z][A-Za-z0-9]{1,7}$")
_NOT_IN_FILE_NAMES = re.compile(r"[^\w ()&,+'’-]+")
_LONGEST_STEM = 50  # characters, each of up to four bytes


def category_paths(codes: Iterable[Code], known: Iterable[str]) -> dict[str, str]:
    """Each code's category by its GUID, spelled as the project has it. A code may have none."""
    spellings = {name.casefold(): name for name in known}
    found = {}
    for guid, steps in codes:
        names, deepest = [*map(_tidied, steps)], paths.MAX_LEVELS - 1
        if len(names) > paths.MAX_LEVELS:
            names = [*names[:deepest], " / ".join(names[deepest:])]
        if names[0] in paths.RESERVED or names[0].startswith(NOT):
            names[0] = names[0][0].upper() + names[0][1:]
        try:
            found[guid] = paths.spelled_as(paths.checked("/".join(names)), spellings)
        except ValueError:
            continue
    return found


def _tidied(name: str) -> str:
    """One name in a path.

    >>> _tidied("cost/value\\\\")
    'cost / value'
    """
    name = _CONTROL.sub(" ", name).replace("\\/", "/").strip("/\\ ")
    return " ".join(_BARE_SLASH.sub(" / ", name).split()) or "Unnamed"


def stem_of(name: str) -> str:
    """A name that is safe for a file, and can lead to no other folder.

    >>> stem_of("../../Ann: wave 2.docx"), stem_of("..")
    ('Ann wave 2', 'text')
    """
    plain = _NOT_IN_FILE_NAMES.sub(" ", _SUFFIX.sub("", unicodedata.normalize("NFC", name)))
    return " ".join(plain.split())[:_LONGEST_STEM].strip() or "text"


def file_names(name: str) -> Iterator[str]:
    """What a source may be saved as, the plainest first."""
    stem = stem_of(name)
    return (f"{stem} ({number}).txt" if number > 1 else f"{stem}.txt" for number in count(1))
