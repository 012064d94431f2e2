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
from pathlib import Path

from tools.measure.bench.commands import QUERY, report, run

_DOWN, _END, _BACK = "\x1b[B", "\x1b[F", "\x7f"
_QUIET_SECONDS = 1.0
# What is timed, the keys that lead up to it, and the key itself.
_ACTIONS = [
    ("move down", "", _DOWN),
    ("drill to a field's words", "", "w"),
    ("back", "", _BACK),
    ("profile by word", "bword", "\r"),
    ("filter", "/", "g"),
    ("open a row's lines", "\r", "\r"),
    ("query: word", "/good", "\r"),
    ("query: three terms", f"/{QUERY}", "\r"),
    ("query: the", "/the", "\r"),
    ("jump to the last hit", "", _END),
    ("sort the hits", "sR1", "\r"),
    ("open Postedit on a hit", "", "e"),
    ("open Classification", "", "L"),
    ("compare groups", "", "c"),
    ("help", "", "?"),
]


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

    def press(self, keys: str, quiet: float = _QUIET_SECONDS) -> list[float]:
        """When output came, in milliseconds after the keys, until there was no more."""
        os.write(self.screen, keys.encode())
        pressed, times, wait = time.perf_counter(), [], quiet
        while select.select([self.screen], [], [], wait)[0]:
            drawn = os.read(self.screen, 1 << 16)
            times.append(1000 * (time.perf_counter() - pressed))
            wait = 10 * quiet if b"working" in drawn else quiet
        return times

    def status(self) -> tuple[float, float]:
        """Processor seconds so far, and the most memory in MB."""
        fields = Path(f"/proc/{self.app.pid}/stat").read_text().split()
        memory = Path(f"/proc/{self.app.pid}/status").read_text().split("VmHWM:")[1].split()[0]
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK"), int(memory) / 1024

    def close(self) -> None:
        self.app.terminate()
        self.app.wait()
        os.close(self.screen)


def time_app(folder: Path) -> None:
    terminal, name = Terminal(folder), f"{folder.name}, app"
    report(f"{name}: first frame", f"{terminal.wait_for('rofile'):.2f} s")
    report(f"{name}: filled profile", f"{terminal.wait_for('People'):.2f} s")
    terminal.press("", 3)
    before, sent = terminal.status()[0], terminal.press("", 5)
    report(
        f"{name}: idle for 5 s", f"{terminal.status()[0] - before:.2f} s of CPU, {len(sent)} writes"
    )
    for action, lead_up, key in _ACTIONS:
        for keys in filter(None, (lead_up[:1], lead_up[1:])):
            terminal.press(keys, 0.4)
        times = terminal.press(key)
        report(f"{name}: {action}", f"answers in {times[0]:.0f} ms, done in {times[-1]:.0f} ms")
    report(f"{name}: memory", f"{terminal.status()[1]:,.0f} MB")
    terminal.close()


def time_keys_while_tagging(folder: Path) -> None:
    shutil.rmtree(folder / ".acamrit")
    terminal = Terminal(folder)
    terminal.wait_for("People")
    answers = sorted(terminal.press(_DOWN, 0.15)[0] for _ in range(40))
    figure = f"median {answers[20]:.0f} ms, worst {answers[-1]:.0f} ms"
    report(f"{folder.name}, app: 40 keys while the pipeline runs", figure)
    terminal.close()
    run(folder, "--headless")  # waits for the run that the app left going
