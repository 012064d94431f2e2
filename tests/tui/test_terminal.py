"""The app in a real pseudo-terminal."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import sys
import termios

import pytest

from acamrit_pipeline import sausage
from acamrit_pipeline.store import Manifest

LEAVE_ALTERNATE_SCREEN = b"\x1b[?1049l"


class Terminal:
    def __init__(self, arguments, environment):
        self.screen, self.line = pty.openpty()
        fcntl.ioctl(self.line, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.modes, self.drawn = termios.tcgetattr(self.line), b""
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLORTERM", "NO_COLOR")}
        self.app = subprocess.Popen(
            [sys.executable, "-m", "acamrit_tui", *arguments],
            **dict.fromkeys(["stdin", "stdout", "stderr"], self.line),
            env=inherited | {"TERM": "xterm-256color"} | environment,
        )

    def wait_for(self, text):
        while text not in self.drawn:
            assert select.select([self.screen], [], [], 60)[0], self.drawn[-2000:]
            self.drawn += os.read(self.screen, 1 << 16)

    def assert_restored(self):
        self.wait_for(LEAVE_ALTERNATE_SCREEN)
        assert self.app.wait(60) == 0
        assert termios.tcgetattr(self.line) == self.modes


@pytest.fixture
def root(make_project):
    return make_project({"a.txt": "I: How was it?\nR: The coffee is lovely.\n"})


@pytest.fixture
def start(root, tmp_path):
    terminals = []

    def start(*options, **environment):
        terminals.append(Terminal([root, *options], {"XDG_CONFIG_HOME": tmp_path, **environment}))
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.app.kill()
        terminal.app.wait()
        os.close(terminal.screen)
        os.close(terminal.line)


@pytest.mark.parametrize(
    ("environment", "forbidden"),
    [({"NO_COLOR": "1"}, rb"[\[;][349][0-8][;m]"), ({"TERM": "xterm"}, rb"[\[;][34]8;")],
)
def test_it_works_with_no_colour_or_sixteen_and_survives_a_stray_byte(
    start, environment, forbidden
):
    terminal = start(**environment)
    terminal.wait_for(b"Drinks")
    os.write(terminal.screen, b"\xe9?")
    terminal.wait_for(b"Help: Profile")
    assert "›".encode() in terminal.drawn and not re.search(forbidden, terminal.drawn)
    terminal.app.terminate()
    terminal.assert_restored()


def test_q_quits_and_restores_the_terminal(start):
    terminal = start()
    terminal.wait_for(b"Drinks")
    os.write(terminal.screen, b"q")
    terminal.assert_restored()


def test_tagging_outlives_a_hang_up_and_the_next_app_attaches_to_it(start, root):
    store = root / ".acamrit"
    store.mkdir()
    (root / "b.txt").write_text("The dog barks loudly. " * 100_000)
    with sausage.progress.locked(store, print):
        running = sausage.Progress(files=8, files_done=2, share=0.25)
        sausage.progress.write_progress(store, running, 0o600, -1)
        terminal = start()
        terminal.wait_for(b"25%")
    while sausage.read_progress(store).files != 2:
        select.select([], [], [], 0.01)
    terminal.app.send_signal(signal.SIGHUP)
    terminal.assert_restored()
    with sausage.progress.locked(store, lambda _: None):
        assert Manifest.read(store).entries["b.txt"].words == 400_000


def test_headless_draws_a_progress_bar_on_a_terminal(start):
    terminal = start("--headless")
    terminal.wait_for(b"Tagged 1 file")
    assert b"tagging: 1 of 1 files" in terminal.drawn


def test_a_correction_on_screen_survives_the_app_being_killed(start, root, cli):
    terminal = start()
    terminal.wait_for(b"Drinks")
    os.write(terminal.screen, b"C/coffee\r")
    terminal.wait_for(b"line 2")
    os.write(terminal.screen, b"e")
    terminal.wait_for(b"Sense of")
    os.write(terminal.screen, b"tweather\r")
    terminal.wait_for("✓".encode())
    terminal.app.kill()
    assert "W4" in [row["item"] for row in cli("profile", root, "--format", "json").rows]


def test_a_coding_on_screen_survives_the_app_being_killed(start, root, cli):
    terminal = start()
    terminal.wait_for(b"Drinks")
    os.write(terminal.screen, b"C/coffee\r")
    terminal.wait_for(b"line 2")
    os.write(terminal.screen, b"+Taste\r")
    terminal.wait_for(b"Coded Taste")
    terminal.app.kill()
    (row,) = cli("passages", root, "--format", "json").rows
    assert row["categories"] == ["Taste"]
