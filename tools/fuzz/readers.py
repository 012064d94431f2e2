"""Fuzzes the readers with atheris: any bytes must give a sound transcript or an `InputError`.

    pip install atheris
    python -m tools.fuzz.readers CORPUS_FOLDER a.txt raw.txt -max_total_time=120

The names choose among `SEEDS`; with none, all are used. Options go to libFuzzer.
"""

from __future__ import annotations

import sys
from contextlib import suppress
from pkgutil import walk_packages

from acamrit_pipeline import readers
from acamrit_pipeline.errors import InputError
from acamrit_pipeline.text.transcript import Transcript
from tools.fuzz import fuzz

SEEDS = {
    "raw.txt": '<person id=R1 age=59\nRegion="North West">\n<q> Why?\n'
    "<r> A <b>caf&eacute;</b> <x/>",
    "a.txt": "Interview 1\nAge: 3\n[00:01:46] **Ann:** Why?\nP1 (00:03):\nSo ((coughs))\n"
    "| I | Go |\n",
    "group.txt": "| No. | Age |\n| P1 | 34 |\nP2 (F, 51)\nSite: Leeds\nMod: Why so?\n"
    "P1: It is late and it is dear to go by bus.\nAll: Yes.\nP2: So it is.\n",
    "teams.txt": "Summary\nx\nTranscript\n0:0:2.9 --> 0:0:4.4\nAnn\nSo.\nBob  0:04\nNo.\n"
    "MOD Why?\nEND",
    "a.vtt": "WEBVTT\n\n1\n00:01.0 --> 00:02.0\n<v Ann>So\nit</v>\n\nNOTE x\n\n"
    "00:02.0 --> 00:03.0\nis.",
    "a.srt": "1\n00:00:01,0 --> 00:00:02,0\n[SPEAKER_00]: So\n\n2\n"
    "00:00:02,0 --> 00:00:03,0\nAl: No.",
    "a.json": '{"segments": [{"start": 1, "end": 2, "text": "So", "words": [{"word": "So", '
    '"start": 1, "end": 2, "speaker": "A"}]}]}',
    "a.cha": "@Participants:\tPAR Ann Participant\n@ID:\teng|CABNC|PS001|3;1.1|male||||||\n"
    "*PAR:\t<so> [/] &=laughs xxx\n\t. \x151_2\x15\n*PS001:\tNo . \x152_3\x15\n",
    "a.TextGrid": '"ooTextFile"\n"TextGrid"\n0\n9\n1\n"IntervalTier"\n"Ann"\n0\n9\n1\n1\n2\n"So"\n',
    "a.xml": '<TEI><person xml:id="a" sex="f"><age>3</age></person><when xml:id="t" interval="1"/>'
    '<u who="#a" start="#t">So <pause/><trunc>a</trunc></u><u><s><w pos="UH">no</w></s></u></TEI>',
    "a.conllu": "# speaker = Ann\n1\tSo\tso\tADV\tRR\t_\t_\t_\t_\tSem=Z4\n\n",
    "a.vrt": '<u who="a">\n<s>\nSo\tRR\tso\tZ4\nit\tPPH1\tit\tZ8\n</s>\n',
    "tagged.txt": "R: So_RR_Z4 it&PPH1; [x] ._. <w VBZ>is",
    "a.csv": 'Wave 1\nRespondent ID,Age,,Why?\n,20,34,Open-Ended Response\nR1,,34,"So, it\nis."\n',
    "turns.csv": "interview;speaker;role;start;end;text\n1;Al;moderator;1;2;Why so?\n"
    "2;;;2;3;It is.",
    "a.tsv": "speaker\tutterance\tstart\tend\tword\nme001\t1\t0.5\t1\tso\nme001\t1\t\t\t{@@}\n",
    "coded.csv": "conv_id,topic,n,who,said,coder,note\n1,Bus,0,T,Why so?,a,\n"
    "1,Bus,1,C,It is.,a,Seems so\n"
    "2,Fare,0,T,And you?,a,\n2,Fare,1,C,Not me.,b,\n",
    "cells.csv": 'id,dialogue\n1,"Doctor: Why?\nPatient: So."\n2,Doctor: And? Patient: It is.\n',
    "grid.csv": "Question,P1,P2\nWhy so?,It is late.,No car.\nAnd then?,So it is.,Not so.\n",
    "elan.txt": "A\tJo\t00:01.0\t00:03.0\tWhy so?\nB\tAl\t00:03.5\t00:08.0\tIt is late.\n",
    "a.html": "<style>.b{font-weight:700}</style><h1>Bus</h1><ol><li class=b>Why?</ol><p>So<br>"
    "<s>no</s><table><tr><td>I<td>Why?<tr><td>R<td><pre>So</pre></table>",
    "a.eaf": '<ANNOTATION_DOCUMENT><TIME_SLOT TIME_SLOT_ID="a" TIME_VALUE="9"/><TIER TIER_ID="A">'
    '<ALIGNABLE_ANNOTATION ANNOTATION_ID="1" TIME_SLOT_REF1="a" TIME_SLOT_REF2="a">'
    "<ANNOTATION_VALUE>So</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></TIER>"
    '<TIER TIER_ID="B" PARENT_REF="A">'
    '<REF_ANNOTATION ANNOTATION_ID="2" ANNOTATION_REF="1"/></TIER></ANNOTATION_DOCUMENT>',
    "deepgram.json": '{"results": {"channels": [{"alternatives": [{"words": [{"word": "so", '
    '"start": 1, "end": 2, "speaker": 0, "punctuated_word": "So."}]}]}]}}',
    "amazon.json": '{"results": {"speaker_labels": {"segments": [{"speaker_label": "a", "items": '
    '[{"start_time": "1"}]}]}, "items": [{"start_time": "1", "alternatives": [{"content": "So"}]}, '
    '{"type": "punctuation", "alternatives": [{"content": "."}]}]}}',
    "rev.json": '{"monologues": [{"speaker": 0, "elements": [{"value": "So", "ts": 1, '
    '"end_ts": 2}, {"type": "punct", "value": "."}]}]}',
    "words.json": '{"audio_duration": 9, "words": [{"text": "So", "start": 1, "end": 2, '
    '"speaker_id": "a"}, {"text": "(laughs)", "type": "audio_event", "channel": "1"}]}',
    "turns.json": '[{"id": 1, "turns": [{"role": "host", "content": "Why so?"}, '
    '{"role": "guest", "content": "It is."}]}]',
    "a.jsonl": '{"c1": {"log": [["Jo", "Why so?"], ["Al", "It is."]]}, "c2": {"m": {"age": 3}}}\n'
    '{"speaker": ["Jo", "Al"], "utt": ["And you?", "I do too."]}',
    "chats.csv": "id,q1,answer,log\n1,Why so?,I do.,\"[{'role': 'user', 'text': 'So'}]\"\n",
    "fields.csv": "Age,31\n\nQuestion,Answer\nWhy so?,It is late.\nAnd then?,So it is.\n",
    "log.txt": "FILE: a\n1/3/21, 9:01 PM - Jo: Why?\n[1.0s -> 2.0s] Al: So <he nods>\n(It\nends)\n"
    + "Q1\tAuthor: Why?\nHead of Sales: So.\n" * 3,
    "usas.txt": '<text id="a.txt">\n<u who="Al" role="respondent">\nSo_Z4 it_Z8 ._PUNC\n</u>\n',
    "hidden.rtf": r"{\rtf1{\listtext Q1.\tab}{\b Why?}\par So {\deleted no}\v it\v0\line is.}",
    "a.rtf": r"{\rtf1\ansi {\b I:} Why?\par\trowd R\cell caf\'e9 \u233?\cell\row}",
}


