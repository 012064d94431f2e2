import pytest

from tests.pipeline.readers.reading import notes, read, roles, said

TALK = ["How was the bus?", "It was late again.", "And the price?", "Fine, I suppose."]
INTERVIEW = list(zip(["interviewer", "respondent"] * 2, TALK))


def typed(layout, asker="Interviewer", answerer="Respondent", between="\n"):
    labels = [asker, answerer] * 2
    return between.join(layout.format(who=who, text=text) for who, text in zip(labels, TALK))


LAYOUTS = [
    *("{who}: {text}", "{who} : {text}", "{who}:{text}", "{who}:\t{text}", "  {who}:  {text}  "),
    *("{who}\t{text}", "{who} - {text}", "{who} – {text}", "{who}:- {text}", "{who}： {text}"),
    *("{who}:\n{text}", "{who}\n{text}", "{who}\n\n{text}", "[{who}] {text}", "[{who}]: {text}"),
    *("**{who}:** {text}", "**{who}**: {text}", "*{who}:* {text}", "__{who}__: {text}"),
    *("- **{who}:** {text}", "> {who}: {text}", ">> {who}: {text}", "### {who}\n{text}"),
    *("**{who}**\n{text}", "**{who}: {text}**", "<{who}> {text}", "| {who} | {text} |"),
    *("[00:01:46] **{who}:** {text}", "00:01:46 {who}: {text}", "(01:46) {who}: {text}"),
    *("01:46 {who}: {text}", "{who} [00:01:46]: {text}", "{who}: [00:01:46] {text}"),
    *("{who} (01:46):\n{text}", "{who}  01:46\n{text}", "{who} 01:46\n{text}"),
    *("{who} - 00:01:46\n{text}", "00:01:46 {who}\n{text}", "00:01:46\n{who}\n{text}"),
    *("{who}\n00:01:46\n{text}", "{who}: {text} #00:01:46-3#", "{who}: {text} [00:01:46]"),
    *("00:01:46\t{who}\t{text}", "[00:01.000 --> 00:04.000]  [{who}]: {text}"),
    *("{who}: 00:01:46 {text}", "{who}: 01:46\n{text}", "[{who}] 10:01:46\n{text}"),
    *("{who} (00:01:46 - 00:01:50): {text}", "**{who}** (01:46): {text}"),
    *("**[00:01:46] {who}:** {text}", "{who}\t00:01:46\t{text}", "{who}:\u00a0{text}"),
]


@pytest.mark.parametrize("labels", [("Interviewer", "Respondent"), ("Ann Lee", "Bob")])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_interview(layout, labels):
    for between in ("\n", "\n\n", "\r\n"):
        transcript = read(typed(layout, *labels, between))
        assert roles(transcript) == INTERVIEW
        assert [speaker.label for speaker in transcript.speakers] == list(labels)


@pytest.mark.parametrize(
    "labels",
    [
        *(("I", "R"), ("Q", "A"), ("i", "r"), ("R", "P"), ("M", "P1"), ("INT", "P07")),
        *(("Interviewer 1", "Interviewee"), ("Moderator", "MALE2"), ("Researcher", "Zoë")),
        *(("Interviwer", "Respondant"), ("Ann (Interviewer)", "Bob"), ("Facilitator - Jo", "Al")),
        *(("Question", "Answer"), ("SPEAKER_00", "SPEAKER_01"), ("ann", "bob"), ("JS", "AB")),
        *(("Dr. Jones", "Mrs O'Neil"), ("Lee, Ann", "bob.k (he/him)"), ("A", "B"), ("1", "2")),
        *(("Int.", "Resp."), ("Will", "An"), ("Interviewer", "Participant 3 (female, 34)")),
    ],
)
def test_roles_come_from_labels_or_else_from_questions(labels):
    transcript = read(typed("{who}: {text}", *labels))
    assert roles(transcript) == INTERVIEW
    assert all(speaker.reason for speaker in transcript.speakers)


