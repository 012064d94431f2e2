"""Small studies in layouts that researchers use. Each function fills in a `Study`."""

from textwrap import wrap

from tests.pipeline.readers.reading import docx, paragraph, pdf, table
from tests.studies.talk import NAMES, QUESTIONS, initials

THREE = list(enumerate(NAMES[:3]))


def paged(lines, size, head, foot):
    pages = [lines[start : start + size] for start in range(0, len(lines), size)]
    return [[*head(n), *page, *foot(n)] for n, page in enumerate(pages, 1)]


def bold(text):
    return f"<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>{text}</w:t></w:r></w:p>"


def agency_oral_history(study):
    """PDFs with a title block, surnames in capitals, a running head and a dated footer."""
    for n, name in THREE:
        lines = ["CANAL WORKERS ORAL HISTORY PROJECT", "EDITED ORAL HISTORY TRANSCRIPT"]
        lines += [name.upper(), "INTERVIEWED BY JO MARSH", f"LEEDS, YORKSHIRE - {n + 3} MAY 2019"]
        opening = f"Today is May {n + 3}, 2019. This interview with {name} is for the project. "
        for asked, said in study.exchanges(n):
            lines += wrap(f"MARSH: {opening}{asked}", 70)
            lines += wrap(f"{name.split()[1].upper()}: {said}", 70)
            opening = ""
        head, foot = f"Canal Workers Oral History Project {name}", f"{n + 3} May 2019"
        lines.append("[End of interview]")
        pages = paged(lines, 12, lambda _, h=head: [h], lambda page, f=foot: [f"{f} {page}"])
        study.files[f"{name.split()[1]}_5-{n + 3}-19.pdf"] = pdf(*pages)


def segmented_archive(study):
    """Initials for labels, a catalogue record above, and a notice after each segment."""
    for n, name in THREE:
        text = (
            f"Riverside Digital Archive\nVisual History Collection\nTitle: {name} Interview\n"
            f"Narrator: {name}\nInterviewers: Jo Marsh (primary), Bill Hart (secondary)\n"
            f"Location: Seattle, Washington\nDate: June {n + 1}, 2008\nArchive ID: rda-1000-{n}\n\n"
        )
        for k, (asked, said) in enumerate(study.exchanges(n), 1):
            asker = "BH" if k == 4 else "JM"
            text += f"<Begin Segment {k}>\n\n{asker}: {asked}\n\n{initials(name)}: {said}\n\n"
            text += f"<End Segment {k}> - Copyright © 2008 Riverside. All Rights Reserved.\n\n"
        study.files[f"rda-1000-{n}-transcript.txt"] = text


def data_archive_deposit(study):
    """Word files with a depositor's cover sheet, and labels that drift."""
    for n, _ in THREE:
        cover = ["Study Name: Work and Family Life", "Depositor: Marsh, J.", "Interviewer: JM"]
        cover += [f"Interview number: 5407int0{n}", f"Interview ID: g{n + 20}"]
        cover += ["Information about interviewee", f"Date of birth: 193{n}", "Gender: Female"]
        cover += ["Marital status: Married", "Occupation: Retired", "Geographic region: Scotland"]
        askers = ["I:", "I:", "Int:", "I :", "I;", "I:"]
        answerers = ["R:", "R:", "Resp:", "R", "R.", "r:"]
        turns = [
            line
            for asker, answerer, (asked, said) in zip(askers, answerers, study.exchanges(n))
            for line in (f"{asker}\t{asked}", f"{answerer}\t{said}")
        ]
        study.files[f"5407int0{n}.docx"] = docx(*cover, *turns, "END OF INTERVIEW")


def podcast_with_two_hosts(study):
    """Markdown, with breaks, escaped marks and answers of several paragraphs."""
    for n, name in enumerate(NAMES):
        turns = [f"**Jo Marsh:** We have {name} on the show today. I have been excited all week."]
        turns.append("**Bill Hart:** Same here. I once tried this work myself and I was hopeless.")
        for k, (asked, said) in enumerate(study.exchanges(n)):
            turns.append(f"**{'Bill Hart' if k in (1, 3) else 'Jo Marsh'}:** {asked}")
            stamp = f"\\[00:1{k}:03.12\\] " * (k == 2)
            turns.append(f"**{name}:** {stamp}" + said.replace(". ", ".\n\n", 1))
            if k == 2:
                turns.append("**Break:** \\[00:20:11.05\\]")
        turns.append("**Bill Hart:** \\[laughs\\] I love that. We will put it in the notes.")
        study.files[f"the-workshop-{n + 101}.md"] = "\n\n".join(turns)


