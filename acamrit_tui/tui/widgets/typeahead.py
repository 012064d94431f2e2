"""Hands keys to the app one at a time, each after the last has taken effect.

A lagging link delivers keys in bursts. Textual would send them all to the widget that has the focus
now, so that the letters of a search would run as commands before its dialog had opened.

It also holds back drawing until a key has had its whole effect, if that comes soon. Otherwise each
message and job on the way would cost a frame.
"""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic

from textual.app import App
from textual.events import Key
from textual.message_pump import MessagePump

_BURST_SECONDS = 0.02  # keys closer together than this were typed without seeing the screen
_PATIENCE_SECONDS = 1.0
_FRAME_SECONDS = 0.07  # that drawing may wait for a key's work
_POLL_SECONDS = 0.005


class Typeahead:
    """A queue of the keys that have arrived and are not yet dealt with."""

    def __init__(
        self,
        app: App[None],
        is_working: Callable[[], bool],
        is_deciding: Callable[[], bool],
        draw: Callable[[], None],
    ) -> None:
        """Keys in a burst wait while it `is_working`, and any key while it `is_deciding`."""
        self._draw = draw
        self._app, self._is_working, self._is_deciding = app, is_working, is_deciding
        self._waiting: deque[Key] = deque()
        self._released: Key | None = None
        self._pump: asyncio.Task[None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._pump is not None and not self._pump.done()

    def holds(self, key: Key) -> bool:
        """Whether a key must wait. If so, it is posted to the app again when its turn comes."""
        if key is self._released:
            return False
        self._waiting.append(key)
        if not self.is_busy:
            self._pump = asyncio.create_task(self._release_all())
        return True

    async def _release_all(self) -> None:
        while self._waiting and self._app.is_running:
            await self._wait_while(self._is_deciding)
            self._released = key = self._waiting.popleft()
            with self._app.batch_update():
                self._app.post_message(key)
                await self._settle()
                await self._wait_while(self._is_worth_waiting_for, _FRAME_SECONDS)
            self._draw()
            await self._wait_while(partial(self._is_followed_too_soon, key))

    def _is_worth_waiting_for(self) -> bool:
        return self._is_working() and not self._waiting

    async def _wait_while(
        self, condition: Callable[[], bool], seconds: float = _PATIENCE_SECONDS
    ) -> None:
        limit = monotonic() + seconds
        while condition() and monotonic() < limit:
            await asyncio.sleep(_POLL_SECONDS)
            if not condition():
                await self._settle()

    def _is_followed_too_soon(self, key: Key) -> bool:
        in_burst = bool(self._waiting) and self._waiting[0].time - key.time < _BURST_SECONDS
        return in_burst and self._is_working()

    async def _settle(self) -> None:
        """Follow a key up from the focus, then what it sets off, until the focus stays put."""
        await _drain(self._app)
        earlier: list[MessagePump] = []
        while self._app.is_running and (path := self._path()) != earlier:
            for node in path * 2:
                await _drain(node)
            earlier = path

    def _path(self) -> list[MessagePump]:
        return [*(self._app.focused or self._app.screen).ancestors_with_self]


async def _drain(node: MessagePump) -> None:
    """Wait until a node has dealt with the messages that it has now, or has gone."""
    done = asyncio.Event()
    node.call_later(done.set)
    limit = monotonic() + _PATIENCE_SECONDS
    while node.is_running and not done.is_set() and monotonic() < limit:
        with suppress(TimeoutError):
            await asyncio.wait_for(done.wait(), _POLL_SECONDS)
