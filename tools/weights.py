"""Rebuilds the shipped weights, derived lexicons and norms, in place and in order.

python -m tools.weights DATA                  every step
python -m tools.weights DATA matrix genesis   only those
python -m tools.weights DATA --from semtag    that step, and all that depend on it
"""

from __future__ import annotations

import subprocess
import sys
import time
from collections.abc import Mapping
from graphlib import TopologicalSorter
from importlib import import_module
from pkgutil import iter_modules

from acamrit_pipeline.disk.resources import LEXICONS
from tools import train
from tools.data import Data, MissingCorpus, data_parser
from tools.train import Step

Steps = Mapping[str, Step]


def declared_steps() -> Steps:
    """The step of each package in tools/train that has one, in the order that they must run."""
    names = [module.name for module in iter_modules(train.__path__) if module.ispkg]
    packages = {name: import_module(f"{train.__name__}.{name}") for name in names}
    return in_order({name: own.STEP for name, own in packages.items() if hasattr(own, "STEP")})


def needs_of(name: str, steps: Steps) -> list[str]:
    """The steps that must come before one."""
    return [*steps[name].after, *(other for other, step in steps.items() if name in step.before)]


def in_order(steps: Steps) -> Steps:
    for name, step in steps.items():
        if unknown := {*step.after, *step.before} - steps.keys():
            raise SystemExit(f"the step {name} names one that does not exist: {min(unknown)}")
    order = TopologicalSorter({name: needs_of(name, steps) for name in steps}).static_order()
    return {name: steps[name] for name in order}


def depending_on(first: str, steps: Steps) -> list[str]:
    """A step, and all that use its output, directly or not. The steps must be in order."""
    found = [first]
    for name in steps:
        if any(need in found for need in needs_of(name, steps)):
            found.append(name)
    return found


def _is_ready(name: str, step: Step, data: Data, checked: set[str], may_skip: bool) -> bool:
    """Look for a step's corpora, and warn once of each that is not the copy we trained on."""
    try:
        for corpus in sorted(set(step.reads) - checked):
            if not data.is_as_trained_on(corpus):
                print(f"warning: {corpus} is not the copy that the shipped files were made from")
            checked.add(corpus)
    except MissingCorpus as error:
        if not (may_skip and step.optional):
            raise
        print(f"{name}: left as it is ({error})")
        return False
    return True


def _contents(step: Step) -> dict[str, bytes]:
    paths = {name: LEXICONS / name for name in step.writes}
    return {name: path.read_bytes() for name, path in paths.items() if path.exists()}


def _run(name: str, step: Step, data: Data) -> None:
    """In a process of its own, so that it loads what the steps before it wrote."""
    print(f"== {name}", flush=True)
    before, started = _contents(step), time.monotonic()
    command = [sys.executable, "-m", f"{train.__name__}.{name}.build", str(data.folder)]
    if subprocess.run(command).returncode:
        raise SystemExit(f"{name} failed; `git restore lexicons` undoes what was written")
    after = _contents(step)
    for file in step.writes:
        print(f"lexicons/{file}:", "identical" if before.get(file) == after[file] else "CHANGED")
    print(f"{name} took {time.monotonic() - started:.0f} s", flush=True)


def main() -> None:
    steps = declared_steps()
    parser = data_parser(__doc__)
    parser.add_argument("steps", nargs="*", metavar="step", help=f"of: {', '.join(steps)}")
    parser.add_argument("--from", dest="first", choices=list(steps))
    arguments = parser.parse_args()
    if unknown := set(arguments.steps) - steps.keys():
        parser.error(f"no step {min(unknown)}; the steps are {', '.join(steps)}")
    wanted = arguments.steps + (depending_on(arguments.first, steps) if arguments.first else [])
    checked: set[str] = set()
    ready = [
        name
        for name, step in steps.items()
        if (name in wanted or not wanted)
        and _is_ready(name, step, arguments.data, checked, may_skip=not wanted)
    ]
    for name in ready:
        _run(name, steps[name], arguments.data)


if __name__ == "__main__":
    main()