@pytest.mark.parametrize(
    "text",
    [
        typed("{who} {text}", "MOD", "MALE2"),
        typed("{who}\n{text}", "MOD", "MALE2"),
        typed("[{who}] {text}", "id1", "id2"),
        typed("{who}. {text}", "Q", "A"),
        typed("{who}\t{text}", "I", "R"),
        typed("{who}    {text}", "I", "R"),
        typed("10:01:46 From {who} to Everyone:\n\t{text}", "Ann Lee", "Bob"),
        "Q1: {}\nA1: {}\nQ2: {}\nA2: {}".format(*TALK),
        "1 I: {}\n2 R: {}\n3 I: {}\n4 R: {}".format(*TALK),
        "Interviewer 1: {}\nP 01: {}\nInterviewer1 : {}\np1: {}".format(*TALK),
        "INTERVIEWER: {}\nAnn: {}\nInt: {}\nANN (cont'd): {}".format(*TALK),
        "Interviewer: {}\nAnn: {}\nInterviewer - {}\nAnn: {}".format(*TALK),
        "I: {} R: {} I: {} R: {}".format(*TALK),
    ],
)
def test_habits_of_typists_give_two_speakers(text):
    transcript = read(text)
    assert roles(transcript) == INTERVIEW
    assert len(transcript.speakers) == 2


@pytest.mark.parametrize(
    "text",
    [
        "The thing is: it was late.",
        "Last question: why is it so dear?",
        "Honestly: it was awful.\nI would not go again.",
        "Price: too high.\nService: slow.",
        "I left early.\nMy verdict: never again.\nMy verdict: really.",
        "10:30 is when I went.\nSee https://example.org/a for more.",
        "I like it\nI hate it\nI like it",
        "Yeah\nIt was fine.\nYeah\nOkay\nOkay",
        "[laughs] It was fine.\n[laughs] Really.",
        "A good bus - if it comes.\nA bad one - mostly.",
        "The interview went well",
        "BBC is fine.\nITV is not.",
        "M25 traffic is awful.",
        "a < b and 2*3 is 6, my_name & co",
        "London\nis far.",
        "Summary",
        "Time: that is what I lack.\nAnd money.",
        "I got a fine / a ticket and/or a TV/DVD set, A/B",
    ],
)
def test_prose_is_one_respondent_and_loses_nothing(text):
    assert roles(read(text)) == [("respondent", text)]


def test_a_colon_within_a_turn_is_no_label():
    text = (
        "I: Why?\nR: Two reasons.\nThe thing is: it is slow.\nNote: very.\nI: Last question: how?"
    )
    assert said(read(text)) == [
        ("I", "Why?"),
        ("R", "Two reasons.\nThe thing is: it is slow.\nNote: very."),
        ("I", "Last question: how?"),
    ]


def test_a_listed_point_is_no_speaker():
    assert said(read("I: Why?\nR: Look:\n- Comfort: poor"))[1:] == [("R", "Look:\nComfort: poor")]


@pytest.mark.parametrize("stamp", ["", "00:00:11\n"])
def test_a_summary_above_a_single_turn_is_left_out(stamp):
    assert said(read(f"Summary\nAnn dislikes it\n{stamp}Ann: Fine.")) == [("Ann", "Fine.")]


def test_a_conversation_has_no_interviewer():
    text = (
        "Ann: Did you see the match on Saturday?\nBob: No, I was at work all day. Was it good?\n"
        "Ann: It was the best of the whole season.\nBob: Who scored in the end?\n"
        "Ann: The new lad did, twice in ten minutes.\nBob: I must get a ticket for the next one."
    )
    assert {speaker.role for speaker in read(text).speakers} == {"respondent"}


def test_a_focus_group_keeps_one_who_speaks_once():
    transcript = read("MOD: Views?\nAnn Lee: Slow.\nP2: Dear.\nAnn Lee: Yes.\nRavi: Fine.")
    assert [(s.label, s.role, s.name, s.declared_id) for s in transcript.speakers] == [
        ("MOD", "interviewer", "", ""),
        ("Ann Lee", "respondent", "Ann Lee", ""),
        ("P2", "respondent", "", ""),
        ("Ravi", "respondent", "Ravi", ""),
    ]


