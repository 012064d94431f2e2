"""Loading the lexicons: the built-in ones and a project's own, compiled once and cached."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from acamrit_pipeline.disk import files as user_files
from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.patterns import Matcher, Matches, Stream, compile_templates
from acamrit_pipeline.stages.semtag import idioms, rules
from acamrit_pipeline.stages.semtag.choosing.choice import Chooser
from acamrit_pipeline.stages.semtag.choosing.model import load_model
from acamrit_pipeline.stages.semtag.classes import tag_names
from acamrit_pipeline.stages.semtag.dictionary import Dictionary, WordList, compile_words
from acamrit_pipeline.stages.semtag.domain import domain_codes
from acamrit_pipeline.stages.semtag.entries import Entries
from acamrit_pipeline.stages.semtag.readings import Readings

FOLDER = resources.LEXICONS / "semtag"
_CACHED_FROM_BYTES = 20_000
_GENERAL_FROM_ENTRIES = 10_000  # a file of so many is a lexicon of English, and not of a project
_MERGED_FROM_IDIOMS = 5_000  # one matcher for all is quicker to run, but takes seconds to compile


class Patterns:
    """One lexicon's idioms and rules, which share a matcher."""

    def __init__(self, parts: Mapping[str, Any]) -> None:
        self.idioms: dict[str, Any] = parts["idioms"]
        self.rules: dict[str, Any] = parts["rules"]
        self._matcher = Matcher(parts["matcher"], tag_names)

    def find(self, stream: Stream) -> tuple[Matches, Matches]:
        """The matches of the idioms, and of the rules."""
        number, rows = self._matcher.find(stream)
        count = len(self.idioms["names"])
        is_rule = number >= count
        return Matches(number, rows).where(~is_rule), Matches(number - count, rows).where(is_rule)


@dataclass(eq=False)
class Lexicon:
    """All that SEMTAG knows, for one thread at a time.

    `problems` are the lines of a project's files that were left out.
    """

    dictionary: Dictionary
    readings: Readings
    built_in: Patterns
    project: Patterns | None
    chooser: Chooser
    problems: list[str]


def load_lexicon(files: Sequence[Path] = (), domain: Sequence[str] = ()) -> Lexicon:
    """The built-in lexicon, outranked by any files given, of which later outrank earlier."""
    chooser = Chooser(load_model(), domain_codes(domain))
    written, derived, patterns = _built_in()
    parts = _compile_project(files)
    project = Patterns(parts) if parts["idioms"]["names"] else None
    if project and project.rules["tags"]:  # it was compiled together with ours
        patterns, project = project, None
    dictionary = Dictionary(WordList(parts["words"]), written, WordList(parts["general"]), derived)
    readings = Readings(dictionary, patterns.rules["fields"])
    return Lexicon(dictionary, readings, patterns, project, chooser, list(parts["problems"]))


def compile_patterns(
    by_origin: Mapping[int, Entries], rule_files: Iterable[str] = ()
) -> dict[str, Any]:
    """Parts for `Patterns`."""
    all_idioms = [idiom for entries in by_origin.values() for idiom in entries.idioms]
    origins = [origin for origin, entries in by_origin.items() for _ in entries.idioms]
    all_rules = list(rules.read_rules(rule_files))
    templates = [idiom.template for idiom in all_idioms] + [rule.template for rule in all_rules]
    return {
        "matcher": compile_templates(templates),
        "idioms": idioms.compile_idioms(all_idioms, origins),
        "rules": rules.compile_rules(all_rules),
    }


def built_in_entries() -> dict[int, Entries]:
    """The shipped words and idioms, by origin."""
    by_origin = {idioms.DERIVED: Entries(), idioms.WRITTEN: Entries()}
    folders = {"derived": idioms.DERIVED, "words": idioms.WRITTEN, "idioms": idioms.WRITTEN}
    for folder, origin in folders.items():
        for path in sorted((FOLDER / folder).glob("*.tsv")):
            by_origin[origin].read(path.read_text(encoding="utf-8"), f"{folder}/{path.name}")
    return by_origin


def _sources() -> list[Path]:
    """What every compiled lexicon depends on."""
    code = [
        *resources.PACKAGE.glob("stages/semtag/*.py"),
        *resources.PACKAGE.glob("stages/patterns/*.py"),
    ]
    return [*code, *FOLDER.rglob("*.tsv"), resources.LEXICONS / "claws/tagset.tsv"]


@cache
def _built_in() -> tuple[WordList, WordList, Patterns]:
    def build() -> dict[str, Any]:
        entries = built_in_entries()
        return compile_patterns(entries, rules.FILES) | {
            "written": compile_words(entries[idioms.WRITTEN].words),
            "derived": compile_words(entries[idioms.DERIVED].words),
        }

    parts = resources.compiled("semtag", _sources(), build)
    return WordList(parts["written"]), WordList(parts["derived"]), Patterns(parts)


def _compile_project(files: Sequence[Path]) -> Mapping[str, Any]:
    names = list(map(str, files))
    contents = [(name, user_files.read_bytes(path, name)) for name, path in zip(names, files)]

    def build() -> dict[str, Any]:
        own, problems = {idioms.GENERAL: Entries(), idioms.PROJECT: Entries()}, []
        for name, data in contents:
            entries = Entries(is_loaded=True)
            entries.read(user_files.decode(data, name), name)
            is_general = len(entries.words) + len(entries.idioms) >= _GENERAL_FROM_ENTRIES
            kept = own[idioms.GENERAL if is_general else idioms.PROJECT]
            kept.words += entries.words
            kept.idioms += entries.idioms
            problems += entries.problems
        words = {
            "words": compile_words(own[idioms.PROJECT].words),
            "general": compile_words(own[idioms.GENERAL].words),
            "problems": problems,
            "files": names,
        }
        if sum(len(entries.idioms) for entries in own.values()) < _MERGED_FROM_IDIOMS:
            return compile_patterns(own) | words
        return compile_patterns(built_in_entries() | own, rules.FILES) | words

    if sum(len(data) for _, data in contents) < _CACHED_FROM_BYTES:
        return build()
    parts = resources.compiled("project-lexicon", [*_sources(), *files], build)
    return parts if parts["files"] == names else build()  # the same files in another order
