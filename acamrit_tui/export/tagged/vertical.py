"""The vertical format of the IMS Corpus Workbench: word, C7, lemma, semantic tag and C5."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from acamrit_pipeline.text.tables import Text
from acamrit_tui.export.tagged.markup import attribute_name, attributes, xml
from acamrit_tui.export.tagged.walk import documents


def write(texts: Iterable[Text]) -> Iterator[str]:
    for document in documents(texts):
        yield f"<text{attributes({'id': document.name})}>\n"
        for turn in document.turns:
            label, role, own = document.speakers[turn.speaker]
            values = {attribute_name(name): value for name, value in own.items()}
            fixed = {"who": label, "role": role, "start": turn.start, "end": turn.end}
            yield f"<u{attributes(fixed | values | fixed)}>\n"
            for sentence in turn.sentences:
                rows = (f"{t.form}\t{t.c7}\t{t.lemma}\t{t.sem or '_'}\t{t.c5}\n" for t in sentence)
                yield f"<s>\n{xml(''.join(rows))}</s>\n"
            yield "</u>\n"
        yield "</text>\n"
