"""Small projects from which something private once got out. The people are invented."""

import os
import re
import stat

import pytest

SHEET_COLUMNS = {
    "P01.txt": ("Interviewer: How was the clinic?\nRespondent: The clinic was good.\n"),
    "P02.txt": ("Interviewer: How was the clinic?\nRespondent: The clinic was slow.\n"),
    "respondents.csv": (
        "id,sex,date of birth,post code,cell,street,NHS number,next of "
        "kin,notes,e-mail,Emails,whatsapp,employer\n"
        "P01,f,1984-03-02,ZZ7 8AB,415.555.0134,14 Mill Lane,999 777 3456,Vikram "
        "Raghunathan,Priya asked us not to tell her "
        "husband,priya.r@example.org,priya.r@example.org,7700900123,Beckside Primary\n"
        "P02,m,1961-11-30,ZZ6 2QT,415.555.0199,3 Tanpit Road,999 476 5919,Edith Marsh,HIV "
        "positive; do not ring at work,tom@example.org,tom@example.org,7700900999,Oldtown "
        "Council\n"
    ),
}
CONTACTS = {
    "P01.txt": (
        "Interviewer: How was the clinic?\n"
        "Respondent: My name is Priya Raghunathan and I thought the clinic was good. My "
        "daughter Anjali came with me to see Dr Okonkwo in Harrow Beck.\n"
        "Interviewer: Can we ring you?\n"
        "Respondent: The clinic can ring 07700 900123 or 07700.900.124 or +44 (0)7700 900125 "
        "or 415.555.0134 or 415 555 0135 or 4155550136 or 555-0137 or 1-415-555-0138 or (415)"
        " 555 0139 or 98765 43210 any time. The clinic has priya.r@example.org on file. The "
        "clinic is near 14 Mill Lane, ZZ7 8AB. The clinic can see my page at "
        "https://example.org/in/priya-raghunathan or @priya_r88 too.\n"
    ),
    "P02.txt": (
        "Interviewer: How was the clinic?\n"
        "Respondent: The clinic was slow. The clinic has my NHS number, 999 476 5919.\n"
    ),
}
FRONT_MATTER = {
    "P02.txt": (
        "Interview with Mark Hill, 14 Elm Road, Oldtown\n"
        "\n"
        "Interviewer: How was the bus?\n"
        "Respondent: The bus is slow.\n"
        "Interviewer: And the driver?\n"
        "Respondent: Fine.\n"
    ),
    "P03.txt": (
        "Interviewer: How was the bus?\n"
        "Respondent: The bus is slow.\n"
        "Interviewer: And the driver?\n"
        "Respondent: Fine.\n"
        "\n"
        "Field notes: Mrs Achebe smelled of drink, safeguarding referral made\n"
    ),
    "P04.txt": (
        "Participant: Gwen Farrow\n"
        "Date: 2 May\n"
        "\n"
        "I: How was the bus?\n"
        "R: The bus is slow.\n"
        "I: And the driver?\n"
        "R: Fine.\n"
    ),
}
NAMES = {
    "P02.txt": (
        "Interview with Mark Hill, 14 Elm Road\n"
        "Date: 2 May\n"
        "\n"
        "Interviewer: So, Mark Hill, how was the bus?\n"
        "Respondent: I am Mark Hill and the bus is slow.\n"
    ),
    "a.txt": (
        "Interviewer: Thanks Liz. How was the bus?\n"
        "Elizabeth Moss: The bus was late, and moss is my name. People on the bus call me "
        "Liz. Elizabeth2024 is my login on the bus app.\n"
    ),
    "b.txt": (
        "Interviewer: How was the bus?\n"
        "Zoë Müller-Ødegård: On the bus I am Zoe Mueller or Odegard or Ødegård.\n"
    ),
    "forms.csv": (
        "Timestamp,What is your name?,Your email,Which school does your child "
        "attend?,Instagram,Who is your manager?,Why do you take the bus?\n"
        "2024/05/01 10:00,Hamid Rahimi,hr@example.org,St Annes Primary,@hamid_r,Joan "
        "Pike,Hamid here and the bus is cheap for me.\n"
        "2024/05/01 10:05,Greta Lindqvist,gl@example.org,Oakfield,@gretal,Joan Pike,I take "
        "the bus as I have no car.\n"
    ),
}
HANDLE = {
    "a.txt": (
        "Interviewer: Where can people find you?\n"
        "Ann Leeson: I am Ann Leeson, and I post as @AnnLeeson most days.\n"
    ),
}
DIAGNOSES = {
    "ann.txt": (
        "Interviewer: How was the bus?\n"
        "Ann Lee: The fare is too high for me since my divorce from Zebedee. I take the coach"
        " on Sundays.\n"
    ),
    "bob.txt": (
        "Interviewer: How was the bus?\n"
        "Bob Ray: The fare went up again last winter. The driver is fine and the stop is "
        "near.\n"
    ),
    "respondents.csv": ("name,diagnosis\nAnn Lee,bipolar\nBob Ray,none\n"),
}


