"""TEI XML: one corpus, with a document's people in its header and its talk as utterances."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from acamrit_pipeline.text.tables import Text, is_word
from acamrit_tui.export.tagged.markup import attributes, xml
from acamrit_tui.export.tagged.walk import Document, Token, documents


def write(texts: Iterable[Text]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<teiCorpus xmlns="http://www.tei-c.org/ns/1.0">\n'
    yield f"<teiHeader>{_description('Tagged transcripts')}</teiHeader>\n"
    for number, document in enumerate(documents(texts), 1):
        yield from _document(document, f"d{number}")
    yield "</teiCorpus>\n"


def _description(title: str) -> str:
    return (
        f"<fileDesc><titleStmt><title>{xml(title)}</title></titleStmt>"
        "<publicationStmt><p>Unpublished.</p></publicationStmt>"
        "<sourceDesc><p>Tagged by acamrit-tui.</p></sourceDesc></fileDesc>"
    )


def _document(document: Document, key: str) -> Iterator[str]:
    yield f"<TEI>\n<teiHeader>{_description(document.name)}\n"
    yield "<profileDesc><particDesc><listPerson>\n"
    for number, (label, role, own) in enumerate(document.speakers):
        notes = (
            f"<note{attributes({'n': name})}>{xml(value)}</note>" for name, value in own.items()
        )
        yield (
            f'<person xml:id="{key}.s{number}" role="{role}">'
            f"<persName>{xml(label)}</persName>{''.join(notes)}</person>\n"
        )
    yield "</listPerson></particDesc></profileDesc></teiHeader>\n<text><body>\n"
    count = 0
    for turn in document.turns:
        yield f'<u who="#{key}.s{turn.speaker}">\n'
        for sentence in turn.sentences:
            words = (_token(token, key, n) for n, token in enumerate(sentence, count + 1))
            yield f"<s>{''.join(words)}</s>\n"
            count += len(sentence)
        yield f"{_gap(turn.tail)}</u>\n"
    yield "</body></text>\n</TEI>\n"


def _token(token: Token, key: str, number: int) -> str:
    element = "w" if is_word(token.form) else "pc"
    notes = {
        "sem": token.sem,
        "c5": token.c5,
        "idiom": token.idiom and f"{key}.{number - token.idiom + 1}",
        "negated": token.negated and "yes",
        token.link: token.head and f"{key}.{number + token.head}",
    }
    values = {
        "xml:id": f"{key}.{number}",
        "lemma": token.lemma,
        "pos": token.c7,
        "msd": "|".join(f"{name}={value}" for name, value in notes.items() if value),
        "corresp": f"#{key}.{number + token.antecedent}" if token.antecedent else "",
    }
    return f"{_gap(token.gap)}<{element}{attributes(values)}>{xml(token.form)}</{element}>"


def _gap(gap: str) -> str:
    """Transcribers' marks become notes."""
    if gap.strip():
        return f" <note>{xml(gap.strip())}</note> "
    return " " if gap else ""
