"""Builds the shipped lexicons, weights and norms: `python -m tools.weights` runs every step.

Each package here that declares a `STEP` is one. `python -m tools.train.NAME.build DATA` runs it.
"""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Step:
    """One step of `make weights`: what it reads and writes, and where it comes in the order."""

    reads: tuple[str, ...]  # names in `tools.data.SOURCES`
    writes: tuple[str, ...]  # paths in lexicons/
    after: tuple[str, ...] = ()  # the steps whose output it uses
    before: tuple[str, ...] = ()  # any that use its output, and do not say so themselves
    optional: bool = False  # whether a whole rebuild goes on without it when DATA lacks its corpus