@pytest.mark.parametrize(
    "front",
    [
        "Interview 3\n5 May 2024\n",
        "# Bus study\n\n",
        "Bus study: wave two\nDate: 5 May 2024\nLocation: Leeds\n\n",
        "Interviewer: Jane Smith\nRespondent: P07\nDate: 05/05/2024\n\n",
        "Interviewer: Jane Smith\nInterviewee: Ann Lee\n\n",
        "Bus study\nInterviewer: Jane\nRecorder: Zoom H4\nWeather: wet\n-----\n",
        "---\ntitle: Buses\nlayout: post\n---\n",
        "Summary\nAnn dislikes it\n\n",
        "Summary: Ann dislikes the bus.\n",
        "Notes\nann@example.org\nSummary\nBus Fares: Ann dislikes them.\n📖 Transcript\n00:00:11\n",
        "Interview with Ann: Buses\nDuration: 45:12\n",
        "This interview was recorded in a cafe.\nNames are changed.\n\n",
    ],
)
def test_front_matter_is_left_out_and_reported(front):
    transcript = read(front + typed("{who}: {text}"))
    assert roles(transcript) == INTERVIEW
    assert notes(transcript, "left out")


@pytest.mark.parametrize(
    "footer",
    [
        "Transcribed by https://otter.ai",
        "[END OF INTERVIEW]",
        "Ann Lee stopped transcription",
        "Transcription ended after 00:31:02\n\nThis editable transcript was computer generated"
        " and might contain errors.",
        "Action items\nSend Ann the voucher.",
        "END OF TRANSCRIPT\nChecked against the audio on Monday.",
    ],
)
def test_footers_are_left_out_and_reported(footer):
    transcript = read(typed("{who}: {text}") + "\n\n" + footer)
    assert roles(transcript) == INTERVIEW
    assert notes(transcript, "left out")


def test_front_matter_names_the_interviewer_and_describes_the_respondent():
    text = "Interviewer: Jane Smith\nParticipant ID: P07\nAge: 34\n\nJS: Go on.\nAnn: It is slow."
    jane, ann = read(text).speakers
    assert jane.role == "interviewer"
    assert (ann.declared_id, ann.attributes) == ("P07", {"age": "34"})


def test_a_title_above_unlabelled_talk_is_left_out():
    assert said(read("Interview 3\nDate: 5 May 2024\n\nIt is slow.")) == [
        ("Respondent", "It is slow.")
    ]


def test_short_first_turns_are_not_front_matter():
    text = "Interviewer: Hello\nRespondent: Hi\nInterviewer: Name?\nRespondent: Ann"
    assert len(read(text).turns) == 4


def test_otter():
    text = (
        "Bus chat\nMon, Mar 04, 2024 10:30AM • 45:12\n\nSUMMARY KEYWORDS\nbus, late, fare\n\n"
        "SPEAKERS\nAnn Lee, Bob\n\n00:02\nIs it on?\n\nAnn Lee  00:13\nIt was late.\n\n"
        "00:40\nVery late.\n\nBob  1:02:03\nMine too.\n\nTranscribed by https://otter.ai\n"
    )
    transcript = read(text)
    assert said(transcript) == [
        ("Unknown speaker", "Is it on?"),
        ("Ann Lee", "It was late. Very late."),
        ("Bob", "Mine too."),
    ]
    assert [(turn.line, turn.start) for turn in transcript.turns] == [(10, 2), (13, 13), (19, 3723)]


def test_a_bare_time_continues_the_speaker_in_rev():
    text = "Ann (00:03):\nIt was late.\n\n(00:47):\nVery late.\n\nBob (01:00):\nMine too."
    assert said(read(text)) == [("Ann", "It was late. Very late."), ("Bob", "Mine too.")]


def test_text_is_the_sources_own_and_marks_are_bracketed():
    text = (
        "R: I don’t &amp; [inaudible 00:12:03] (laughs) <unclear>maybe</unclear> ((coughs)) <UNIN/>"
    )
    expected = "I don’t &amp; [inaudible 00:12:03] (laughs) maybe ((coughs)) [UNIN]"
    assert said(read(text)) == [("R", expected)]


def test_a_time_of_day_in_an_answer_is_kept():
    assert said(read("I: When?\nR: 10:30\nI: Sure?\nR: 10:30 or so.")) == [
        *(("I", "When?"), ("R", "10:30"), ("I", "Sure?"), ("R", "10:30 or so."))
    ]
