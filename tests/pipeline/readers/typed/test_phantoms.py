"""Labels that are nobody, labels that are mistyped, and what a header says of each person."""

import pytest

from tests.pipeline.readers.reading import docx, notes, pdf, read, roles, said, table

LONG = "I thought that the bus was late again and the driver was rude to all of us."
GROUP = [f"Mod: How was day {n}?\nP1: {LONG}\nP2: {LONG}" for n in "abc"]


def labels(transcript):
    return [speaker.label for speaker in transcript.speakers if not speaker.same_as]


@pytest.mark.parametrize("label", ["All", "Unknown Speaker", "P?", "Respondents (in unison)", "SS"])
def test_what_nobody_in_particular_says_is_a_mark(label):
    transcript = read(f"\n{label}: Yes, very.\n".join(GROUP))
    assert labels(transcript) == ["Mod", "P1", "P2"]
    assert said(transcript)[2] == ("P2", f"{LONG} [{label}: Yes, very.]")
    assert "not counted: 4" in notes(transcript, "left out")


def test_someone_unnamed_who_says_much_is_a_person():
    assert "Unknown" in labels(read(f"\nUnknown: {LONG}\n".join(GROUP)))


def test_an_unnamed_cue_in_mid_sentence_is_the_last_speakers():
    cues = ["Jo: Why?", "Ann: Well.", "Ann: It was late and", "very dear."]
    text = "".join(f"{n}\n00:00:0{n},0 --> 00:00:0{n},9\n{cue}\n\n" for n, cue in enumerate(cues))
    assert said(read(text, "a.srt"))[1:] == [("Ann", "Well. It was late and very dear.")]


@pytest.mark.parametrize("answer", ["Sure. Avengers: Endgame.", "Avengers: Endgame."])
def test_a_colon_in_the_talk_makes_nobody_where_labels_have_their_own_lines(answer):
    turns = "".join(f"Jo  0:{n}0\nWhy?\n\nAnn  0:{n}5\n{LONG}\n\n" for n in range(4))
    transcript = read(f"{turns}Ann  1:00\n{answer}")
    assert labels(transcript) == ["Jo", "Ann"] and said(transcript)[-1] == ("Ann", answer)


def test_a_letter_with_the_wrong_stop_is_still_a_label():
    text = "I: Why?\nR: Habit.\nI; and now?\nR. The same.\nI- I think.\nI: Really?\nR: Yes."
    assert said(read(text))[2:4] == [("I", "and now?"), ("R", "The same.\nI- I think.")]


def test_a_number_is_one_person_though_its_two_spellings_meet():
    assert len(labels(read(f"\nParticipant 2: {LONG}\n".join([*GROUP[:2], "\n".join(GROUP)])))) == 3


def test_a_wrapped_answer_by_a_subject_starts_no_interview():
    answers = ["Die Hard", "The first one and then\nthe second.", "Rocky"]
    text = "".join(f"INTERVIEWER: Which film did you see?\nSUBJECT: {own}\n" for own in answers)
    assert len(read(f"Subject: 101\nSite: Leeds\n\n{text * 2}").speakers) == 2


def test_numbered_roles_may_stand_on_lines_of_their_own():
    transcript = read(f"# Interviewer\nWhy?\n# Farmer 2\n{LONG}\n" * 3, "a.md")
    assert roles(transcript)[:2] == [("interviewer", "Why?"), ("respondent", LONG)]


def test_where_the_questions_are_bold_so_is_one_with_no_stop():
    bold = "<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>{}</w:t></w:r></w:p>".format
    asked = [f"How was day {n}?" for n in "abcde"] + ["and the last one, then"]
    transcript = read(docx(*(p for own in asked for p in (bold(own), LONG))), "a.docx")
    assert [text for role, text in roles(transcript) if role == "interviewer"] == asked


@pytest.mark.parametrize(
    "roster",
    [
        ["Participants:", "P1 – F, 34", "P2 (M, 61)"],
        [table(["No.", "Sex", "Age"], ["P1", "F", "34"], ["P2", "M", "61"])],
    ],
)
def test_a_roster_above_the_talk_gives_attributes(roster):
    transcript = read(docx("Focus group 1", *roster, *"\n".join(GROUP).split("\n")), "a.docx")
    assert [own.attributes for own in transcript.speakers[1:]] == [
        {"sex": "F", "age": "34"},
        {"sex": "M", "age": "61"},
    ]


