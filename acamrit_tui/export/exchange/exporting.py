"""Exports a project's texts, people, categories, codings and notes, all through the gate."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import count, pairwise
from pathlib import Path

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.text.arrays import Ints, distinct, less
from acamrit_tui.export.exchange import writing
from acamrit_tui.export.exchange.layout import Page, page_of
from acamrit_tui.export.exchange.model import (
    CODEBOOK_SUFFIX,
    PROJECT_SUFFIX,
    QUOTE_NAME,
    ROLE_VARIABLE,
    Case,
    Code,
    Coded,
    Exchanged,
    Selection,
    Source,
)
from acamrit_tui.export.exchange.writing import new_guid
from acamrit_tui.export.privacy.gate import Gate, gate_for
from acamrit_tui.semstat.categories.coding import Coding, coding_of
from acamrit_tui.semstat.categories.paths import last_name, parent_of
from acamrit_tui.semstat.corpus.answers import talk_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import QUOTE, in_force
from acamrit_tui.semstat.corpus.hidden import hidden
from acamrit_tui.semstat.corpus.people.table import UNKNOWN
from acamrit_tui.semstat.tables.wording import plural

_NAME_LENGTH = 60  # of a selection, whose name is its first words


def export_project(corpus: Corpus, path: Path, real_names: bool = False) -> str:
    """Write a project or, to a .qdc file, only its codebook. Returns a message."""
    if path.suffix.lower() not in (PROJECT_SUFFIX, CODEBOOK_SUFFIX):
        kinds = f"{PROJECT_SUFFIX} for a project, or {CODEBOOK_SUFFIX} for a codebook"
        raise UsageError(f"{path}: end the file's name with {kinds}")
    gate = gate_for(corpus, real_names)
    codes = {name: Code(new_guid(), steps) for name, steps in exported_names(gate).items()}
    counts = [plural(len(codes), "code")]
    if path.suffix.lower() == CODEBOOK_SUFFIX:
        if not codes:
            raise UsageError("this project has no categories to put in a codebook")
        data = writing.codebook_file(codes.values())
    else:
        project = _Gatherer(gate, codes).project(path.stem)
        data = writing.project_file(project)
        codings = sum(len(own.codings) for source in project.sources for own in source.selections)
        counts[:0] = plural(len(project.sources), "text"), plural(len(project.cases), "case")
        counts.append(plural(codings, "coding"))
    gate.write(path.parent, {path.name: data})
    names = "real names" if real_names else "pseudonyms"
    return f"Wrote {path}, with {names}: {', '.join(counts)}."


def exported_names(gate: Gate) -> dict[str, tuple[str, ...]]:
    """Each category's path as it goes out. Those that masking makes alike are numbered."""
    paths: dict[str, tuple[str, ...]] = {"": ()}
    taken: dict[str, set[str]] = defaultdict(set)
    for name in coding_of(gate.corpus).names:
        parent = parent_of(name)
        paths[name] = (*paths[parent], _unused(gate.label(last_name(name)), taken[parent]))
    return {name: steps for name, steps in paths.items() if name}


def _unused(name: str, taken: set[str]) -> str:
    choices = (f"{name} ({number})" if number > 1 else name for number in count(1))
    chosen = next(own for own in choices if own.casefold() not in taken)
    taken.add(chosen.casefold())
    return chosen


