"""Reads spoken texts in TEI and BNC XML: `<u who>` turns, with people in the header."""

from __future__ import annotations

import re
from collections.abc import Iterator
from math import nan
from typing import cast

from acamrit_pipeline.readers.formats.tagged import (
    FIELDS,
    Token,
    keep_tags,
    stated_speaker,
    with_tags,
)
from acamrit_pipeline.readers.shared.builder import UNKNOWN, Talk, left_out
from acamrit_pipeline.readers.shared.containers import Element, local, parse_xml
from acamrit_pipeline.readers.shared.labels import is_declared_id, judge
from acamrit_pipeline.readers.shared.marks import mark
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.readers.shared.times import seconds
from acamrit_pipeline.text.transcript import Speaker, Transcript

_FORMAT = "TEI XML"
_ID = "{http://www.w3.org/XML/1998/namespace}id"
_EVENTS = frozenset({"pause", "vocal", "kinesic", "incident", "event", "gap", "note", "stage"})
_SILENT = frozenset({"speaker", "shift", "anchor", "teiHeader", "head", "spanGrp", "del"})
_AS_WRITTEN = frozenset({"sic", "orig", "abbr"})  # a `choice` has a better reading than these
_APART = frozenset({"seg", "s", "p", "l", "w", "lb", "u", "forename", "surname"})
_TRAITS = {"sex": "sex", "gender": "sex", "age": "age", "agegroup": "age group", "soc": "class"}
_TRAITS |= {"socecstatus": "class", "educ": "education", "residence": "residence"}
_TRAITS |= {name: name for name in ("occupation", "education", "dialect", "nationality")}
_NOT_KNOWN = frozenset({"", "u", "uu", "x", "unknown", "none", "0"})
_SEXES = {"m": "male", "f": "female", "1": "male", "2": "female"}
_ROLE_CODE = re.compile(r"(?:speaker|spk?|interviewe[er]|respondent|par|inv|int)[-_]?\d*|.", re.I)
_OWN_ID = re.compile(r"d\d+\.s\d+")
_SEM_IN_MSD = re.compile(r"(?:^|\|)sem=([^|]+)")
_BNC_UNKNOWN = re.compile(r"\w{3}PSU(?:NK|GP)|UNK[A-Z]*")


def read_xml(file: SourceFile) -> Transcript:
    name = file.name
    root = parse_xml(file.data, name)
    turns = [u for u in root.iter("{*}u", "{*}sp") if not _is_within(u, "u", "sp", "teiHeader")]
    if local(root) in ("TEI", "TEI.2", "teiCorpus", "bncDoc"):
        bodies = root.iter("{*}body", "wtext")
        turns = turns or [body for body in bodies if not _is_within(body, "body")]
    elif not any(map(_who, turns)) and not (turns := _spoken(root)):
        return left_out(name, "XML", "XML with no element that has a `who` or a `speaker`")
    talk = Talk(name, _FORMAT)
    people = {_id(person): person for person in root.iter("{*}person", "{*}personGrp", "speaker")}
    is_tagged = any(_word(w)[1:] != ("", "", "") for w in root.iter("{*}w"))
    given: dict[str, list[str]] = {field: [] for field in FIELDS}
    timeline, speakers = _timeline(root), dict[str, int]()
    documents = len(root.findall("{*}TEI"))
    nobody = UNKNOWN if any(map(_who, turns)) else ""
    for turn in turns:
        who = _who(turn)
        if " " in who and all(one in people for one in who.split()):
            who = who.split()[0]  # several say it at once, and it counts once
        if who not in speakers:
            person = _own_person(who, people, documents) or _person(who, people) if who else None
            speakers[who] = talk.declare(person) if person else talk.labelled(nobody)
        said = keep_tags(_sentences(turn), given) if is_tagged else _plain(turn)
        start, end = (timeline.get(_inherited(turn, key), nan) for key in ("start", "end"))
        talk.say(speakers[who], said, cast(int, turn.sourceline), start, end)
    if local(root) == "bncDoc":  # these are conversations, so nobody is guessed to interview
        for speaker in talk.speakers:
            speaker.reason = speaker.reason or "the header does not make them an interviewer"
    return with_tags(talk.finish(), given) if is_tagged else talk.finish()


def _spoken(parent: Element) -> list[Element]:
    """In any other XML, the outermost elements that say who speaks."""
    children = (child for child in parent if local(child))
    return [
        own
        for child in children
        for own in ([child] if child.get("who") or child.get("speaker") else _spoken(child))
    ]


def _is_within(element: Element, *names: str) -> bool:
    return any(local(ancestor) in names for ancestor in element.iterancestors())


def _id(element: Element) -> str:
    return element.get(_ID) or element.get("id") or ""


def _inherited(turn: Element, key: str) -> str:
    """A pointer on a turn, or on the `annotationBlock` round it."""
    parent = turn.getparent()
    value = turn.get(key) or (parent.get(key) if parent is not None else None)
    return (value or "").strip().replace("#", "")


def _who(turn: Element) -> str:
    named = _inherited(turn, "who") or turn.get("speaker")
    return named or (turn.findtext("{*}speaker") or "").strip(" \n:.")


