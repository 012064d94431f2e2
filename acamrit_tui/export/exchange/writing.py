"""Writes a REFI-QDA project or codebook. The schemas fix the order of every element's children."""

from __future__ import annotations

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from importlib.metadata import version
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree

from acamrit_pipeline.readers.shared.containers import Element
from acamrit_tui.export.exchange.model import (
    ORIGIN,
    SURVEY_DESCRIPTION,
    Case,
    Code,
    Exchanged,
    Selection,
    Source,
)
from acamrit_tui.export.tagged.markup import NOT_XML

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,8}")


def new_guid() -> str:
    """A random one, since a digest of a real name would give that name away."""
    return str(uuid4())


def codebook_file(codes: Iterable[Code]) -> bytes:
    root = _root("CodeBook", "codebook")
    _add_codes(root, codes)
    return _serialised(root)


def project_file(project: Exchanged) -> bytes:
    writer, packed = _Writer(project), io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr("project.qde", _serialised(writer.root))
        for guid, text in writer.texts.items():
            archive.writestr(f"sources/{guid}.txt", text.encode(errors="replace"))
    return packed.getvalue()


class _Writer:
    """A project's XML, and the texts that it points to."""

    def __init__(self, project: Exchanged) -> None:
        user, now = new_guid(), datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self._made = {"creatingUser": user, "creationDateTime": now}
        self._code_names = {code.guid: "/".join(code.steps) for code in project.codes}
        self.texts: dict[str, str] = {}
        self.root = root = _root("Project", "project")
        root.attrib.update({"name": _legal(project.name), "creatingUserGUID": user})
        root.set("creationDateTime", now)
        _add(_add(root, "Users"), "User", guid=user, name="Analyst")
        if project.codes:
            _add_codes(_add(root, "CodeBook"), project.codes)
        variables, cases, sources, self._notes = groups = [
            _add(root, tag) for tag in ("Variables", "Cases", "Sources", "Notes")
        ]
        self._variables = _add_variables(variables, [*project.cases, *project.sources])
        for case in project.cases:
            self._add_case(cases, case)
        for source in project.sources:
            self._add_source(sources, source)
        for group in groups:
            if not len(group):
                root.remove(group)

    def _add_case(self, parent: Element, case: Case) -> None:
        element = _add(parent, "Case", guid=new_guid(), name=case.name)
        self._add_values(element, case.values)
        for tag, guids in (("SourceRef", case.sources), ("SelectionRef", case.selections)):
            for guid in guids:
                _add(element, tag, targetGUID=guid)

    def _add_values(self, parent: Element, values: Mapping[str, str]) -> None:
        for name, value in values.items():
            guid, kind = self._variables[name]
            element = _add(parent, "VariableValue")
            _add(element, "VariableRef", targetGUID=guid)
            _add(element, f"{kind}Value").text = _legal(value)

    def _add_text(self, parent: Element, tag: str, guid: str, name: str, text: str) -> Element:
        self.texts[guid] = text
        path = f"internal://{guid}.txt"
        return _add(parent, tag, guid=guid, name=name, plainTextPath=path, **self._made)

    def _add_source(self, parent: Element, source: Source) -> None:
        element = self._add_text(parent, "TextSource", source.guid, source.name, source.text)
        if source.is_survey:
            _add(element, "Description").text = SURVEY_DESCRIPTION
        for selection in source.selections:
            self._add_selection(element, selection)
        self._add_values(element, source.values)

    def _add_selection(self, parent: Element, own: Selection) -> None:
        """A coding's note is in the description too, which is where some tools keep comments."""
        places = {"startPosition": str(own.start), "endPosition": str(own.stop)} | self._made
        element = _add(parent, "PlainTextSelection", guid=own.guid, name=own.name, **places)
        notes = [f"{self._code_names[code]}: {note}" for code, note in own.codings if note]
        if description := "\n".join(filter(None, [own.note, *notes])):
            _add(element, "Description").text = _legal(description)
        for code, note in own.codings:
            coding = _add(element, "Coding", guid=new_guid(), **self._made)
            _add(coding, "CodeRef", targetGUID=code)
            if note:
                guid, name = new_guid(), f"Note {len(self.texts)} on {self._code_names[code]}"
                self._add_text(self._notes, "Note", guid, name, note)
                _add(coding, "NoteRef", targetGUID=guid)


def _add_variables(parent: Element, holders: list[Case | Source]) -> dict[str, tuple[str, str]]:
    """Returns each variable's GUID and type, by its name."""
    values: dict[str, set[str]] = defaultdict(set)
    for holder in holders:
        for name, value in holder.values.items():
            values[name].add(value)
    variables = {
        name: (new_guid(), "Integer" if all(map(_INTEGER.fullmatch, own)) else "Text")
        for name, own in values.items()
    }
    for name, (guid, kind) in variables.items():
        _add(parent, "Variable", guid=guid, name=name, typeOfVariable=kind)
    return variables


def _add_codes(codebook: Element, codes: Iterable[Code]) -> None:
    elements: dict[tuple[str, ...], Element] = {(): _add(codebook, "Codes")}
    for guid, steps in codes:
        elements[steps] = _add(
            elements[steps[:-1]], "Code", guid=guid, name=steps[-1], isCodable="true"
        )


def _root(tag: str, schema: str) -> Element:
    """Its children are made with no namespace, and so take this one when they are read."""
    origin = f"{ORIGIN} {version('acamrit-tui')}"
    return etree.Element(tag, xmlns=f"urn:QDA-XML:{schema}:1.0", origin=origin)


def _add(parent: Element, tag: str, **attributes: str) -> Element:
    if "name" in attributes:
        attributes["name"] = _legal(attributes["name"])
    return etree.SubElement(parent, tag, attributes)


def _legal(text: str) -> str:
    return NOT_XML.sub(" ", text)


def _serialised(root: Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
