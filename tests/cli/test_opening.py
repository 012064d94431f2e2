import subprocess
import sys

GOOD = "<person id=R1 age=59 sex=f>\n<q> And the price?\n<r> Fine. The seats are good.\n"


def test_headless_tags_what_changed_and_summarises(cli, make_project):
    root = make_project({"a.txt": GOOD})
    first, second = cli(root, "--headless"), cli("--headless", root)
    assert first.status == second.status == 0
    assert "1 file, 1 respondent, 5 words (and 3 by interviewers)" in first.out
    assert "Tagged 1 file" in first.out and "Tagged 0 files" in second.out


def test_bad_files_are_named_and_the_rest_still_run(cli, make_project):
    bad = {"empty.txt": "", "binary.txt": bytes(range(256)), "head.txt": "\n<person age=5\n<r> Hi."}
    root = make_project({"a.txt": GOOD, **bad})
    for result in (cli(root, "--headless"), cli("people", root, "--format", "json")):
        assert result.status == 1
        assert all(name in result.err for name in bad) and "head.txt, line 2" in result.err
    assert [row["id"] for row in result.rows if row["role"] == "respondent"] == ["R1"]


def test_an_empty_or_missing_folder_says_what_to_do(cli, tmp_path):
    for folder in (tmp_path, tmp_path / "nowhere"):
        result = cli(folder, "--headless")
        assert result.status == 1 and "acamrit-tui demo" in result.err
    assert not list(tmp_path.iterdir())


def test_a_wrong_call_exits_with_2(cli, make_project):
    root = make_project({"a.txt": GOOD})
    assert cli("people", root, "--where", "colour=red").status == 2
    assert cli("people", root, "--format", "yaml").status == 2
    assert cli("tag", root / "a.txt", "--format", "yaml").status == 2


def test_status_lists_duplicates_and_unmatched_people(cli, make_project):
    long = GOOD + "<r> I like the tea. " * 20
    root = make_project(
        {"a.txt": long, "b.txt": long, "c.doc": "x", "respondents.csv": "id,x\nR2,1"}
    )
    result = cli("status", root)
    assert (
        "b.txt: copy: a duplicate: a.txt is used" in result.out and "c.doc: skipped" in result.out
    )
    assert "no row for: R1" in result.err and "no speaker for: R2 (line 2)" in result.err


def test_demo_copies_the_sample_but_never_over_other_files(cli, tmp_path):
    assert "24 respondents" in cli("demo", tmp_path / "sample", "--headless").out
    (tmp_path / "sample/interview-01.txt").unlink()
    assert "23 respondents" in cli("demo", tmp_path / "sample", "--headless").out
    assert "other files" in cli("demo", tmp_path, "--headless").err


def test_batch_commands_never_import_textual(make_project):
    command = [sys.executable, "-X", "importtime", "-m", "acamrit_tui"]
    run = subprocess.run(
        [*command, make_project({"a.txt": GOOD}), "--headless"], capture_output=True, text=True
    )
    assert run.returncode == 0 and "numpy" in run.stderr and "textual" not in run.stderr


def test_watch_tags_files_as_they_are_dropped_in(make_project):
    root = make_project({"a.txt": GOOD})
    command = [sys.executable, "-m", "acamrit_tui", root, "--headless", "--watch"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        try:
            assert "1 file," in child.stdout.readline()
            (root / "b.txt").write_text("I like tea.")
            assert "2 files," in next(line for line in child.stdout if "respondent" in line)
        finally:
            child.terminate()


def test_on_windows_it_says_where_to_run(cli, monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    assert "WSL" in cli("--help").status