class _Gatherer:
    """A gatherer of what is exported of a project, a file at a time."""

    def __init__(self, gate: Gate, codes: dict[str, Code]) -> None:
        self._gate, self._corpus, self._codes = gate, gate.corpus, codes
        self._people, self._talk = gate.corpus.people, talk_of(gate.corpus)
        taken: set[str] = set()
        names = [_unused(" ".join(gate.person(p.id).split()), taken) for p in self._people.all]
        self._labels = [names[person] for person in self._people.of_speaker.tolist()]
        self._cases: dict[str, Case] = {}

    def project(self, name: str) -> Exchanged:
        text, project = self._corpus.text, Exchanged(name, True, list(self._codes.values()))
        marked = self._marked()
        for document, edges in enumerate(pairwise(text.first_rows("turns").tolist())):
            if text.documents.tokens[document]:
                page = page_of(self._gate, range(*edges), self._labels)
                if page.turns:
                    project.sources.append(self._source(document, page, marked[document]))
        project.cases = list(self._cases.values())
        return project

    def _source(self, document: int, page: Page, marked: list[Selection]) -> Source:
        text = self._corpus.text
        name = self._gate.document(text.documents.name.at(document))
        source = Source(new_guid(), name, page.text)
        source.is_survey = bool(self._talk.in_survey[page.turns[0]])
        respondents: dict[str, int] = {}
        for turn, speaker in zip(page.turns, text.turn_speakers[page.turns].tolist()):
            case = self._case(speaker)
            if self._people.is_respondent[speaker]:
                respondents[case.name] = speaker
            # A listener's "mm-hm" may lie in a coded passage, whose codes are not the listener's.
            if self._talk.heard[turn]:
                span = page.span(*text.turn_starts[turn : turn + 2])
                source.selections.append(Selection(new_guid(), *span, case.name))
                case.selections.append(source.selections[-1].guid)
        if len(respondents) == 1:  # for the tools that keep attributes by document
            [speaker] = respondents.values()
            self._case(speaker).sources.append(source.guid)
            own = {name: column.at(speaker) for name, column in self._people.attributes.items()}
            source.values = self._gate.attributes_of({n: v for n, v in own.items() if v != UNKNOWN})
        for own_selection in marked:
            start, stop = page.span(own_selection.start, own_selection.stop)
            own_selection.start, own_selection.stop = start, stop
            words = page.text[start : min(stop, start + _NAME_LENGTH)].partition("\n")[0]
            own_selection.name = own_selection.name or words + "…" * (start + len(words) < stop)
        source.selections += marked
        return source

    def _case(self, speaker: int) -> Case:
        name, person = self._labels[speaker], self._people.at_speaker(speaker)
        if name not in self._cases:
            values = self._gate.attributes_of(self._people.attributes_of(person))
            self._cases[name] = Case(name, {ROLE_VARIABLE: person.role} | values)
        return self._cases[name]

    def _marked(self) -> dict[int, list[Selection]]:
        """Each file's coded passages and quotes, with their places still in tokens."""
        selections = sorted([*self._coded(), *self._quotes()], key=lambda own: own.start)
        edges = self._corpus.text.first_rows("tokens")
        documents = edges.searchsorted([own.start for own in selections], "right") - 1
        marked = defaultdict(list)
        for document, selection in zip(documents.tolist(), selections):
            marked[document].append(selection)
        return marked

    def _coded(self) -> Iterable[Selection]:
        coding, note = coding_of(self._corpus), self._gate.text
        starts, stops = coding.passages.starts.tolist(), coding.passages.stops.tolist()
        selections: dict[int, Selection] = {}

        def selection(number: int) -> Selection:
            if number not in selections:
                selections[number] = Selection(new_guid(), starts[number], stops[number])
            return selections[number]

        for name, code in self._codes.items():
            for number in _own_passages(coding, name).tolist():
                said = note(coding.notes(number).get(name, ""))
                selection(number).codings.append(Coded(code.guid, said))
            verdicts = coding.verdicts(name)
            for number in verdicts.passages[~verdicts.is_yes].tolist():
                if said := coding.notes(number).get(name, ""):
                    line = f"Kept out of {'/'.join(code.steps)}: {note(said)}"
                    selection(number).note = f"{selection(number).note}\n{line}".strip()
        return selections.values()

    def _quotes(self) -> Iterable[Selection]:
        quotes, unseen = in_force(self._corpus, QUOTE), hidden(self._corpus)
        is_shown = ~(unseen.covers(quotes.starts) | unseen.covers(quotes.stops - 1))
        quotes = quotes[quotes.is_yes() & is_shown]
        for start, stop, note in zip(quotes.starts, quotes.stops, quotes.notes.tolist()):
            yield Selection(new_guid(), int(start), int(stop), QUOTE_NAME, self._gate.text(note))


def _own_passages(coding: Coding, name: str) -> Ints:
    """A category's passages, less those that it has only through a category inside it."""
    members, verdicts = coding.members(name), coding.verdicts(name)
    inherited = distinct(members[:0], *map(coding.members, coding.family(name)[1:]))
    own = [less(members, inherited), verdicts.passages[verdicts.is_yes]]
    if name in coding.rule_hits:
        own.append(coding.passages.of_hits(coding.rule_hits[name].counted()))
    return members[np.isin(members, distinct(*own))]
