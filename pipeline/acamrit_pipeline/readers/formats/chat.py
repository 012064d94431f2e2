"""Reads TalkBank's CHAT format, in which CABNC is distributed."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import compress, count, repeat
from math import nan
from operator import itemgetter, le
from typing import Any

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.shared.builder import drop_silent, left_out
from acamrit_pipeline.readers.shared.labels import is_declared_id, judge
from acamrit_pipeline.readers.shared.marks import mark
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.text.transcript import Speaker, Timing, Transcript, Turn

# One match a line. An utterance of plain words, as most are, is taken apart here and needs no more;
# so is an empty one. The last group is any other utterance.
_LINE = re.compile(
    r"(?:\*(\w++):\t(?:([A-Za-z'][A-Za-z' ]*+[.?!])|0 \.) *+(?:\x15(\d{1,9}+)_(\d{1,9}+)\x15)?"
    r"|(\*.*+)|.*+)\n",
    re.ASCII,
)
_INDENT = re.compile(r"\n[\t ]")
_CONTINUED = re.compile(r"(?m)^.*+(?:\n[\t ].*+)++")
_UTTERANCE = re.compile(r"\*([^\s:]{1,40}) ?:(.*)")
_HEADER = re.compile(r"\n@(Participants|ID):(.*)")
_BULLET = re.compile(r"[\x15•][^\x15•]{0,200}?(\d{1,9})_(\d{1,9})[\x15•]| (\d{1,9})_(\d{1,9})$")
_ITEM = re.compile(r"\[[^\[\]]{0,500}\]|[^\s\[]+")
_PAUSE = re.compile(r"\([\d:.]+\)")
# A word, or some in angle brackets, and what the transcriber takes them for.
_REPLACED = re.compile(
    r"(?:<[^<>]{1,200}>|(?<![^\s<])[^\s<\[\]]{1,80}+)\s?\[::?\s([^\[\]]{1,200})\]"
)
_IN_WORD = re.compile(
    r"↫[^↫]*↫|@[\w:$*+]*|^&[-+~]?|[<>():^ˈˌ↑↓⌈⌉⌊⌋°∆∇≠↫≈≋∙⁎⁇☺♋∬Ϋ∲§◉▁▔⇗↗→↘⇘∞‡„\x15]"
)
_UNHEARD = {"xxx": "[unintelligible]", "yyy": "[unintelligible]", "www": "[untranscribed]"}
_RETRACINGS = {
    "[/]": "[repeats]",
    "[//]": "[corrects]",
    "[///]": "[rephrases]",
    "[/-]": "[restarts]",
}
_BNC_CLASS = re.compile(r"SES is[ _](?!UU)(\w+)")


def read_chat(file: SourceFile) -> Transcript:
    text, name = file.text + "\n", file.name
    if _INDENT.search(text):
        text = _CONTINUED.sub(_on_one_line, text)
    declared = _participants(text, name)
    numbers = {code: number for number, code in enumerate(declared)}
    turns, timings = _utterances(text, name, numbers)
    if not turns:
        return left_out(name, "CHAT", "it has no utterances")
    speakers = [declared.get(code) or _speaker(code, "", "") for code in numbers]
    transcript = Transcript(name, "CHAT", speakers, turns, timings)
    if len(set(map(itemgetter(0), turns))) < len(speakers):
        drop_silent(transcript)
    return transcript


def _on_one_line(tier: re.Match[str]) -> str:
    """A tier that runs over several lines, joined, and padded so that line numbers hold."""
    return re.sub(r"\n[\t ]+", " ", tier[0]) + "\n" * tier[0].count("\n")


def _utterances(text: str, name: str, numbers: dict[str, int]) -> tuple[list[Turn], list[Timing]]:
    """The turns and their times. Speakers who were not declared are added to `numbers`.

    This works a column at a time, since a corpus has millions of utterances.
    """
    codes, texts, starts, ends, others = map(list, zip(*_LINE.findall(text)))
    words = list(map(str.count, texts, repeat(" ")))
    plain = "".join(texts)
    if any(code in plain for code in _UNHEARD):
        others = [tier if tier.startswith("*") else "" for tier in text.split("\n")]
    for row in compress(count(), others):
        codes[row], texts[row], starts[row], ends[row] = _coded(others[row], name, row + 1)
        words[row] = sum(item[0].isalnum() for item in _ITEM.findall(texts[row]))
    codes = list(compress(codes, texts))
    for code in dict.fromkeys(codes):
        numbers.setdefault(code, len(numbers))
    who = list(map(numbers.__getitem__, codes))
    start, end = (
        [float(time) / 1000 if time else nan for time in compress(times, texts)]
        for times in (starts, ends)
    )
    turns = zip(who, filter(None, texts), compress(count(1), texts), start, end)
    timings = compress(zip(who, start, end, compress(words, texts)), map(le, start, end))
    new: Any = tuple.__new__  # half the cost of calling a named tuple's class
    return list(map(new, repeat(Turn), turns)), list(map(new, repeat(Timing), timings))


def _coded(tier: str, name: str, line: int) -> tuple[str, str, str, str]:
    """The speaker, text, start and end of an utterance that has codes in it."""
    found = _UTTERANCE.match(tier)
    if not found:
        raise InputError(name, "a CHAT utterance must start with *CODE: and a tab", line)
    said = found[2].rstrip()
    if "_" not in said:
        return found[1], _spoken(said), "", ""
    times = [time for bullet in _BULLET.findall(said) for time in bullet if time] or [""]
    return found[1], _spoken(_BULLET.sub(" ", said)), times[0], times[-1]


def _spoken(utterance: str) -> str:
    """An utterance's words and marks, or nothing if it has neither.

    >>> _spoken("<I want> [//] &-um (be)cause xxx &=laughs ice+cream@f +...")
    'I want [corrects] um because [unintelligible] [laughs] ice-cream ...'
    """
    if "[:" in utterance:
        utterance = _REPLACED.sub(r"\1", utterance)
    said = " ".join(filter(None, map(_item, _ITEM.findall(utterance))))
    return said if said.strip(" .?!,") else ""


@lru_cache(1 << 14)
def _item(item: str) -> str:
    if item[0] == "[":
        is_comment = item[1:2] in ("=", "%", "^")
        return mark(item[1:-1].lstrip("=!?%^")) if is_comment else _RETRACINGS.get(item, "")
    item = item.strip("<>")
    if item.startswith(("&=", "&*", "&{", "&}")):
        return mark(re.sub(r"^[ln]=|[:_]", " ", item[2:]))
    if _PAUSE.fullmatch(item):
        return "[pause]"
    if item.startswith("+"):  # a special terminator, or a link to the last utterance
        return "..." if item == "+..." else item[-1] if item[-1] in ".?!" else ""
    if item.startswith("0") and not item[1:2].isdigit():  # nothing, or a word that was not said
        return ""
    word = _IN_WORD.sub("", item).replace("+", "-").replace("_", " ").strip()
    is_fragment = word and item.startswith("&") and item[1:2] != "-"
    return word + "-" if is_fragment else _UNHEARD.get(word, word)


def _participants(text: str, name: str) -> dict[str, Speaker]:
    speakers: dict[str, Speaker] = {}
    for header in _HEADER.finditer("\n" + text.partition("\n*")[0]):
        if header[1] == "Participants":
            for words in filter(None, map(str.split, header[2].split(","))):
                called = " ".join(words[1:-1])
                speakers[words[0]] = _speaker(words[0], called, words[-1])
            continue
        fields = [field.strip() for field in header[2].split("|")]
        if len(fields) < 3 or not fields[2]:
            line = text.count("\n", 0, header.start()) + 1
            raise InputError(name, "malformed @ID: expected language|corpus|code|age|sex|...", line)
        fields += [""] * 10
        if fields[2] not in speakers:
            speakers[fields[2]] = _speaker(fields[2], "", fields[7])
        _describe(speakers[fields[2]], fields)
    return speakers


def _speaker(code: str, called: str, role: str) -> Speaker:
    """CHAT states roles, so they are never guessed from who asks."""
    speaker = Speaker(code, reason="the CHAT header does not make them an interviewer")
    speaker.name = judge(called.replace("_", " ")).name
    speaker.declared_id = code if is_declared_id(code) else ""
    if judge(role).kind == "interviewer":
        speaker.role, speaker.reason = "interviewer", f"the CHAT header says {role}"
    elif judge(code).kind == "interviewer":
        speaker.role, speaker.reason = "interviewer", f"labelled {code}"
    return speaker


def _describe(speaker: Speaker, fields: list[str]) -> None:
    """Take a speaker's attributes from the fields of an @ID header."""
    _, corpus, code, age, sex, group, ses, _, education, custom = fields[:10]
    found = {"age": age.partition(";")[0], "sex": sex, "education": education}
    if corpus != "CABNC":
        found |= {"group": group, "class": ses, "custom": custom}
    elif code.startswith("PS"):
        social_class = _BNC_CLASS.match(custom)
        found["class"] = social_class[1] if social_class else ""
        found["occupation"] = "" if group == "Unidentified" else group.replace("_", " ")
        if age == "1;1.1":  # CABNC's way to say that it is unknown
            del found["age"]
    else:  # unknown speakers and groups, whom CABNC marks as male
        found = {}
    if corpus == "CABNC":
        speaker.declared_id = code
    speaker.attributes = {key: value for key, value in found.items() if value}
