"""GENESIS: gives each third-person pronoun the noun or name that it stands for, or none."""

from acamrit_pipeline.stages.genesis.resolver import resolve

__all__ = ["resolve"]
