from tests.pipeline.readers.reading import notes, read

FILES = {
    "a.txt": "Tom: How was the café?\nZoë O'Neil: It was late & dear.\nTom: Why?\nZoë O'Neil: Ice.",
    "b.txt": "<person age=34>\n<q> And you?\n<r> I walk.",
}
NAMES = {"tei": "a.xml", "usas": "a.txt", "bnc": "a.sgml", "usas-vertical": "a.txt"}
NAMES |= {"cwb": "a.vrt", "conllu": "a.conllu"}


def test_tagged_text_reads_back_with_its_speakers_and_roles(cli, make_project):
    project = make_project(FILES)
    for format, name in NAMES.items():
        transcript = read(cli("tagged", project, "--format", format).out, name)
        assert [(own.label, own.role) for own in transcript.speakers] == [
            *(("Tom (a)", "interviewer"), ("Zoë O'Neil (a)", "respondent")),
            *(("Interviewer (b)", "interviewer"), ("b", "respondent")),
        ], format
        assert [len(turn.text.split()) for turn in transcript.turns] == [5, 6, 2, 2, 3, 3], format
        assert transcript.given, format
        assert format != "tei" or transcript.speakers[3].attributes == {"age": "34"}


def test_our_report_is_no_transcript(cli, make_project, tmp_path):
    cli(make_project(FILES), "--headless", "--out", tmp_path / "out")
    report = read((tmp_path / "out/report.html").read_bytes(), "report.html")
    assert "acamrit-tui wrote" in notes(report, "left out")