def leaks(texts, pattern):
    found = {name: re.findall(pattern, text, re.IGNORECASE) for name, text in texts.items()}
    return {name: own for name, own in found.items() if own}


def test_a_sheets_private_columns_are_left_out(make_project, exported):
    texts = exported(make_project(SHEET_COLUMNS))
    private = "1984-03-02|Vikram|HIV pos|Tanpit|777 3456|7700900123|Beckside|ZZ7|example.org"
    assert leaks(texts, private) == {}
    assert texts["people.csv"].splitlines()[1].startswith("id,role,words,attributes.sex,documents")


def test_contacts_and_other_people_go_from_quotes_and_word_lists(cli, make_project, exported):
    root = make_project(CONTACTS)
    cli("quotes", root, "--mark", "clinic")
    texts = exported(root)
    private = r"(?<![\w.])(07700|013\d|43210|5919|8AB)\b|Mill Lane|ZZ7|priya|Anjali|Okonkwo|Harrow"
    assert leaks(texts, private) == {}
    assert "The clinic is near [address], [postcode]." in texts["quotes.csv"]
    assert "My name is [name] and I thought the clinic was good." in texts["quotes.csv"]


@pytest.mark.parametrize("options", [[], ["--real-names"]])
def test_no_note_quotes_what_was_left_out(make_project, exported, options):
    texts = exported(make_project(FRONT_MATTER), *options)
    assert leaks(texts, "Elm Road|Achebe|safeguarding") == {}
    assert "left out" in texts["files.csv"]


def test_nicknames_spellings_logins_and_a_forms_columns_go(cli, make_project, exported):
    root = make_project(NAMES)
    cli("quotes", root, "--mark", "bus")
    private = r"Liz\b|Elizabeth2024|Mueller|Odegard|Mark Hill|Hamid|gretal|Joan Pike|Oakfield"
    assert leaks(exported(root), private) == {}


def test_a_handle_goes(make_project, exported):
    assert leaks(exported(make_project(HANDLE)), "leeson") == {}


@pytest.mark.parametrize(
    ("name", "mode", "wanted"),
    [
        ("respondents.csv", 0o600, 0o600),
        (".", 0o700, 0o600),
        (".", 0o750, 0o640),
        (".", 0o755, 0o644),
    ],
)
def test_exports_are_no_more_readable_than_the_project(
    cli, make_project, tmp_path, name, mode, wanted
):
    before = os.umask(0o022)
    try:
        root, out = make_project(DIAGNOSES), tmp_path / "out"
        (root / name).chmod(mode)
        cli(root, "--headless", "--out", out)
    finally:
        os.umask(before)
    assert {stat.S_IMODE(path.stat().st_mode) for path in out.iterdir()} == {wanted}
    assert out.stat().st_mode & 0o666 == wanted


def test_tagged_text_has_no_cell_that_a_spreadsheet_would_run(cli, make_project):
    root = make_project({"=1+1.txt": "I: How was the bus?\nR: The bus is late - again.\n"})
    cli("edit", root, "late", "--set", "lemma==HYPERLINK(1)")
    cells = set(re.split("[\t\n]", cli("tagged", root).out))
    assert {"'=1+1.txt", "'=HYPERLINK(1)", "-"} <= cells
    assert not [cell for cell in cells if cell.startswith("=")]


@pytest.mark.parametrize("options", [[], ["--real-names"]])
def test_a_hidden_passage_that_is_lost_stops_an_export(cli, make_project, tmp_path, options):
    files = {"a.txt": "R: My boss steals.\n", "acamrit.toml": 'hide = ["My manager steals."]'}
    result = cli(make_project(files), "--headless", "--out", tmp_path / "out", *options)
    assert result.status == 1 and "My manager steals" in result.err
    assert not (tmp_path / "out").exists()
