"""The tagged store in .acamrit/: immutable msgpack segments, and a manifest that names them."""

from acamrit_pipeline.store.manifest import Entry, Manifest
from acamrit_pipeline.store.snapshot import Snapshot, open_store

__all__ = ["Entry", "Manifest", "Snapshot", "open_store"]