def test_any_brief_field_that_is_not_about_the_file_is_an_attribute():
    header = "Date: 5 May\nRole: Owner\nCompany size: 20\nBorn: 3 May 1950\nAudio quality: poor"
    attributes = read(f"{header}\nI: Why?\nR: {LONG}").speakers[1].attributes
    assert attributes == {"job role": "Owner", "company size": "20", "year of birth": "1950"}


@pytest.mark.parametrize("tiers", [("INT\tINT", "SP1\tSP1"), ("INT\t", "SP1\t"), ("INT", "SP1")])
def test_rows_from_elan_may_have_commas(tiers):
    talk = ["So, tell me, why?", "Well, it was late, and dear."] * 2
    rows = (
        f"{tiers[n % 2]}\t00:00:0{n}.000\t00:00:0{n}.900\t00:00:00.900\t{text}\n"
        for n, text in enumerate(talk)
    )
    assert roles(read("".join(rows))) == list(zip(["interviewer", "respondent"] * 2, talk))


def test_a_caption_that_starts_with_a_label_is_no_turn_and_fields_may_have_dashes():
    transcript = read(f"P1 - second session\nCondition: New\nAge – 34\nI: Why?\nP1: {LONG}")
    assert transcript.speakers[1].attributes == {"condition": "New", "age": "34"}


def test_a_sentence_at_the_foot_of_every_page_is_a_footer():
    pages = [[f"I: Why {n}?", f"R: {LONG}", "Held at the library."] for n in "abcd"]
    assert {text for _, text in said(read(pdf(*pages), "a.pdf"))[1::2]} == {LONG}


def test_a_chat_systems_prompt_is_no_respondents():
    rows = ["role,content", "system,You ask things.", *["assistant,Why so?", f"user,{LONG}"] * 3]
    assert [own.role for own in read("\n".join(rows), "a.csv").speakers].count("respondent") == 1


def test_people_who_head_the_columns_may_have_any_numbered_role():
    rows = ["Question,Expert 1,Expert 2", *(f"Why {n}?,{LONG},So it is {n}." for n in "abc")]
    assert labels(read("\n".join(rows), "a.csv"))[1:] == ["Expert 1", "Expert 2"]


@pytest.mark.parametrize("label", ["P", "Children"])
def test_a_label_for_any_of_several_is_nobody(label):
    assert labels(read(f"\n{label}: Yes.\n".join(GROUP))) == ["Mod", "P1", "P2"]


def test_but_one_who_asks_under_such_a_label_is_somebody():
    assert "P" in labels(read("\nP: And you?\n".join(GROUP)))


def test_a_colon_in_a_wrapped_sentence_makes_nobody():
    turns = f"Jo: Why?\nAnn: {LONG}\n" * 10
    assert labels(read(f"{turns}Ann: I saw\nRocky: Part Two.\n{turns}")) == ["Jo", "Ann"]


def test_numbered_sections_of_a_thesis_are_interviews():
    text = "".join(
        f"3.{n} Transcript of interview with {name}\nI: Why?\nR: {LONG}\n"
        for n, name in enumerate(("Ann", "Bob"))
    )
    assert len(read(text).speakers) == 4


def test_a_diary_has_a_header_and_dates():
    transcript = read(f"Diary 2\nAge: 31\nMonday 6 April\n{LONG}\nTuesday, April 7th\n{LONG}")
    assert transcript.speakers[0].attributes == {"age": "31"}
    assert transcript.turns[0].text.split() == LONG.split() * 2


def test_rows_of_questions_and_answers_are_one_interview_unless_they_have_its_id():
    rows = [f"{n},Why {word}?,I think it is {word}." for n, word in enumerate(LONG.split()[1:7], 1)]
    assert len(read("\n".join(["No.,Question,Answer,Code", *rows]), "a.csv").speakers) == 2
    rows = [f"INT{n},Why {word}?,I think {n} is {word}." for n in "123" for word in ("so", "not")]
    assert len(read("\n".join(["interview_id,question,answer", *rows]), "a.csv").speakers) == 4
