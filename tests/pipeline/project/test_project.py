import pytest

from acamrit_pipeline import sausage
from acamrit_pipeline.errors import InputError
from acamrit_pipeline.project.folder import Project, register_outputs
from acamrit_pipeline.project.settings import Settings, save_setting, save_settings


def test_only_transcripts_are_scanned(make_project):
    names = [
        "a.txt",
        "deep/b.vtt",
        "~$a.docx",
        ".hidden/c.txt",
        "Respondents.csv",
        "lexicon/x.tsv",
        "out/t.csv",
        "out/mine.txt",
    ]
    project = Project.at(make_project(dict.fromkeys(names, "x")))
    register_outputs(project.root / "out", ["t.csv"])
    assert sorted(project.scan().files) == ["a.txt", "deep/b.vtt", "out/mine.txt"]


def test_links_never_lead_out_of_the_project(make_project, tmp_path):
    (tmp_path / "other").mkdir()
    (tmp_path / "other/secret.txt").write_text("outside")
    project = Project.at(make_project({"a.txt": "Tea."}))
    (project.root / "b.txt").symlink_to(tmp_path / "other/secret.txt")
    (project.root / "more").symlink_to(tmp_path / "other")
    scan = project.scan()
    assert (list(scan.files), sorted(scan.skipped)) == (["a.txt"], ["b.txt", "more"])

    (project.root / "acamrit.toml").symlink_to(tmp_path / "other/secret.txt")
    with pytest.raises(InputError, match="outside the project"):
        save_setting(project, "norm", "work")
    (project.root / ".acamrit").symlink_to(tmp_path / "other")
    with pytest.raises(InputError, match="is a link"):
        Project.at(project.root)
    assert (tmp_path / "other/secret.txt").read_text() == "outside"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("# ours\nnrom = 'work'", "line 2: no setting is called 'nrom'"),
        ("\n\ndomain = [1]", "line 3: domain must be a list"),
        ("norm = work", "line 1: not valid TOML"),
        ("[roles]\nAnn = 'boss'", "line 2: the role of 'Ann'"),
        ("version = 2", "is version 2"),
        ("lexicons = ['gone.tsv']", "'gone.tsv' is missing"),
        ("lexicons = ['../words.tsv']", "outside the project"),
    ],
)
def test_bad_settings_are_refused_with_the_cause(make_project, settings, message):
    project = Project.at(make_project({"a.txt": "Tea.", "acamrit.toml": settings}))
    with pytest.raises(InputError, match=message):
        sausage.update(project)


def test_saving_a_setting_keeps_comments_and_permissions(make_project):
    project = Project.at(
        make_project({"acamrit.toml": "# ours\n[roles]\nAnn = 'interviewer' # sure\n"})
    )
    path = project.root / "acamrit.toml"
    path.chmod(0o664)
    save_settings(project, "roles", {"a.txt: Bo": "respondent"})
    save_setting(project, "norm", "work")
    settings = Settings.of(project)
    assert (settings.norm, list(settings.roles)) == ("work", ["Ann", "a.txt: Bo"])
    assert "# ours" in path.read_text() and "# sure" in path.read_text()
    assert path.stat().st_mode & 0o777 == 0o664
