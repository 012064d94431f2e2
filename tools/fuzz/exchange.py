"""Fuzzes the import of REFI-QDA files: any file must be read and laid out, or be refused.

python -m tools.fuzz.exchange CORPUS_FOLDER -max_total_time=120
"""

from __future__ import annotations

import io
from contextlib import suppress
from zipfile import ZipFile

from acamrit_pipeline.errors import InputError
from tools.fuzz import fuzz

_PROJECT = """<Project xmlns="urn:QDA-XML:project:1.0" name="p" origin="other">
<CodeBook><Codes><Code guid="c" name="Cost::a/b"><Code guid="d" name="not x"/></Code></Codes>
</CodeBook><Variables><Variable guid="v" name="Speaker role"/></Variables><Cases>
<Case name="Ann"><VariableValue><VariableRef targetGUID="v"/><TextValue>respondent</TextValue>
</VariableValue><SourceRef targetGUID="s"/><SelectionRef targetGUID="x"/></Case>
<Case name="Bo"><SelectionRef targetGUID="y"/></Case></Cases><Sources>
<TextSource guid="s" name="../a.docx" plainTextPath="internal://s.txt">
<PlainTextContent>Ann: Too dear 😀.&#13;\n\tYes.</PlainTextContent>
<PlainTextSelection guid="x" startPosition="5" endPosition="13"><Description>why</Description>
<Coding><CodeRef targetGUID="c"/><NoteRef targetGUID="n"/></Coding></PlainTextSelection>
<PlainTextSelection guid="y" startPosition="14" endPosition="22"/></TextSource>
<AudioSource name="b"><Transcript><PlainTextContent>Q: Why?\nA: Late.</PlainTextContent>
<SyncPoint guid="p" position="0"/><SyncPoint guid="q" position="9"/>
<TranscriptSelection fromSyncPoint="p" toSyncPoint="q"/></Transcript></AudioSource></Sources>
<Notes><Note guid="n"><PlainTextContent>note</PlainTextContent></Note></Notes>
<Sets><Set name="sex: f"><MemberSource targetGUID="s"/></Set></Sets></Project>""".encode()


def _zipped() -> bytes:
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        archive.writestr("project.qde", _PROJECT)
        archive.writestr("sources/s.txt", "\ufeffIt is too dear.\r\nAnd it is late.")
    return packed.getvalue()


SEEDS = [_PROJECT, _zipped(), b'<CodeBook><Codes><Code guid="c" name="A"/></Codes></CodeBook>']


def check(data: bytes) -> None:
    from acamrit_pipeline import readers
    from acamrit_tui.export.exchange import alignment, names, reading, speakers
    from acamrit_tui.semstat.categories import editing, mapfile

    try:
        project = reading.read_exchanged(io.BytesIO(data), "fuzzed.qdpx")
    except InputError:
        return
    paths = names.category_paths(project.codes, []).values()
    written = editing.with_rules("", {path: {} for path in paths})
    assert set(mapfile.parse_map(written).names) >= set(paths)
    cast = speakers.Cast(project, {case: case.name for case in project.cases})
    for source in project.sources:
        name = next(names.file_names(source.name))
        assert "/" not in name and not name.startswith(".")
        with suppress(InputError):
            turns = readers.read(cast.file_of(source, name), name).turns
            said = "\n".join(turn.text for turn in turns)
            aligned = alignment.Alignment(source.text, said)
            for span in filter(None, (aligned.span(s.start, s.stop) for s in source.selections)):
                assert 0 <= span[0] < span[1] <= len(said)


if __name__ == "__main__":
    parts = ["archive", "reading", "positions", "names", "speakers", "alignment"]
    modules = [f"acamrit_tui.export.exchange.{name}" for name in parts]
    fuzz([*modules, "acamrit_pipeline.readers.formats.imported"], lambda: SEEDS, check)
