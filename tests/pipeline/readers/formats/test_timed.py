import json

import pytest

from acamrit_pipeline.errors import InputError
from tests.pipeline.readers.reading import notes, read, said


def vtt(*cues, ids=True):
    blocks = [
        f"{number}\n" * ids + f"00:{start:06.3f} --> 00:{end:06.3f}\n{text}\n"
        for number, (start, end, text) in enumerate(cues, 1)
    ]
    return "WEBVTT\n\n" + "\n".join(blocks)


def test_zoom_names_may_be_anything_and_a_cue_may_have_none():
    text = vtt(
        (1, 2, "Ann Lee: It was"),
        (2, 3, "Ann Lee: late: very late."),
        (3, 4, "Hello."),
        (4, 5, "j.smith (Acme) [guest]: 40"),
        (5, 6, "Eric's iPad: Yes."),
        (6, 7, "The Smiths: No."),
    )
    transcript = read(text.replace("\n", "\r\n"), "a.vtt")
    assert said(transcript) == [
        ("Ann Lee", "It was late: very late."),
        ("Unknown speaker", "Hello."),
        ("j.smith (Acme) [guest]", "40"),
        ("Eric's iPad", "Yes."),
        ("The Smiths", "No."),
    ]
    assert transcript.turns[0][2:] == (5, 1, 3)
    assert transcript.timings[:2] == [(0, 1, 2, 2), (0, 2, 3, 3)]


def test_a_teams_sentence_is_rejoined_across_an_interruption():
    text = vtt(
        (1, 4, "<v Ann>I think it was\nmore</v>"),
        (2, 3, "<v Bob>Yes.</v>"),
        (4, 5, "<v Ann>than that.</v>"),
        (5, 6, "<v Bob>Note: <i>so</i> do I.</v>"),
        ids=False,
    )
    assert said(read(text + "\nNOTE checked\nby Jo\n", "a.vtt")) == [
        ("Ann", "I think it was more than that."),
        ("Bob", "Yes. Note: so do I."),
    ]


@pytest.mark.parametrize("name", ["a.srt", "a.txt"])
def test_subrip_with_whisperx_labels(name):
    text = (
        "1\n00:00:01,000 --> 00:00:02,000\n[SPEAKER_00]: It was\n\n"
        "2\n00:00:02,000 --> 00:00:03,000\nlate.\n\n"
        "3\n00:00:03,000 --> 00:00:04,000\n[SPEAKER_01]: Yes.\n"
    )
    assert said(read(text, name)) == [("SPEAKER_00", "It was late."), ("SPEAKER_01", "Yes.")]


def test_subtitles_with_no_labels_are_one_respondent():
    text = vtt((1, 2, "Good"), (2, 3, "The thing is: it\nworks."), (3, 4, "I said: no."))
    assert said(read(text, "a.vtt")) == [("Respondent", "Good The thing is: it works. I said: no.")]


def test_damaged_cue_times_are_refused_by_line():
    with pytest.raises(InputError, match="line 3"):
        read("WEBVTT\n\n00:01.0 --> soon\nHello.", "a.vtt")


def test_a_whisperx_word_with_no_time_is_kept_in_its_segment():
    words = [{"word": "Just", "start": 1, "end": 1.5, "speaker": "SPEAKER_00"}, {"word": "40"}]
    segments = [{"start": 1, "end": 2, "text": " Just 40", "words": words}]
    transcript = read(json.dumps({"segments": segments}), "a.json")
    assert said(transcript) == [("SPEAKER_00", "Just 40")]
    assert transcript.timings == [(0, 1, 1.5, 1)]


@pytest.mark.parametrize(
    "document",
    [
        {"text": "x", "segments": [{"start": 1, "end": 2, "text": " So it is."}]},
        [{"start": "00:01", "end": "2", "text": "So it is."}],
        {"chunks": [{"timestamp": [1, 2], "text": "So it is."}]},
        {
            "transcription": [
                {"timestamps": {"from": "0:0:1,0", "to": "0:0:2,0"}, "text": "So it is."}
            ]
        },
    ],
)
def test_other_recognisers_json(document):
    assert read(json.dumps(document), "a.json").turns == [(0, "So it is.", 1, 1, 2)]


def test_broken_json_is_refused_by_line():
    with pytest.raises(InputError, match="line 2"):
        read('{"segments":\n[{]', "a.json")


def test_a_loop_is_flagged_where_it_starts():
    cues = [
        (0, 1, "Ann: That is all from me today."),
        *((i, i + 1, "Bob: Do subscribe.") for i in range(1, 9)),
    ]
    (note,) = read(vtt(*cues), "a.vtt").notes
    assert (note.kind, note.line) == ("warning", 9)
    assert "“Do subscribe.” 8 times" in note.message


def test_ordinary_repetition_is_no_loop():
    assert not notes(read("Yeah. " * 10 + "I know, I know, I know. It is."), "warning")


LONG_GRID = """File type = "ooTextFile"
Object class = "TextGrid"
xmin = 0
xmax = 9
tiers? <exists>
size = 3
item []:
    item [1]:
        class = "IntervalTier"
        name = "Ann"
        xmin = 0
        xmax = 9
        intervals: size = 2
        intervals [1]:
            xmin = 0
            xmax = 4
            text = ""
        intervals [2]:
            xmin = 4
            xmax = 9
            text = "<UNIN/> A ""fine"" <UNSURE>bus</UNSURE>."
"""
SHORT_TIERS = '"IntervalTier"\n"Bob - words"\n0\n9\n1\n1\n2.5\n"Go"\n'
SHORT_TIERS += '"IntervalTier"\n"Bob - phones"\n0\n9\n1\n1\n2\n"g"\n'


def test_textgrid_tiers_are_interleaved_by_time():
    transcript = read((LONG_GRID + SHORT_TIERS).encode("utf-16"), "a.TextGrid")
    assert said(transcript) == [("Bob", "Go"), ("Ann", '[UNIN] A "fine" bus.')]
    assert transcript.timings == [(0, 1, 2.5, 1), (1, 4, 9, 3)]
    assert "phones" in notes(transcript, "left out")


def test_a_cut_textgrid_is_refused():
    with pytest.raises(InputError, match="damaged TextGrid"):
        read(LONG_GRID, "a.TextGrid")
