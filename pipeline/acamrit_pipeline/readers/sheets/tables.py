"""Reads each sheet of a file by what it holds: a row a turn, a row a word, or a survey."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from acamrit_pipeline.readers.shared.builder import Talk, left_out
from acamrit_pipeline.readers.shared.papers import is_named_as_paper
from acamrit_pipeline.readers.shared.roles import bare_label
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.readers.sheets.columns import Table
from acamrit_pipeline.readers.sheets.headers import table_of
from acamrit_pipeline.readers.sheets.layout import layout_of, layout_of_words
from acamrit_pipeline.readers.sheets.own_output import OWN_OUTPUT, is_own_header
from acamrit_pipeline.readers.sheets.reshaping import with_a_row_a_turn
from acamrit_pipeline.readers.sheets.sheet import Row
from acamrit_pipeline.readers.sheets.survey import Survey
from acamrit_pipeline.readers.sheets.turns import Turns, Words
from acamrit_pipeline.readers.sheets.verdicts import asks
from acamrit_pipeline.text.transcript import Doubt, Note, Speaker, Transcript

Sheet = Survey | Turns


def read_sheets(sheets: Mapping[str, Sequence[Row]], file: SourceFile) -> Transcript:
    """The talk in a file's sheets, by title. A sheet that only repeats another is left out."""
    own = [title for title, rows in sheets.items() if rows and is_own_header(rows[0].cells)]
    tables = {t: table_of(rows, file.name) for t, rows in sheets.items() if rows and t not in own}
    found = {title: _sheet(table, file.columns) for title, table in tables.items() if table.lines}
    if not found:
        return left_out(file.name, "table", OWN_OUTPUT if own else "it has no rows")
    chosen, passed_over = _choose({title: own for title, own in found.items() if own.talk})
    if not chosen:
        return _no_talk(file.name, list(found.values()))
    main = next(iter(chosen.values()))
    talk = Talk(file.name, main.format)
    for title in filter(chosen.__contains__, found):
        chosen[title].add_to(talk, title if len(chosen) > 1 else "", chosen[title] is main)
        talk.doubts += chosen[title].table.doubts
    talk.notes += [Note("left out", message) for message, _ in passed_over]
    talk.doubts += [doubt for _, doubt in passed_over if doubt]
    transcript = talk.finish()
    for sheet in chosen.values():
        if isinstance(sheet, Turns):
            _name_interviewees(transcript.speakers, sheet.interviewees)
    for sheet in found.values():
        if isinstance(sheet, Survey) and not sheet.talk:
            _describe(transcript.speakers, sheet)
    return transcript


def _sheet(table: Table, uses: Mapping[str, str]) -> Sheet:
    table.tell(uses)
    if words := layout_of_words(table):
        return Words(table, words)
    table = with_a_row_a_turn(table)
    layout = layout_of(table)
    return Turns(table, layout) if layout else Survey(table)


def _no_talk(name: str, sheets: Sequence[Sheet]) -> Transcript:
    transcript = left_out(name, "table", "a table with no column of open answers or of talk")
    if not is_named_as_paper(name):
        transcript.doubts = [doubt for sheet in sheets for doubt in sheet.table.doubts]
    return transcript


def _choose(
    sheets: Mapping[str, Sheet],
) -> tuple[dict[str, Sheet], list[tuple[str, Doubt | None]]]:
    """The sheets to read, with the fullest first; and why each of the others is not read."""
    if len(sheets) < 2:
        return dict(sheets), []
    said = {
        t: {c for own in sheet.talk for c in own.cells if " " in c} for t, sheet in sheets.items()
    }
    is_paper = {title: _is_paper(title) for title in sheets}
    first, *rest = sorted(sheets, key=lambda t: (is_paper[t], -sum(map(len, said[t]))))
    chosen, heard = {first: sheets[first]}, set(said[first])
    passed_over: list[tuple[str, Doubt | None]] = []
    for title in rest:
        sheet, named = sheets[title], f"the sheet “{title}”"
        if sum(map(len, said[title] & heard)) * 2 > sum(map(len, said[title])):
            passed_over.append((f"{named}, which repeats what another has", None))
        elif is_paper[title] and not sheet.table.told("talk"):
            passed_over.append((f"{named}, which by its name is about the study", None))
        elif _is_alike(sheet, sheets[first]):
            chosen[title] = sheet
            heard |= said[title]
        else:
            message = f"{named} is unlike “{first}”; to read it, save it as its own file"
            sample = tuple(cell[:200] for cell in sheet.talk[0].cells if cell)[:4]
            passed_over.append((message, Doubt("left out", named, "", message, sample)))
    return chosen, passed_over


def _is_paper(title: str) -> bool:
    words = {key_of(title), *map(key_of, title.split()[-1:])}
    return not words.isdisjoint(keys("surveys", "papers"))


def _is_alike(sheet: Sheet, main: Sheet) -> bool:
    """Whether a sheet holds more of the same study: more turns, or more answers to questions."""
    if sheet.format != main.format or isinstance(sheet, Turns):
        return sheet.format == main.format
    headings = {column.heading for column in main.talk}
    if any(c.told or c.heading in headings or asks(c.wording) for c in sheet.talk):
        return True
    ids = main.ids if isinstance(main, Survey) else None
    return bool(ids and sheet.ids and ids.heading == sheet.ids.heading and not sheet.table.doubts)


def _name_interviewees(speakers: Sequence[Speaker], ids: Mapping[str, str]) -> None:
    """An interview's id is that of its respondent, if it has only one."""
    respondents = defaultdict(list)
    for speaker in speakers:
        if speaker.role == "respondent" and speaker.part in ids and not speaker.same_as:
            respondents[speaker.part].append(speaker)
    for part, (speaker, *others) in respondents.items():
        if not others:
            speaker.declared_id = speaker.declared_id or ids[part]


def _describe(speakers: Sequence[Speaker], people: Survey) -> None:
    """A sheet with ids and no talk gives attributes to those people, or to those interviews."""
    ids = people.ids or people.table.named("name")
    rows = dict(zip(map(key_of, ids.cells), people.attributes())) if ids else {}
    rows.pop("", None)
    for speaker in speakers if rows else ():
        names = (speaker.declared_id, bare_label(speaker.label, speaker.part), speaker.part)
        row = next((rows[key] for key in map(key_of, names) if key in rows), {})
        speaker.attributes = row | speaker.attributes
