"""An event loop that blocks. Pyodide's own cannot, so `asyncio.run` fails on it, and its tasks outlive a run."""

import asyncio
import time

import _outrigger_host as host


def sleep(seconds):
    if not seconds >= 0:
        raise ValueError("sleep length must be non-negative")
    host.pause(float(seconds))


class _Clock:
    """Stands in for a selector, since only timers can be waited for."""

    def select(self, timeout):
        if timeout != 0:
            sleep(1 if timeout is None else timeout)
        return []


class _Loop(asyncio.BaseEventLoop):
    _selector = _Clock()

    def _process_events(self, events):
        pass

    def _write_to_self(self):
        pass


class _Policy(asyncio.events.BaseDefaultEventLoopPolicy):
    _loop_factory = _Loop


def install():
    asyncio._set_running_loop(None)
    asyncio.run = asyncio.runners.run
    time.sleep = sleep


def renew():
    """After `asyncio.run`, a policy refuses `get_event_loop` for good."""
    asyncio.set_event_loop_policy(_Policy())
