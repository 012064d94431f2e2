"""Reads a REFI-QDA project or codebook, as loosely as tools write them, and counts what is left."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import BinaryIO

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.shared.containers import Element, local
from acamrit_tui.export.exchange import positions
from acamrit_tui.export.exchange.archive import KIND, Archive
from acamrit_tui.export.exchange.model import (
    ORIGIN,
    SURVEY_DESCRIPTION,
    Case,
    Code,
    Coded,
    Exchanged,
    Memo,
    Selection,
    Source,
)
from acamrit_tui.semstat.correcting.editor import MOST_CHANGES
from acamrit_tui.semstat.passages.coding import MAX_CATEGORIES

MAX_TEXTS, MAX_SELECTIONS = 20_000, 1_000_000
_POSITION = re.compile(r"\s*\+?([0-9]{1,12})\s*")
_GROUP = re.compile(r"([^:]+?)\s*::?\s*([^:]+)")  # ATLAS.ti's "gender: female", for a variable
_NO_VALUE = ("", "unassigned", "not applicable")  # NVivo's
_TEXTS_IN = {
    "PDFSource": "Representation",
    "AudioSource": "Transcript",
    "VideoSource": "Transcript",
}
_NOT_TEXT = {
    "PictureSelection": "codings of parts of pictures",
    "PDFSelection": "codings of areas of PDF pages",
    "AudioSelection": "codings of stretches of recordings",
    "VideoSelection": "codings of stretches of recordings",
}
_OUTSIDE = "texts that are not in the file as plain text (export again, with sources included)"


def read_exchanged(file: BinaryIO, name: str) -> Exchanged:
    archive = Archive(file, name)
    if local(archive.root) not in ("Project", "CodeBook"):
        raise InputError(name, f"is not {KIND}")
    limits = [
        (MAX_CATEGORIES, "codes", ["Code"]),
        (MOST_CHANGES, "codings", ["Coding"]),
        (MAX_TEXTS, "texts", ["TextSource", "Transcript", "PDFSource"]),
        (MAX_SELECTIONS, "selections", ["PlainTextSelection", "TranscriptSelection"]),
    ]
    for limit, what, tags in limits:
        if len(_inside(archive.root, *tags)) > limit:
            raise InputError(name, f"over the limit of {limit:,} {what}; export it in parts")
    return _Reader(archive).project


class _Reader:
    """A reader of one file's XML, which fills `project`."""

    def __init__(self, archive: Archive) -> None:
        self._archive, root = archive, archive.root
        is_ours = root.get("origin", "").startswith(ORIGIN)
        self.project = project = Exchanged(_name(root), is_ours)
        self._variables = {_guid(own): _name(own) for own in _inside(root, "Variable")}
        self._notes = {_guid(own): self._memo(own) for own in _inside(root, "Note")}
        self._used_notes: set[str] = set()
        self._by_path: dict[str, Source] = {}
        self._by_guid: dict[str, Source] = {}
        self._whole: list[tuple[Source, Selection]] = []
        self._keep_description(root, "The project")
        self._read_codes(root)
        for group in _children(root, "Sources"):
            for element in group:
                self._read_source(element)
        if not is_ours and (remark := positions.settle(project.sources)):
            project.remarks.append(remark)
        for source, selection in self._whole:
            source.selections.append(selection)
        project.cases = [self._case(own) for own in _inside(root, "Case")]
        self._read_sets(root)
        project.memos += [own for guid, own in self._notes.items() if guid not in self._used_notes]
        project.memos = [memo for memo in project.memos if memo.text]
        project.not_taken["links"] += len(_inside(root, "Link"))
        project.not_taken["diagrams"] += len(_inside(root, "Graph"))

    def _text(self, element: Element) -> str | None:
        saved = self._archive.text_at(element.get("plainTextPath", ""))
        return element.findtext("{*}PlainTextContent") if saved is None else saved

    def _memo(self, element: Element) -> Memo:
        text = self._text(element)
        if text is None and (element.get("plainTextPath") or element.get("richTextPath")):
            self.project.not_taken["notes that are not in the file as plain text"] += 1
        parts = _description(element), (text or "").removeprefix(positions.BOM)
        return Memo(_name(element) or "A note", _joined(*parts))

    def _keep_description(self, element: Element, about: str) -> None:
        self.project.memos.append(Memo(about, _description(element)))

    def _attached(self, element: Element) -> str:
        """The text of the notes that an element points to."""
        guids = [guid for guid in _targets(element, "NoteRef") if guid in self._notes]
        self._used_notes.update(guids)
        return _joined(*(self._notes[guid].text for guid in guids))

    def _read_codes(self, root: Element) -> None:
        """NVivo puts every code in one folder, which is not kept."""
        tops = [code for group in _inside(root, "Codes") for code in _children(group, "Code")]
        if len(tops) == 1 and tops[0].get("isCodable") in ("false", "0"):
            tops = _children(tops[0], "Code") or tops
        for element in tops:
            self._read_code(element, ())

    def _read_code(self, element: Element, above: tuple[str, ...]) -> None:
        """ATLAS.ti writes a code inside another as Parent::Child, and may nest it too."""
        name = _name(element)
        own = [name] if self.project.is_ours else [*filter(None, map(str.strip, name.split("::")))]
        if own[1:] and above[-1:] == (own[0],):
            del own[0]
        steps = (*above, *(own or [""]))
        self.project.codes.append(Code(_guid(element), steps))
        self._keep_description(element, f"The code {'/'.join(steps)}")
        for child in _children(element, "Code"):
            self._read_code(child, steps)

    def _read_source(self, element: Element) -> None:
        kind, name, lost = local(element), _name(element), self.project.not_taken
        texts = [element] if kind == "TextSource" else _children(element, _TEXTS_IN.get(kind, "-"))
        sources = [own for text in texts if (own := self._source(text, name))]
        if not texts:
            lost["pictures, recordings and PDFs that have no text"] += 1
        # ATLAS.ti gives a PDF's quotation twice, as an area and as text.
        names = {own.name for source in sources for own in source.selections if own.name}
        for tag, what in _NOT_TEXT.items():
            areas = [own for own in _children(element, tag) if _name(own) not in names]
            lost[what] += sum(len(_children(own, "Coding")) for own in areas)
        whole = _children(element, "Coding")
        if not sources:
            lost["codings of sources that were not taken"] += len(whole)
            return
        source, description = sources[0], _description(element)
        self._by_guid[_guid(element)] = source
        source.values |= self._values(element)
        source.is_survey = description == SURVEY_DESCRIPTION
        if not source.is_survey:
            self._keep_description(element, f"The source {name}")
        if whole:
            selection = Selection("", 0, len(source.text), codings=[*map(self._coded, whole)])
            self._whole.append((source, selection))

    def _source(self, element: Element, name: str) -> Source | None:
        """A text. One that is both a document and a recording's transcript is taken once."""
        path = element.get("plainTextPath", "")
        if (source := self._by_path.get(path)) is None:
            if (text := self._text(element)) is None:
                self.project.not_taken[_OUTSIDE] += 1
                codings = _inside(element, "Coding")
                parts = [own for own in codings if own.getparent() is not element]
                self.project.not_taken["codings of sources that were not taken"] += len(parts)
                return None
            source = Source(_guid(element), name, text)
            self.project.sources.append(source)
            if path:
                self._by_path[path] = source
        points = {_guid(own): own.get("position") for own in _children(element, "SyncPoint")}
        for own in _children(element, "PlainTextSelection"):
            self._read_selection(source, own, own.get("startPosition"), own.get("endPosition"))
        for own in _children(element, "TranscriptSelection"):
            ends = (points.get(_guid(own, key)) for key in ("fromSyncPoint", "toSyncPoint"))
            self._read_selection(source, own, *ends)
        return source

    def _read_selection(self, source: Source, element: Element, *ends: str | None) -> None:
        """One with no proper place is kept as empty, so that it is counted as not taken."""
        start, stop = (_POSITION.fullmatch(end or "") for end in ends)
        span = (int(start[1]), int(stop[1])) if start and stop else (0, 0)
        selection = Selection(_guid(element), *span, _name(element))
        if len(element):
            selection.codings = [*map(self._coded, _children(element, "Coding"))]
            lines = _description(element).split("\n")
            if self.project.is_ours:  # it repeats each coding's note
                repeats = tuple(own for coded in selection.codings for own in _lines(coded.note))
                lines = [line for line in lines if not line.endswith(repeats)]
            selection.note = _joined("\n".join(lines), self._attached(element))
        source.selections.append(selection)

    def _coded(self, element: Element) -> Coded:
        return Coded(next(_targets(element, "CodeRef"), ""), self._attached(element))

    def _values(self, element: Element) -> dict[str, str]:
        values = {}
        for own in _children(element, "VariableValue"):
            name = self._variables.get(next(_targets(own, "VariableRef"), ""))
            value = " ".join("".join(map(str, own.itertext())).split())
            if name and (value.lower() not in _NO_VALUE or (value and self.project.is_ours)):
                values[name] = value
        return values

    def _case(self, element: Element) -> Case:
        self._keep_description(element, f"The case {_name(element)}")
        sources = [source.guid for source in self._sources_of(element, "SourceRef")]
        selections = list(_targets(element, "SelectionRef"))
        return Case(_name(element), self._values(element), sources, selections)

    def _sources_of(self, element: Element, tag: str) -> list[Source]:
        return [self._by_guid[guid] for guid in _targets(element, tag) if guid in self._by_guid]

    def _read_sets(self, root: Element) -> None:
        for element in _inside(root, "Set"):
            group = _GROUP.fullmatch(_name(element))
            sources = self._sources_of(element, "MemberSource")
            if group and sources:
                for source in sources:
                    source.values.setdefault(group[1], group[2])
            else:
                self.project.not_taken["sets and groups"] += 1


def _children(element: Element, tag: str) -> list[Element]:
    return list(element.iterchildren(f"{{*}}{tag}"))


def _inside(element: Element, *tags: str) -> list[Element]:
    return list(element.iter(*(f"{{*}}{tag}" for tag in tags)))


def _guid(element: Element, key: str = "guid") -> str:
    return element.get(key, "").strip("{} ").lower()


def _targets(element: Element, tag: str) -> Iterator[str]:
    return (_guid(own, "targetGUID") for own in _children(element, tag))


def _name(element: Element) -> str:
    return " ".join(element.get("name", "").split())


def _description(element: Element) -> str:
    return _joined(element.findtext("{*}Description") or "")


def _lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if line]


def _joined(*notes: str) -> str:
    tidy = (note.replace("\r\n", "\n").strip() for note in notes)
    return "\n".join(dict.fromkeys(filter(None, tidy)))
