"""Corrections kept as entries of the project's lexicon, so that later interviews get them too."""

from __future__ import annotations

import re
from collections.abc import Mapping

from acamrit_pipeline.disk import files
from acamrit_pipeline.edits.idioms import idiom_rows
from acamrit_pipeline.errors import InputError, UsageError
from acamrit_pipeline.project.folder import LEXICON_FOLDER, Project
from acamrit_pipeline.stages.claws.tagset import upos
from acamrit_pipeline.stages.semtag.entries import Entries
from acamrit_pipeline.text.tables import Tokens, is_word
from acamrit_tui.semstat.corpus.hits import Hits

FILE = f"{LEXICON_FOLDER}/corrections.tsv"
_HEADER = "lemma\tpos\tsemantic_tags"
_MOST = 500
_SPECIAL = re.compile(r'[*|_{}()\\"#^~=<]')  # in a template


def entries_for(tokens: Tokens, hits: Hits, settings: Mapping[str, str]) -> list[str]:
    """A line for each distinct word, as it is or will be tagged, and for each distinct phrase."""
    sem, pos, lemma = (settings.get(field, "") for field in ("sem", "pos", "lemma"))
    is_single = hits.stops - hits.starts == 1
    rows = hits.starts[is_single]
    words = dict.fromkeys(zip(tokens.lemma[rows].tolist(), tokens.pos[rows].map(upos).tolist()))
    found = {(lemma or own, upos(pos) if pos else tag): None for own, tag in words}
    phrases = hits[~is_single]
    for start, stop in zip(phrases.starts.tolist(), phrases.stops.tolist()):
        found[" ".join(tokens.lemma[start:stop].tolist()).lower(), ""] = None
    if len(found) > _MOST:
        raise UsageError(f"that would be {len(found):,} lexicon entries; the limit is {_MOST}")
    lines = [f"{text}\t{word_class}\t{sem}" for text, word_class in found]
    for (text, _), line in zip(found, lines):
        if _SPECIAL.search(text) or not is_word(text) or not _is_readable(line):
            raise UsageError(f"{text!r} cannot be an entry in a lexicon")
    return lines


def entry_at(tokens: Tokens, row: int) -> list[str]:
    """The line for a token or its idiom, with the sense that it has now."""
    rows = idiom_rows(tokens, row)
    if rows[-1] - rows[0] >= len(rows):
        raise UsageError(f"an idiom with a gap needs a template; write one in {FILE}")
    return entries_for(tokens, Hits(rows[:1], rows[-1:] + 1), {"sem": tokens.sem.at(row)})


def _is_readable(line: str) -> bool:
    try:
        Entries().read(f"{_HEADER}\n{line}", FILE)
    except InputError:
        return False
    return True


def change_entries(project: Project, lines: list[str], *, add: bool) -> None:
    """Add lines, or take out one copy of each. The user's own lines and comments stay."""
    path = project.path(FILE)
    kept = files.read_text(path, FILE).splitlines() if path.exists() else [_HEADER]
    if add:
        kept += lines
    else:
        for line in lines:
            if places := [place for place, own in enumerate(kept) if own == line]:
                del kept[places[-1]]
    if any(line.strip() and line != _HEADER and not line.startswith("#") for line in kept):
        project.write(FILE, "\n".join([*kept, ""]).encode())
    else:
        path.unlink(missing_ok=True)  # a lexicon with no entry would be refused
