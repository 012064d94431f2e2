"""Reads text that is already tagged: CoNLL-U, vertical layouts, `word_TAG` and `word&TAG;`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.shared.builder import Talk
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.text.transcript import Transcript

FIELDS = ("pos", "lemma", "sem")
_POS = r"""(?:[A-Z][A-Z0-9$]{1,6}+(?:-[A-Z0-9]{3})?[@%]?|-[LR]RB-|[-.,:;?!()"'`$#X]{1,3}?)"""
_SEM = r"(?:(?:[A-Z]\d[\d.]*+[-+]*+[mfnci%@]*+/?){1,4}+)"
_IS_POS, _IS_SEM = re.compile(_POS), re.compile(rf"(?:{_SEM}(?:\[i[\d.]++)?[ ,]?)++|PUNC")
_TAGGED = re.compile(rf"(.+?)[_&/](?:({_SEM}|PUNC)|({_POS})(?:_({_SEM}|PUNC))?)(?:\[i[\d.]+)?;?")
_BNC_SGML = re.compile(r"<[wc] ([^<>\s]{1,7})>([^<\s]*)")
_CONLLU_ROW = re.compile(r"^1\t(?:[^\t\n]*+\t){8}[^\t\n]*+$", re.MULTILINE)
_SEM_IN_MISC = re.compile(r"(?:^|\|)(?:sem|semtag|usas|pymusas)=([^|, ]+)", re.IGNORECASE)
_LANCASTER_ROW = re.compile(r"\d{7} \d{3} ")
_WHO = re.compile(r"""\s(?:who|speaker)=["']?#?([^"'>]+)""")
_SAMPLE = 3000  # characters


class Token(NamedTuple):
    """A word of a tagged file, with whatever tags the file gives it."""

    word: str
    pos: str = ""
    lemma: str = ""
    sem: str = ""


class TaggedTalk(Talk):
    """Talk that arrives a token at a time."""

    def __init__(self, name: str, format: str) -> None:
        super().__init__(name, format)
        self._given: dict[str, list[str]] = {field: [] for field in FIELDS}

    def add(self, speaker: int, sentences: Iterable[Sequence[Token]], line: int) -> None:
        """Add some sentences to a speaker's turn."""
        self.cue(speaker, keep_tags(sentences, self._given), line)

    def finish(self, joint: str = "\n") -> Transcript:
        return with_tags(super().finish(joint), self._given)


def keep_tags(sentences: Iterable[Sequence[Token]], given: dict[str, list[str]]) -> str:
    """Some sentences as a tokenised turn's text. Their tags are added to `given`."""
    lines = []
    for sentence in filter(None, sentences):
        words, *tags = zip(*sentence)
        lines.append(" ".join("\u00a0".join(word.split()) or "_" for word in words))
        for field, values in zip(FIELDS, tags):
            given[field] += values
    return "\n".join(lines)


def with_tags(transcript: Transcript, given: dict[str, list[str]]) -> Transcript:
    transcript.tokenised = True
    transcript.given = {field: values for field, values in given.items() if any(values)}
    return transcript


def is_conllu(file: SourceFile) -> bool:
    if "\t" not in file.head:
        return False
    text = file.text
    row = _CONLLU_ROW.search(text[: 10 * _SAMPLE])
    above = text[: row.start()].split("\n") if row else ["?"]
    return all(not line.strip() or line.startswith(("#", "1-")) for line in above)


def read_conllu(file: SourceFile) -> Transcript:
    text, name = file.text, file.name
    talk = TaggedTalk(name, "CoNLL-U")
    label, sentence = "", list[Token]()
    for number, line in enumerate([*text.split("\n"), ""], 1):
        if line.startswith("#"):
            key, _, value = map(str.strip, line[1:].partition("="))
            label = value if key in ("speaker", "speaker_id") else "" if "newdoc" in key else label
        elif line.strip():
            cells = line.split("\t")
            if len(cells) < 10 or not cells[0].strip()[:1].isdigit():
                raise InputError(
                    name, "a CoNLL-U row must have 10 columns, with a number first", number
                )
            if cells[0].strip().isdigit():  # not a range or an empty node
                lemma, universal, pos = ("" if cell == "_" else cell for cell in cells[2:5])
                sem = _SEM_IN_MISC.search(cells[9])
                sentence.append(Token(cells[1], pos or universal, lemma, sem[1] if sem else ""))
        elif sentence:
            talk.add(talk.labelled(label), [sentence], number - len(sentence))
            sentence = []
    return talk.finish()


def _cells(line: str) -> list[str]:
    if _LANCASTER_ROW.match(line):  # CLAWS and USAS number each row, and align it with spaces
        return line.split(None, 4)[2:]
    return [cell.strip() for cell in line.split("\t")]


def _is_structure(line: str) -> bool:
    return line.startswith("<") and line.endswith(">") and "\t" not in line


def is_vertical(file: SourceFile) -> bool:
    return bool(_vertical_columns(file.text))


def _vertical_columns(text: str) -> dict[str, int]:
    """The columns of the word and its tags, if this is a token a line. Else nothing."""
    sample = text[:_SAMPLE]
    if "\t" not in sample and not _LANCASTER_ROW.search(sample):
        return {}
    lines = map(str.strip, sample.split("\n")[: -1 if len(text) > _SAMPLE else None])
    rows = [_cells(line) for line in lines if line and not _is_structure(line)]
    rows = [row for row in rows if len(row) > 1] if rows and len(rows[-1]) > 1 else []
    if len(rows) < 2:
        return {}
    columns = _by_heading(rows[0]) or _by_content(rows, bool(_LANCASTER_ROW.search(sample)))
    return columns if "word" in columns and columns.keys() & {"pos", "sem"} else {}


def _by_heading(header: Sequence[str]) -> dict[str, int]:
    return {
        field: column
        for column, heading in reversed(list(enumerate(header)))
        for field in ("word", "speaker", *FIELDS)
        if key_of(heading) in keys("columns", field)
    }


def _by_content(rows: Sequence[Sequence[str]], is_lancaster: bool) -> dict[str, int]:
    """Tags are known by their shape. Of the other columns, the first is the word."""
    columns: dict[str, int] = {}
    for index in range(min(5, max(map(len, rows)))):
        cells = [row[index] for row in rows if index < len(row) and row[index]]
        may_be_tag = index > 0 or is_lancaster
        if may_be_tag and _mostly(_IS_SEM, cells):
            columns.setdefault("sem", index)
        elif may_be_tag and _mostly(_IS_POS, [cell.split()[0] for cell in cells]):
            columns.setdefault("pos", index)
        elif sum(" " in cell for cell in cells) * 5 > len(cells):
            return {}
        elif not all(map(str.isdigit, cells)):
            columns.setdefault("lemma" if "word" in columns else "word", index)
    return columns


def _mostly(pattern: re.Pattern[str], cells: Sequence[str]) -> bool:
    return sum(len(c) < 200 and bool(pattern.fullmatch(c)) for c in cells) >= 0.8 * len(cells) > 0


def read_vertical(file: SourceFile) -> Transcript:
    text, columns = file.text, _vertical_columns(file.text)
    talk = TaggedTalk(file.name, "vertical tagged text")
    label, sentence = "", list[Token]()
    is_marked, is_first = "<s>" in text or "<s " in text, True
    for number, line in enumerate(map(str.strip, [*text.split("\n"), ""]), 1):
        token, who = None, label
        if _is_structure(line):
            if line[1:3].lower() in ("q>", "r>"):
                who = "Interviewer" if line[1] in "qQ" else "Respondent"
            elif found := _WHO.search(line):
                who = found[1].strip()
            elif not re.match(r"</?(?:s|u|p|text)\b", line):
                continue
        elif line:
            cells = _cells(line)
            is_header, is_first = is_first and "word" in _by_heading(cells), False
            row = {field: cells[i] for field, i in columns.items() if i < len(cells)}
            who = row.pop("speaker", label)
            if not is_header and row.get("word", "-----") != "-----":
                token = Token(**row)._replace(
                    sem=_first(row.get("sem")), pos=_first(row.get("pos"))
                )
        has_ended = not is_marked and sentence and sentence[-1].word in (".", "?", "!")
        if sentence and (token is None or who != label or has_ended):
            talk.add(talk.labelled(label), [sentence], number - len(sentence))
            sentence = []
        label = who
        sentence += [token] if token else []
    return talk.finish()


def _first(tags: str | None) -> str:
    """The first of a tagger's candidates, less its idiom number."""
    first = (tags or "").partition(" ")[0].partition("[i")[0]
    return "" if first in ("PUNC", "_") else first


def keep_inline_tags(transcript: Transcript) -> Transcript:
    """A transcript that was read as text, made tokenised if its words have tags attached."""
    turns = transcript.turns
    sample = " ".join([turn.text[:200] for turn in turns[:3]])
    if "_" not in sample and "&" not in sample and "<w " not in sample and sample.count("/") < 3:
        return transcript
    chunks = _spaced(sample).split()
    if sum(bool(_token(chunk)[1:] != ("", "", "")) for chunk in chunks) < max(2, 0.6 * len(chunks)):
        return transcript
    given: dict[str, list[str]] = {field: [] for field in FIELDS}
    texts = [keep_tags(_sentences(turn.text), given) for turn in turns]
    transcript.turns = [turn._replace(text=text) for turn, text in zip(turns, texts) if text]
    transcript.format = "tagged text"
    return with_tags(transcript, given)


def _spaced(text: str) -> str:
    """Text with a space after each of the BNC's tagged words, and no sentence tags."""
    text = _BNC_SGML.sub(r"\2_\1 ", text)
    return re.sub(r"</?s(?: [^<>]{0,80})?>|(&[A-Z]{2}[A-Z0-9](?:-[A-Z0-9]{3})?;)", r"\1 ", text)


def _sentences(text: str) -> list[list[Token]]:
    """Sentences end at a stop, or at each line's end if there are no stops."""
    text = re.sub(r"(?<!\S)\[[^\[\]_]{0,200}\]|\^ ", "", _spaced(text))
    lines = [[_token(chunk) for chunk in line.split()] for line in text.split("\n")]
    sentences: list[list[Token]] = [[]]
    for token in (token for line in lines for token in line):
        sentences[-1].append(token)
        if token.word in (".", "?", "!"):
            sentences.append([])
    return sentences if len(sentences) > 1 else lines


def _token(chunk: str) -> Token:
    found = _TAGGED.fullmatch(chunk) if len(chunk) < 200 else None
    if not found:
        return Token(chunk)
    return Token(found[1], found[3] or "", "", _first(found[2] or found[4]))
