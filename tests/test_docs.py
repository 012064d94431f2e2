"""The manual's examples run, in order, each page in a folder of its own."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.project.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    found = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.M | re.S)
    return [body for kind, body in found if kind in language]


def commands(page):
    """Those that need no file of the reader's own, which the manual writes in capitals."""
    lines = (line for block in blocks(page, ("sh", "")) for line in block.splitlines())
    calls = [
        shlex.split(line, comments=True)[1:] for line in lines if line.startswith("acamrit-tui ")
    ]
    return [call for call in calls if not any(re.fullmatch(r"[A-Z]{4,}\S*", word) for word in call)]


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    folder = tmp_path_factory.mktemp("docs") / "study"
    subprocess.run([sys.executable, "-m", "acamrit_tui", "demo", folder, "--headless"], check=True)
    return folder


@pytest.mark.parametrize(
    "page", [p for p in PAGES if commands(p) or blocks(p, ["python"])], ids=lambda page: page.name
)
def test_a_pages_commands_and_code_run(page, sample, cli, tmp_path, monkeypatch):
    shutil.copytree(sample, tmp_path / "study")
    monkeypatch.chdir(tmp_path)
    for call in commands(page):
        result = cli(*call)
        assert result.status == 0 and result.out + result.err, (call, result.err)
    for code in blocks(page, ["python"]):
        exec(code, {})


def test_the_example_settings_are_valid(make_project):
    (example,) = blocks(ROOT / "docs/reference/projects.md", ["toml"])
    assert Settings.of(Project.at(make_project({"acamrit.toml": example}))).norm == "work"


def headings(page):
    """As a link names them."""
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, heading in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        assert not heading or heading in headings(target), f"{file}#{heading}"


def test_the_shell_completes_commands_and_options(cli, monkeypatch):
    monkeypatch.setenv("_ACAMRIT_TUI_COMPLETE", "complete_bash")
    for line, offered in [("conc", "concordance"), ("profile x --pro", "--pronouns")]:
        monkeypatch.setenv("COMP_WORDS", f"acamrit-tui {line}")
        monkeypatch.setenv("COMP_CWORD", str(len(line.split())))
        assert cli().out.split() == [offered]


def test_the_page_of_keys_is_what_the_app_has(tmp_path):
    from acamrit_tui.tui.app import AcamritApp
    from tools.manual import key_tables

    tables = "".join(key_tables(AcamritApp(Project.at(tmp_path))))
    assert tables in (ROOT / "docs/reference/keys.md").read_text(), "run python -m tools.manual"
