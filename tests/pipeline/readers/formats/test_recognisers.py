"""Layouts of JSON beyond those in the cases, and ELAN's tiers."""

import json

import pytest

from tests.pipeline.readers.reading import notes, read, roles, said

WORDS = [(0, "Why?", 1, 2), (1, "Late.", 3, 4), (0, "Again?", 5, 6), (1, "Yes.", 7, 8)]


def by_channel(make):
    return [[make(*word[1:]) for word in WORDS if word[0] == channel] for channel in (0, 1)]


def timed(text, start, end):
    return {"text": text, "punctuated_word": text, "start": start, "end": end}


def amazons(text, start, end):
    return {"alternatives": [{"content": text}], "start_time": str(start), "end_time": str(end)}


ITEMS = [amazons(*word[1:]) for word in WORDS]
GROUPS = list(zip("ab", by_channel(amazons)))
LAYOUTS = {
    "Deepgram's channels": {
        "results": {"channels": [{"alternatives": [{"words": own}]} for own in by_channel(timed)]}
    },
    "Amazon's older speakers": {
        "results": {
            "items": ITEMS,
            "speaker_labels": {"segments": [{"speaker_label": a, "items": b} for a, b in GROUPS]},
        }
    },
    "Amazon's channels": {
        "results": {
            "items": ITEMS,
            "channel_labels": {"channels": [{"channel_label": a, "items": b} for a, b in GROUPS]},
        }
    },
    "ElevenLabs' channels": {"transcripts": [{"words": own} for own in by_channel(timed)]},
    "AssemblyAI's milliseconds": {
        "audio_duration": 9,
        "utterances": None,
        "words": [timed(w, a * 1000, b * 1000) | {"speaker": "AB"[n]} for n, w, a, b in WORDS],
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_speakers_and_times(layout):
    transcript = read(json.dumps(LAYOUTS[layout]), "a.json")
    assert [(t.speaker, t.text, t.start, t.end) for t in transcript.turns] == WORDS


def test_a_sound_is_a_mark_and_a_name_is_kept():
    words = [{"text": "(laughter)", "type": "audio_event"}, {"text": " ", "type": "spacing"}]
    words = [word | {"speaker_id": "s"} for word in (*words, {"text": "No.", "type": "word"})]
    file = json.dumps({"words": words, "speaker_names": {"s": "Ann"}})
    assert said(read(file, "a.json")) == [("Ann", "[laughter] No.")]


def test_interviews_that_each_have_a_list_of_turns():
    turns = [{"role": "host", "content": "Why so?"}, {"role": "guest", "content": "It is late."}]
    transcript = read(json.dumps([{"town": t, "turns": turns} for t in ("Ely", "Ayr")]), "a.json")
    guests = [own.attributes for own in transcript.speakers if own.role == "respondent"]
    assert guests == [{"town": "Ely"}, {"town": "Ayr"}]


def tier(attributes, *annotations):
    inner = "".join(
        f"<ANNOTATION><{kind}_ANNOTATION {own}><ANNOTATION_VALUE>{text}</ANNOTATION_VALUE>"
        f"</{kind}_ANNOTATION></ANNOTATION>"
        for kind, own, text in annotations
    )
    return f"<TIER {attributes}>{inner}</TIER>"


def aligned(n, text):
    slots = f'TIME_SLOT_REF1="t{n}" TIME_SLOT_REF2="t{n + 1}"'
    return "ALIGNABLE", f'ANNOTATION_ID="a{n}" {slots}', text


def referring(n, text):
    return "REF", f'ANNOTATION_ID="{text[:2]}" ANNOTATION_REF="a{n}"', text


def test_elan_reads_one_tier_of_talk_for_each_speaker():
    parts = [
        *(f'<TIME_SLOT TIME_SLOT_ID="t{n}" TIME_VALUE="{n * 1500}"/>' for n in range(5)),
        tier('TIER_ID="ref@A" PARTICIPANT="Ann"', aligned(1, "001")),
        tier('TIER_ID="tx@A" PARENT_REF="ref@A"', referring(1, "It was late.")),
        tier('TIER_ID="fr" PARENT_REF="tx@A"', referring(1, "Le bus était très en retard.")),
        tier('TIER_ID="Interviewer"', aligned(0, "Why so?"), aligned(2, "I see.")),
        tier('TIER_ID="Hands" LINGUISTIC_TYPE_REF="c"', aligned(3, "points left")),
        '<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="c" CONTROLLED_VOCABULARY_REF="v"/>',
    ]
    transcript = read(f"<ANNOTATION_DOCUMENT>{''.join(parts)}</ANNOTATION_DOCUMENT>", "a.eaf")
    assert roles(transcript)[:2] == [("interviewer", "Why so?"), ("respondent", "It was late.")]
    assert [own.label for own in transcript.speakers] == ["Interviewer", "Ann"]
    assert transcript.turns[1][3:] == (1.5, 3.0)
    assert all(f"“{name}”" in notes(transcript, "left out") for name in ("fr", "Hands", "ref@A"))
