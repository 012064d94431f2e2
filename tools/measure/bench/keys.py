"""Times the app in a real terminal: from a key to the first byte back, and to the last."""

from __future__ import annotations

import fcntl
import os
import pty
import select
import shutil
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from acamrit_pipeline.project.folder import EDITS
from tools.measure.bench.commands import MEANING, QUERY, report, run

_DOWN, _END, _BACK = "\x1b[B", "\x1b[F", "\x7f"
_QUIET_SECONDS = 0.25
_AT_REST = 0.1  # the share of a quiet spell for which an app with nothing to do may still run
# What is timed, the keys that lead up to it, and the key itself.
_ON_WORDS = [
    ("move down", [], _DOWN),
    ("a field's words", [], "w"),
    ("back", [], _BACK),
    ("profile by link", ["b", "link"], "\r"),
    ("profile by category", ["b", "category"], "\r"),
    ("profile by word", ["b", "word"], "\r"),
    ("filter", ["/"], "g"),
    ("a row's lines", ["\r"], "\r"),
    ("search for a word", ["/", "good"], "\r"),
    ("search for three terms", ["/", QUERY], "\r"),
    ("search for *the*", ["/", "the"], "\r"),
    ("jump to the last hit", [], _END),
    ("sort the hits", ["s", "R1"], "\r"),
    ("open Postedit on a hit", [], "e"),
    ("open Classification", [], "L"),
    ("compare groups", [], "c"),
]
_ON_PASSAGES = [
    ("people by question", [], "2"),
    ("read a word's passages", ["C", "/", "good", "\r"], "r"),
    ("search by meaning", ["/", MEANING], "\t"),
    ("more like this", [], "~"),
    ("themes", ["P"], "2"),
    ("opinions", [], "3"),
    ("categories", [], "4"),
    ("suggestions for a category", [], "e"),
    ("yes to a passage", [], "+"),
    ("no to the next", [], "-"),
]
_IN_POSTEDIT = [("correct a tag", ["n"], "2"), ("correct another", ["n"], "2")]


class Terminal:
    """A pseudo-terminal of 80 by 24, with the app running in it."""

    def __init__(self, folder: Path) -> None:
        self.screen, far_end = pty.openpty()
        fcntl.ioctl(far_end, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.started = time.perf_counter()
        self.app = subprocess.Popen(
            [sys.executable, "-m", "acamrit_tui", folder],
            stdin=far_end,
            stdout=far_end,
            stderr=far_end,
            env=os.environ | {"TERM": "xterm-256color"},
        )
        os.close(far_end)

    def wait_for(self, text: str) -> float:
        """Seconds from the start until some text is drawn."""
        drawn = b""
        while text.encode() not in drawn:
            drawn = drawn[-100:] + os.read(self.screen, 1 << 16)
        return time.perf_counter() - self.started

    def press(self, keys: str) -> list[float]:
        """When output came, in milliseconds after the keys, until the app had come to rest."""
        os.write(self.screen, keys.encode())
        pressed, times = time.perf_counter(), []
        while True:
            busy = sum(self.processor())
            if select.select([self.screen], [], [], _QUIET_SECONDS)[0]:
                os.read(self.screen, 1 << 16)
                times.append(1000 * (time.perf_counter() - pressed))
            elif sum(self.processor()) - busy < _AT_REST * _QUIET_SECONDS:
                return times

    def first_answer(self, keys: str) -> float:
        """Milliseconds until any output, however busy the app is."""
        while select.select([self.screen], [], [], 0.1)[0]:
            os.read(self.screen, 1 << 16)
        pressed = time.perf_counter()
        os.write(self.screen, keys.encode())
        select.select([self.screen], [], [], 10)
        return 1000 * (time.perf_counter() - pressed)

    def processor(self) -> tuple[float, float]:
        """The seconds for which the app's threads have run, and have waited for a core."""
        running = waiting = 0
        for thread in Path(f"/proc/{self.app.pid}/task").iterdir():
            with suppress(OSError):
                ran, waited, _ = map(int, (thread / "schedstat").read_text().split())
                running, waiting = running + ran, waiting + waited
        return running / 1e9, waiting / 1e9

    def wait_for_children(self) -> None:
        """Until the app has no process working for it, and has taken in what they left."""
        states = ["ps", "-o", "state=", "--ppid", str(self.app.pid)]
        self.press("")
        while subprocess.run(states, capture_output=True, check=False).stdout.strip(b"Z\n"):
            self.press("")
        self.press("")

    def megabytes(self) -> float:
        """The most memory so far."""
        status = Path(f"/proc/{self.app.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024

    def close(self) -> None:
        self.app.terminate()
        self.app.wait()
        os.close(self.screen)


def time_app(folder: Path, *, passages: bool = True) -> None:
    """Each key is timed with the app at rest. What the keys decide is then thrown away."""
    name = f"{folder.name}, app"
    with _opened(folder) as terminal:
        terminal.wait_for("People")
        terminal.wait_for_children()
        report(f"{name}: at rest after", f"{time.perf_counter() - terminal.started:.1f} s")
        _time_keys(terminal, name, _ON_WORDS + _ON_PASSAGES * passages)
        report(f"{name}: memory", f"{terminal.megabytes():,.0f} MB")
    time_opening(folder)


def time_opening(folder: Path) -> None:
    """To a filled profile, and then at once to Postedit."""
    name = f"{folder.name}, app"
    with _opened(folder) as terminal:
        report(f"{name}: first frame", f"{terminal.wait_for('rofile'):.2f} s")
        filled, used = terminal.wait_for("People"), terminal.processor()[0]
        report(f"{name}: filled profile", f"{filled:.2f} s ({used:.2f} of CPU)")
        os.write(terminal.screen, b"E")
        seconds, used = terminal.wait_for(", line") - filled, terminal.processor()[0] - used
        figure = f"{seconds:.2f} s ({used:.2f} of CPU), {terminal.megabytes():,.0f} MB"
        report(f"{name}: then Postedit", figure)
        terminal.wait_for_children()
        _time_keys(terminal, name, _IN_POSTEDIT)


@contextmanager
def _opened(folder: Path) -> Iterator[Terminal]:
    journal = folder / EDITS
    earlier = journal.read_bytes() if journal.exists() else b""
    with closing(Terminal(folder)) as terminal:
        yield terminal
    journal.unlink(missing_ok=True)
    if earlier:
        journal.write_bytes(earlier)


def _time_keys(terminal: Terminal, name: str, actions: list[tuple[str, list[str], str]]) -> None:
    for action, lead_up, key in actions:
        for keys in lead_up:
            terminal.press(keys)
        before, times = terminal.processor()[0], terminal.press(key)
        used = 1000 * (terminal.processor()[0] - before)
        if times:
            figure = f"{times[-1]:,.0f} ms ({used:,.0f} of CPU); answers in {times[0]:,.0f} ms"
        else:
            figure = "the key did nothing"
        report(f"{name}: {action}", figure)


def time_keys_while_tagging(folder: Path) -> None:
    shutil.rmtree(folder / ".acamrit")
    terminal = Terminal(folder)
    terminal.wait_for("People")
    answers = sorted(terminal.first_answer(_DOWN) for _ in range(40))
    figure = f"median {answers[20]:.0f} ms, worst {answers[-1]:.0f} ms"
    report(f"{folder.name}, app: 40 keys while the pipeline runs", figure)
    terminal.close()
    run(folder, "--headless")  # waits for the run that the app left going
