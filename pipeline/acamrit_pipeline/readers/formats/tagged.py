"""Reads text that is already tagged: CoNLL-U, vertical layouts, `word_TAG` and `word&TAG;`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from html import unescape
from typing import NamedTuple

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.shared.builder import Talk
from acamrit_pipeline.readers.shared.filenames import suffix_of
from acamrit_pipeline.readers.shared.labels import is_declared_id, judge
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.text.transcript import Speaker, Transcript

FIELDS = ("pos", "lemma", "sem")
_POS = r"""(?:[A-Z][A-Z0-9$]{1,6}+(?:-[A-Z0-9]{3})?[@%]?|-[LR]RB-|[-.,:;?!()"'`$#X]{1,3}?)"""
_SEM = r"(?:(?:[A-Z]\d[\d.]*+[-+]*+[mfnci%@]*+/?){1,4}+)"
_IS_POS, _IS_SEM = re.compile(_POS), re.compile(rf"(?:{_SEM}(?:\[i[\d.]++)?[ ,]?)++|PUNC")
_TAGGED = re.compile(rf"(.+?)[_&/](?:({_SEM}|PUNC)|({_POS})(?:_({_SEM}|PUNC))?)(?:\[i[\d.]+)?;?")
_BNC_SGML = re.compile(r"<[wc] ([^<>\s]{1,7})>([^<\s]*)")
_CONLLU_ROW = re.compile(r"^1\t(?:[^\t\n]*+\t){8}[^\t\n]*+$", re.MULTILINE)
_SEM_IN_MISC = re.compile(r"(?:^|\|)(?:sem|semtag|usas|pymusas)=([^|, ]+)", re.IGNORECASE)
_LANCASTER_ROW = re.compile(r"[0-9][0-9]{6} [0-9]{3} ")  # a search skips quickly to a plain set
_ATTRIBUTE = re.compile(r"""\s(\w{1,20})=(?:"([^"]*)"|'([^']*)'|([^\s>]*))""")
_MARKED_UP = re.compile(r"(?:<text\b[^<>]*+>\s*+(?:</text>\s*+)?)*+<u who=[^<>]*+>[ \t]*+\n")
_PHRASE = re.compile(r"[a-z,] [a-z']+ [a-z]")  # which no token has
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
        self._stated: dict[tuple[str, str], int] = {}

    def speaker(self, label: str, role: str, document: str) -> int:
        """The speaker with a label. If their role is stated, they are of one document."""
        if not role or not label:
            return self.labelled(label)
        if (label, document) not in self._stated:
            self._stated[label, document] = self.declare(stated_speaker(label, role, document))
        return self._stated[label, document]

    def add(self, speaker: int, sentences: Iterable[Sequence[Token]], line: int) -> None:
        """Add some sentences to a speaker's turn."""
        self.cue(speaker, keep_tags(sentences, self._given), line)

    def finish(self, joint: str = "\n") -> Transcript:
        return with_tags(super().finish(joint), self._given)


def stated_speaker(label: str, role: str, document: str) -> Speaker:
    """A speaker whose role the file gives. `document` is theirs, if the file has several."""
    part = document.removesuffix(suffix_of(document))
    label = label.removeprefix(f"{part}: ")  # as a person's id may have it
    speaker = Speaker(
        f"{label} ({part})" if part not in ("", label) else label, name=judge(label).name, part=part
    )
    speaker.declared_id = label if is_declared_id(label) else ""
    if (kind := judge(role).kind) in ("interviewer", "respondent"):
        speaker.role = "interviewer" if kind == "interviewer" else "respondent"
        speaker.reason = f"the file says {role}"
    return speaker


class _Markup:
    """What the `<text>` and `<u>` tags so far say of who speaks."""

    def __init__(self, text: str) -> None:
        self._has_several = text.count("<text ") > 1
        self.label = self.role = self.document = ""

    def take(self, tag: str) -> None:
        values = {name: unescape(a or b or c) for name, a, b, c in _ATTRIBUTE.findall(tag)}
        if tag[1:3].lower() in ("q>", "r>"):
            self.label, self.role = "Interviewer" if tag[1] in "qQ" else "Respondent", ""
        elif who := values.get("who") or values.get("speaker"):
            self.label, self.role = who.lstrip("#").strip(), values.get("role", "")
        elif tag.startswith("<text ") and self._has_several:
            self.document = values.get("id", "")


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
    label = role = document = ""
    sentence, has_several = list[Token](), text.count("# newdoc") > 1
    for number, line in enumerate([*text.split("\n"), ""], 1):
        if line.startswith("#"):
            key, _, value = map(str.strip, line[1:].partition("="))
            if "newdoc" in key:
                label, role, document = "", "", value if has_several else ""
            label = value if key in ("speaker", "speaker_id") else label
            role = value if key == "role" else role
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
            talk.add(talk.speaker(label, role, document), [sentence], number - len(sentence))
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
    if sum(bool(_PHRASE.search("\t".join(row))) for row in rows) * 3 > len(rows):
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
    markup, sentence = _Markup(text), list[Token]()
    is_marked, is_first = "<s>" in text or "<s " in text, True
    last_unit = ""
    for number, line in enumerate(map(str.strip, [*text.split("\n"), ""]), 1):
        token, voice = None, (markup.label, markup.role, markup.document)
        unit = line[:7] if _LANCASTER_ROW.match(line) and markup.role else last_unit
        if _is_structure(line):
            markup.take(line)
            if voice[0] == markup.label and not re.match(r"</?(?:[supqr]|text)\b", line):
                continue
        elif line:
            cells = _cells(line)
            is_header, is_first = is_first and "word" in _by_heading(cells), False
            row = {field: cells[i] for field, i in columns.items() if i < len(cells)}
            markup.label = row.pop("speaker", markup.label)
            if not is_header and row.get("word", "-----") != "-----":
                token = Token(**row)._replace(
                    sem=_first(row.get("sem")), pos=_first(row.get("pos"))
                )
        has_ended = not is_marked and not unit and sentence and sentence[-1].word in (".", "?", "!")
        if sentence and (
            token is None or voice[0] != markup.label or has_ended or unit != last_unit
        ):
            talk.add(talk.speaker(*voice), [sentence], number - len(sentence))
            sentence = []
        last_unit = unit
        sentence += [token] if token else []
    return talk.finish()


def is_marked_up(file: SourceFile) -> bool:
    """Whether this is `word_TAG` or `word&TAG;` with `<u who>` on lines of their own."""
    start = _MARKED_UP.match(file.head)
    lines = file.head[start.end() :].split("\n") if start else []
    first = next((line for line in map(str.strip, lines) if line and not _is_structure(line)), "")
    return "\t" not in first and _has_tags(first, least=1)


def read_marked_up(file: SourceFile) -> Transcript:
    talk, markup = TaggedTalk(file.name, "tagged text"), _Markup(file.text)
    for number, line in enumerate(map(str.strip, file.text.split("\n")), 1):
        if _is_structure(line):
            markup.take(line)
        elif line:
            speaker = talk.speaker(markup.label, markup.role, markup.document)
            talk.add(speaker, [list(map(_token, _spaced(line).split()))], number)
    return talk.finish()


def _has_tags(text: str, least: int) -> bool:
    chunks = _spaced(text).split()
    return sum(any(_token(chunk)[1:]) for chunk in chunks) >= max(least, 0.6 * len(chunks))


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
    if not _has_tags(sample, least=2):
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