def podcast_web_page(study):
    """A page saved as text: a preamble, a list of chapters, and a name above each timed turn."""
    chapters = ["Introduction", "Childhood", "First job", "Daily life", "Hard work", "Leaving"]
    for n, name in THREE:
        lines = [f"Transcript for {name}: Work and Memory | The Jo Marsh Podcast #{n + 40}"]
        lines += [
            f"This is a transcript of episode {n + 40}. The timestamps are clickable links that "
            "take you to that point in the video. Please note that it may have errors.",
            "Table of Contents",
            *(f"{k}:00 – {chapter}" for k, chapter in enumerate(chapters)),
        ]
        for k, (asked, said) in enumerate(study.exchanges(n)):
            first, _, rest = said.partition(". ")
            lines += [chapters[k], "Jo Marsh", f"(00:0{k}:00) {asked}", name]
            lines += [f"(00:0{k}:10) {first}" + "." * bool(rest)]
            lines += [f"(00:0{k}:40) {rest}"] * bool(rest)
        study.files[f"episode-{n + 40}.txt"] = "\n".join(lines)


def focus_groups_on_letterhead(study):
    """Word files with an address, consent boxes, a list of those present, and loose labels."""
    for group in range(3):
        blocks = ["University of Northfield", "School of Health Sciences, 12 College Road, NF1 2AB"]
        blocks += ["Tel: 01632 960 001 | www.northfield.example", f"Focus Group {group + 1}"]
        blocks += [
            "All participants gave written consent to be recorded. Names have been removed.",
            "☒ Consent forms collected   ☒ Recorder checked   ☐ Vouchers given",
            "Facilitator: Jo Marsh",
            "Participants:",
            *(f"P{p + 1} – {'female' if p else 'male'}, {30 + 7 * p + group}" for p in range(3)),
        ]
        spellings = ["P{}:", "Participant {}:", "P {}:", "P{} :", "P{}:", "p{}:"]
        for k, asked in enumerate(QUESTIONS):
            if k in (0, 4):
                blocks.append("Warm-up" if k == 0 else "Reasons for leaving")
            blocks.append(f"{'Facilitator' if k % 2 else 'F'}: {asked}")
            for p in range(3):
                said = study.answer((p + group + k) % 4, k, who=(group, p))
                blocks.append(f"{spellings[k].format(p + 1)} {said}")
            if k == 3:
                blocks.append("All: (laughter)")
        blocks.append("This study was approved by the Northfield ethics committee (ref. 19/042).")
        study.files[f"FG{group + 1}.docx"] = docx(*blocks)


def counselling_from_captions(study):
    """`T` and `C` with tabs, in lower case with no punctuation, and mostly reflections."""
    reflections = ["so it's been on your mind", "mm-hmm", "you're not sure that it was worth it"]
    for n in range(4):
        lines = []
        for k in range(6):
            said = "".join(c for c in study.answer(n, k).lower() if c not in ".,?")
            turns = [f"T:\t{reflections[k % 3]}", f"C:\t{said}"]
            lines += turns[1:] if k == 0 and n % 2 else turns
        study.files[f"{'high' if n < 2 else 'low'}_{n:03}.txt"] = "\n".join(lines)


def think_aloud_study(study):
    """A tool's export, with two researchers by name, tasks typed in, and actions in brackets."""
    for n, _ in THREE:
        lines = [f"P{n + 1} session", "Tue, Mar 05, 2024 10:30AM • 41:07", "SUMMARY KEYWORDS"]
        lines += ["list, shop, money, people", "SPEAKERS", f"Jo Marsh, P{n + 1}, Bill"]
        for k, (asked, said) in enumerate(study.exchanges(n)):
            if k in (2, 4):
                lines.append(f"Task {k // 2}: Find last month's orders and export them")
            lines += [f"Jo Marsh  0{k}:02\n{asked}", f"P{n + 1}  0{k}:15\n{said}"]
            if k == 2:
                lines.append("(participant scrolls down and opens the second tab)")
            if k == 4 and n != 1:
                lines.append(
                    "Bill  04:50\nSorry, can I jump in? Could you share your screen again?"
                )
        lines.append("Transcribed by https://otter.ai")
        study.files[f"P{n + 1}_otter.txt"] = "\n\n".join(lines)


def lessons_on_video(study):
    """A time, `T` or a pupil's code, and a sentence, with tabs; the teacher says most."""
    teaching = [
        "Okay, books open at page forty. Today we are going to read what people told the museum.",
        "I want everyone to listen to this one carefully, because it comes up in the test.",
        "Good. Now the next part. Who has got it?",
    ]
    for lesson in range(3):
        lines = [f"Lesson {lesson + 1}: Local history", "Grade 8", ""]
        for k in range(6):
            lines += [f"00:0{k}:0{t}\tT\t{text}" for t, text in enumerate(teaching)]
            said = study.answer((lesson + k) % 4, k, who=(lesson, k % 2)).split(". ")
            lines += [f"00:0{k}:3{t}\t{('S1', 'S2')[k % 2]}\t{s}" for t, s in enumerate(said)]
        study.files[f"lesson{lesson + 1}.txt"] = "\n".join(lines)