def check(data: bytes, name: str) -> bool:
    """Whether a file was read as talk. Any fault in the readers raises."""
    from acamrit_pipeline.readers.shared.papers import standing_of
    from acamrit_pipeline.readers.sheets.respondents import read_respondents
    from acamrit_pipeline.readers.sheets.rosters import read_roster

    with suppress(InputError):
        if name.endswith((".csv", ".tsv")):
            read_respondents(data, name)
            read_roster(data, name, is_document=False)
    try:
        transcript = readers.read(data, name)
    except InputError:
        return False
    _check_sound(transcript)
    standing_of(transcript)
    return bool(transcript.turns)


def _check_sound(transcript: Transcript) -> None:
    speakers = range(len(transcript.speakers))
    assert transcript.turns or any(note.kind == "left out" for note in transcript.notes)
    assert all(speaker.label and speaker.reason for speaker in transcript.speakers)
    assert all(turn.speaker in speakers and turn.text.encode() for turn in transcript.turns)
    assert all(time.speaker in speakers and time.start <= time.end for time in transcript.timings)
    if transcript.tokenised:
        tokens = [t for turn in transcript.turns for t in turn.text.replace("\n", " ").split(" ")]
        assert all(tokens)
        assert all(len(values) == len(tokens) for values in transcript.given.values())


def main() -> None:
    """An input's first byte chooses its file name."""
    names = [name for name in sys.argv[2:] if name in SEEDS] or list(SEEDS)
    fuzz(
        [module.name for module in walk_packages(readers.__path__, f"{readers.__name__}.")],
        lambda: [bytes([index]) + SEEDS[name].encode() for index, name in enumerate(names)],
        lambda data: data and check(data[1:], names[data[0] % len(names)]),
        [option for option in sys.argv[2:] if option not in SEEDS],
    )


if __name__ == "__main__":
    main()
