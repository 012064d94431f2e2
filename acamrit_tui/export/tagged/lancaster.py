"""The layouts of Lancaster's taggers: USAS horizontal and vertical, and the BNC's `word&TAG;`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from acamrit_pipeline.text.tables import Text
from acamrit_tui.export.tagged.markup import attributes, sgml
from acamrit_tui.export.tagged.walk import Token, documents

_PUNCTUATION = "PUNC"


def _layout(texts: Iterable[Text], sentence_of: Callable[[int, list[Token]], str]) -> Iterator[str]:
    """Sentences, numbered in each document, inside SGML for documents and turns."""
    for document in documents(texts):
        yield _ascii(f"<text{attributes({'id': document.name})}>\n")
        number = 0
        for turn in document.turns:
            label, role, _ = document.speakers[turn.speaker]
            yield _ascii(f"<u{attributes({'who': label, 'role': role})}>\n")
            for sentence in turn.sentences:
                number += 1
                yield sentence_of(number, sentence)
            yield "</u>\n"
        yield "</text>\n"


def _ascii(markup: str) -> str:
    return markup.encode("ascii", "xmlcharrefreplace").decode()


def write_bnc(texts: Iterable[Text]) -> Iterator[str]:
    def sentence_of(number: int, sentence: list[Token]) -> str:
        words = "".join(f"{' ' if t.gap else ''}{sgml(t.form)}&{t.c5};" for t in sentence)
        return f"<s n={number:05}>\n{words.lstrip()}\n"

    return _layout(texts, sentence_of)


def write_horizontal(texts: Iterable[Text]) -> Iterator[str]:
    def sentence_of(number: int, sentence: list[Token]) -> str:
        tags = zip(sentence, _idiom_marks(number, sentence))
        return " ".join(f"{sgml(t.form)}_{t.sem or _PUNCTUATION}{mark}" for t, mark in tags) + "\n"

    return _layout(texts, sentence_of)


def write_vertical(texts: Iterable[Text]) -> Iterator[str]:
    def sentence_of(number: int, sentence: list[Token]) -> str:
        rows = (
            f"{number:07} {10 * n:03}  {t.c7:7} {sgml(t.form):24} {t.sem}{mark} {t.sem_others}"
            for n, (t, mark) in enumerate(zip(sentence, _idiom_marks(number, sentence)), 1)
        )
        return "".join(row.rstrip() + "\n" for row in rows)

    return _layout(texts, sentence_of)


def _idiom_marks(number: int, sentence: list[Token]) -> list[str]:
    """`[i7.2.1` is the first word of two in an idiom; 7 is shared by its words alone."""
    idioms: dict[int, list[int]] = {}
    for place, token in enumerate(sentence):
        if token.idiom:
            idioms.setdefault(place - token.idiom, []).append(place)
    marks = [""] * len(sentence)
    for count, places in enumerate(idioms.values(), 1):
        for order, place in enumerate(places, 1):
            marks[place] = f"[i{number}{count:02}.{len(places)}.{order}"
    return marks
