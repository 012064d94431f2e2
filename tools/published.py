"""Converts each corpus from the folder that is published to the files that DATA holds.

docs/develop/rebuilding.md says how far each of these has been checked.
"""

from __future__ import annotations

import json
import re
from collections.abc import Collection
from pathlib import Path
from xml.etree import ElementTree

Files = dict[str, bytes]  # by name; for a treebank, by split

# GUM's genres whose texts allow commercial use.
_SPOKEN_GENRES = {"conversation", "court", "interview", "vlog"}
_WRITTEN_GENRES = {"academic", "bio", "news", "speech", "textbook", "voyage"}
_GUM_DOCUMENT = re.compile(rb"^(?=# newdoc id = GUM_)", re.MULTILINE)
_MRDA_WORDS, _MRDA_SPEAKER = 4, 7  # columns of a .dadb file


def _found(folder: Path, pattern: str) -> Files:
    """The files that match, at any depth."""
    return {path.name: path.read_bytes() for path in sorted(folder.rglob(pattern))}


def _split(folder: Path, treebank: str, split: str) -> bytes:
    name = f"en_{treebank}-ud-{split}.conllu"
    if not (found := _found(folder, name)):
        raise SystemExit(f"{folder}: holds no {name}")
    return found[name]


def eslspok(folder: Path) -> Files:
    return {split: _split(folder, "eslspok", split) for split in ("train", "dev")}


def ewt(folder: Path) -> Files:
    return {split: _split(folder, "ewt", split) for split in ("train", "dev")}


def gum_spoken(folder: Path) -> Files:
    return {split: _gum(folder, [split], _SPOKEN_GENRES) for split in ("train", "dev")}


def gum_written(folder: Path) -> Files:
    """Only speech is measured, so all three splits of these genres are for training."""
    return {"train": _gum(folder, ["train", "dev", "test"], _WRITTEN_GENRES)}


def _gum(folder: Path, splits: list[str], genres: Collection[str]) -> bytes:
    """The documents of some genres, in the order of their names, such as GUM_vlog_radiology."""
    text = b"".join(_split(folder, "gum", split) for split in splits)
    _, *documents = _GUM_DOCUMENT.split(text)
    return b"".join(sorted(own for own in documents if own.split(b"_")[1].decode() in genres))


def cabnc(folder: Path) -> Files:
    return _found(folder, "*.cha")


def primock57(folder: Path) -> Files:
    return _found(folder, "*.TextGrid")


def rev16(folder: Path) -> Files:
    return _found(folder, "[0-9]*.txt")


def films(folder: Path) -> Files:
    """A file for each interview, in the raw format."""
    files = {}
    for content in _found(folder, "data.json").values():
        for number, interview in enumerate(json.loads(content), 1):
            turns = (
                f"<{'r' if turn['speaker'] == 'USER' else 'q'}> {' '.join(turn['text'].split())}\n"
                for turn in interview["utterances"]
            )
            files[f"{number:03}.txt"] = f"<person id=R{number:03}>\n{''.join(turns)}".encode()
    return files


def census(folder: Path) -> Files:
    return _found(folder, "dist.*.first")


def ami(folder: Path) -> Files:
    """From words/MEETING.SPEAKER.words.xml, all of a speaker's words on one line."""
    return {
        name.replace(".words.xml", ".transcript.txt"): _running_text(content).encode()
        for name, content in _found(folder, "*.words.xml").items()
    }


def _running_text(words_xml: bytes) -> str:
    text = []
    for word in ElementTree.fromstring(words_xml).iter("w"):
        space = "" if word.get("punc") else " "
        text.append(space + (word.text or ""))
    return "".join(text).strip()


def icsi(folder: Path) -> Files:
    """From MEETING.dadb, which has an utterance a line, a table with a word a line."""
    return {
        name.replace(".dadb", ".tsv"): _word_table(content.decode()).encode()
        for name, content in _found(folder, "*.dadb").items()
    }


def _word_table(dadb: str) -> str:
    """An utterance's words are START+END+WORD, split by bars. An unknown time is XXXX."""
    lines = ["speaker\tutterance\tstart\tend\tword\n"]
    for number, utterance in enumerate(dadb.splitlines(), 1):
        cells = utterance.split(",")
        for timed_word in filter(None, cells[_MRDA_WORDS].split("|")):
            *times, word = timed_word.split("+", 2)
            start, end = ("" if time == "XXXX" else time for time in times)
            lines.append(f"{cells[_MRDA_SPEAKER]}\t{number}\t{start}\t{end}\t{word}\n")
    return "".join(lines)
