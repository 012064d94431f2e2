"""Reads ELAN's .eaf files: tiers of annotations, which have times or refer to some that do."""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.formats.tiers import Interval, Tier, read_tiers
from acamrit_pipeline.readers.shared.builder import Talk
from acamrit_pipeline.readers.shared.containers import Element, parse_xml
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.readers.shared.times import seconds
from acamrit_pipeline.text.transcript import Transcript

_ANNOTATIONS = ("ALIGNABLE_ANNOTATION", "REF_ANNOTATION")


def read_eaf(file: SourceFile) -> Transcript:
    root = parse_xml(file.data, file.name)
    if root.tag != "ANNOTATION_DOCUMENT":
        raise InputError(file.name, "not an ELAN file: it has no ANNOTATION_DOCUMENT", 1)
    return read_tiers(_tiers(root), Talk(file.name, "ELAN"), prefers_words=False)


def _tiers(root: Element) -> Iterator[Tier]:
    """The tiers, parents first. One whose values come from a fixed list holds codes."""
    times = _times(root)
    types = root.iter("LINGUISTIC_TYPE")
    coded = {own.get("LINGUISTIC_TYPE_ID") for own in types if own.get("CONTROLLED_VOCABULARY_REF")}
    tiers = {tier.get("TIER_ID", ""): tier for tier in root.iter("TIER")}
    for name, tier in sorted(tiers.items(), key=lambda item: "PARENT_REF" in item[1].attrib):
        intervals = [
            Interval(*times[own.get("ANNOTATION_ID", "")], cast(int, own.sourceline), _value(own))
            for own in tier.iter(*_ANNOTATIONS)
        ]
        kind, parent = tier.get("LINGUISTIC_TYPE_REF", ""), tiers.get(tier.get("PARENT_REF", ""))
        speaker = tier.get("PARTICIPANT", "").strip()
        if parent is not None:
            speaker = speaker or parent.get("PARTICIPANT", "").strip()
            if any(" " in _value(own) for own in parent.iter(*_ANNOTATIONS)):
                kind = "notes"  # on what its parent says
        yield Tier(name, intervals, speaker, "codes" if kind in coded else kind)


def _value(annotation: Element) -> str:
    return " ".join((annotation.findtext("ANNOTATION_VALUE") or "").split())


def _times(root: Element) -> dict[str, tuple[float, float]]:
    """Each annotation's start and end. A slot with no time has that of the slot before it."""
    slots, time = {}, 0.0
    for slot in root.iter("TIME_SLOT"):
        stated = seconds(slot.get("TIME_VALUE")) / 1000
        slots[slot.get("TIME_SLOT_ID")] = time = stated if stated >= 0 else time
    annotations = {own.get("ANNOTATION_ID", ""): own for own in root.iter(*_ANNOTATIONS)}
    times = {}
    for key, timed in annotations.items():
        for _ in range(20):  # references may form a ring
            timed = annotations.get(timed.get("ANNOTATION_REF", "?"), timed)
            if timed.tag == "ALIGNABLE_ANNOTATION":
                break
        start, end = (slots.get(timed.get(f"TIME_SLOT_REF{n}"), 0.0) for n in (1, 2))
        times[key] = start, end
    return times