def inquiry_testimony(study):
    """A court reporter's pages: numbered lines, `Q.` and `A.`, and the firm's name at the foot."""
    for n, name in THREE:
        lines = ["CANAL SAFETY INQUIRY", f"Interview of {name.upper()}", "EXAMINATION"]
        lines.append("BY MS. MARSH:")
        for asked, said in study.exchanges(n):
            lines += wrap(f"Q.   {asked}", 52) + wrap(f"A.   {said}", 52)
        lines.append("(Whereupon, the interview was concluded.)")
        numbered = [f"{k % 12 + 1:>2}   {line}" for k, line in enumerate(lines)]
        pages = paged(
            numbered,
            12,
            lambda page: [f"{'':50}Page {page}"],
            lambda _: ["Northern Reporting Services", "(555) 010-0199"],
        )
        study.files[f"{name}.txt"] = "\n\f".join("\n\n".join(page) for page in pages)


def interviews_by_email(study):
    """The same sheet of plain questions, sent to everyone and sent back filled in."""
    for n, _ in THREE:
        blocks = ["Working Lives: written interview"]
        blocks.append(
            "Thank you for taking part. Please type below each question. Your answers are "
            "confidential, and you may withdraw at any time."
        )
        for k, (asked, said) in enumerate(study.exchanges(n)):
            asked = {1: "Please describe your first job.", 3: "Was it hard work?"}.get(k, asked)
            blocks += [asked, *said.replace(". ", ".\n", 1).split("\n")]
        blocks.append("Please return this form to j.marsh@northfield.example by 1 June.")
        study.files[f"reply {n + 1}.docx"] = docx(*blocks)


def table_with_notes_below(study):
    """A Word table of details, a table of numbered turns, and the interviewer's notes."""
    for n, _ in THREE:
        details = table(
            ("Participant", f"N0{n + 1}"),
            ("Role", "Ward nurse"),
            ("Interviewer", "Dr Jo Marsh"),
            ("Length of recording", "41 minutes"),
        )
        rows = [("No.", "Speaker", "Transcript")]
        for k, (asked, said) in enumerate(study.exchanges(n)):
            rows += [(f"{2 * k + 1}", "JM", asked), (f"{2 * k + 2}", "Nurse", said)]
        notes = [
            paragraph("Post-interview reflections", "Heading2"),
            f"She seemed tired, and we were interrupted {n + 2} times. Follow up on the rota.",
        ]
        study.files[f"N0{n + 1}.docx"] = docx(details, "", table(*rows), *notes)


def consultations_by_line(study):
    """A conversation analyst's layout: every line numbered, short labels, and timed pauses."""
    for n, _ in THREE:
        lines = []
        for k, (asked, said) in enumerate(study.exchanges(n)):
            for label, text in (("Doc:", asked), ("Pat:", said)):
                lines += [f"{'' if t else label:<7}{s}" for t, s in enumerate(wrap(text, 48))]
            if k % 2:
                lines.append(f"{'':7}(0.{k})")
        numbered = (f"{k:02}  {line}" for k, line in enumerate(lines, 1))
        study.files[f"GP{n + 1}.txt"] = f"Extract {n + 1} [GP{n + 1}: 02:15]\n" + "\n".join(
            numbered
        )


def thesis_appendix(study):
    """Every interview in one Word file, under a pseudonym, with the questions in bold."""
    blocks = [paragraph("Appendix C: Interview transcripts", "Heading1")]
    blocks.append("The interviews are given in the order in which they took place.")
    for n, name in enumerate(NAMES):
        blocks.append(paragraph(f"C.{n + 1} {name.split()[0]} (aged {61 + n})", "Heading2"))
        for asked, said in study.exchanges(n):
            blocks += [bold(asked), said]
    study.files["Appendix C.docx"] = docx(*blocks)


def video_calls_with_paperwork(study):
    """Captions in which the researcher's name varies, a copy of one, and the study's forms."""
    hosts = ["Jo Marsh", "Marsh, Jo (Health Sciences)", "Jo Marsh (she/her)", "Jo"]
    for n, name in enumerate(NAMES):
        guest = [name, "iPhone", name.lower(), f"{name} - Acme"][n]
        turns = [(guest, study.says(n, "Hello? Can you hear me? Is this thing on?"))]
        for asked, said in study.exchanges(n):
            turns += [(hosts[n], asked), (guest, said)]
        cues = (
            f"{k + 1}\n00:{k:02}:00.000 --> 00:{k:02}:50.000\n{who}: {text}"
            for k, (who, text) in enumerate(turns)
        )
        study.files[f"raw/call{n + 1}.transcript.vtt"] = "WEBVTT\n\n" + "\n\n".join(cues)
        if n == 0:
            study.files["call1.docx"] = docx(*(f"{who}: {text}" for who, text in turns))
    study.files["Interview questions.docx"] = docx("Interview questions", *QUESTIONS)
    study.files["Participant Consent.docx"] = docx(
        "I have read the information sheet and I agree to take part.",
        "Name: ______",
        "Date: ______",
    )


LAYOUTS = [
    *(agency_oral_history, segmented_archive, data_archive_deposit, podcast_with_two_hosts),
    *(podcast_web_page, focus_groups_on_letterhead, counselling_from_captions, think_aloud_study),
    *(lessons_on_video, inquiry_testimony, interviews_by_email, table_with_notes_below),
    *(consultations_by_line, thesis_appendix, video_calls_with_paperwork),
]