def _timeline(root: Element) -> dict[str, float]:
    """Seconds from the start for each point in time."""
    points: dict[str, float] = {}
    for when in root.iter("{*}when"):
        if when.get("absolute"):
            points[_id(when)] = seconds(when.get("absolute"))
        else:
            unit = 0.001 if _inherited(when, "unit") == "ms" else 1.0
            since = points.get(_inherited(when, "since"), 0.0)
            points[_id(when)] = since + seconds(when.get("interval", "0")) * unit
    return {point: time for point, time in points.items() if point}


def _own_person(who: str, people: dict[str, Element], documents: int) -> Speaker | None:
    """A speaker as `tagged --format tei` writes them, with a label, a role and notes."""
    person = people.get(who)
    if person is None or not _OWN_ID.fullmatch(who):
        return None
    text = next(person.iterancestors("{*}TEI"), person)
    title = text.findtext(".//{*}title", "") if documents > 1 else ""
    speaker = stated_speaker(person.findtext("{*}persName") or who, person.get("role", ""), title)
    notes = person.iterfind("{*}note[@n]")
    speaker.attributes = {note.get("n", ""): note.text for note in notes if note.text}
    return speaker


def _person(who: str, people: dict[str, Element]) -> Speaker:
    """A speaker, with what the header says of them."""
    speaker, person = Speaker(who), people.get(who)
    facts = {} if person is None else _facts(person)
    role = facts.get("role", "")
    if judge(role).kind == "interviewer":
        speaker.role, speaker.reason = "interviewer", f"the header says {role}"
    if is_declared_id(who) or (person is not None and not _ROLE_CODE.fullmatch(who)):
        speaker.declared_id = who
    speaker.name = judge(facts.get("persname", "")).name
    if not _BNC_UNKNOWN.fullmatch(speaker.label):
        known = {key: value for key, value in facts.items() if value.lower() not in _NOT_KNOWN}
        speaker.attributes = {_TRAITS[key]: value for key, value in known.items() if key in _TRAITS}
    if sex := speaker.attributes.get("sex"):
        speaker.attributes["sex"] = _SEXES.get(sex.lower(), sex)
    return speaker


def _facts(person: Element) -> dict[str, str]:
    """A person's attributes and the text of their elements, by name in lower case."""
    facts = {str(key).lower(): str(value) for key, value in person.items()}
    for child in person:
        stated = child.get("value") or child.get("code") or ""
        facts.setdefault(local(child).lower(), _plain(child) or stated)
    return facts


def _plain(element: Element) -> str:
    """An element's words and marks, with the layout's white space taken out."""
    if not local(element):
        return ""
    text = " ".join("".join(_pieces(element)).split())
    return re.sub(r" ?\0", "", text)


def _pieces(element: Element) -> Iterator[str]:
    yield "" if local(element) in ("choice", "subst") else element.text or ""
    for child in element:
        kind = local(child)
        if not kind:  # an entity such as &eacute;, which TOSGML knows
            yield child.text or ""
        elif kind in _EVENTS or (kind in ("unclear", "anon") and not _plain_text(child)):
            yield f" {mark(_description(child))} "
        elif kind not in _SILENT and not _is_passed_over(child, element):
            yield " " if kind in _APART else "\0" if kind == "pc" else ""  # \0 closes a gap
            yield from _pieces(child)
            yield "- " if kind == "trunc" and not _plain_text(child).endswith("-") else ""
            yield " " if kind in _APART and kind != "w" else ""
        elif kind == "del" and child.get("type") and (said := _plain_text(child)):
            yield f" {mark(said)} "  # in speech, a false start or a repetition
        yield "" if local(element) in ("choice", "subst") else child.tail or ""


def _is_passed_over(reading: Element, parent: Element) -> bool:
    """Of the readings in a `choice` or an `app`, one is taken: the first that is no slip."""
    if local(parent) not in ("choice", "app"):
        return False
    return reading is not min(parent, key=lambda own: local(own) in _AS_WRITTEN)


def _plain_text(element: Element) -> str:
    return "".join(map(str, element.itertext())).strip()


def _description(event: Element) -> str:
    stated = event.get("desc") or event.get("reason") or _plain_text(event)
    return stated or local(event)


def _sentences(turn: Element) -> list[list[Token]]:
    sentences: list[list[Token]] = [[]]
    for element in turn.iter("{*}s", "{*}w", "{*}c", "{*}pc"):
        if local(element) == "s":
            sentences.append([])
        elif (word := _word(element)).word and not _is_within(
            element, "w", "note", "del", "teiHeader"
        ):
            sentences[-1].append(word)
    return sentences


def _word(element: Element) -> Token:
    get = element.get
    pos, lemma = get("c7") or get("c5") or get("pos"), get("hw") or get("lemma")
    in_msd = _SEM_IN_MSD.search(get("msd", ""))
    sem = get("usas") or get("sem") or (in_msd[1] if in_msd else "")
    return Token(_plain_text(element), pos or "", lemma or "", sem)
