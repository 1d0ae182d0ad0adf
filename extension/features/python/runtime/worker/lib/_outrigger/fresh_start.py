"""A script expects a process of its own, so what scripts commonly set up neither reaches it nor outlasts it."""

import logging
import random
import warnings
from contextlib import contextmanager


@contextmanager
def fresh_start():
    with _own_logging(), _own_randomness(), warnings.catch_warnings():
        yield


@contextmanager
def _own_randomness():
    state = random.getstate()
    random.seed()
    try:
        yield
    finally:
        random.setstate(state)


@contextmanager
def _own_logging():
    before = {logger: (logger.handlers[:], logger.level) for logger in _loggers()}
    # `basicConfig` does nothing while the root has a handler.
    logging.root.handlers = []
    logging.root.setLevel(logging.WARNING)
    try:
        yield
    finally:
        for logger in _loggers():
            # A library adds its NullHandler only once, as it is imported.
            silencers = [handler for handler in logger.handlers if type(handler) is logging.NullHandler]
            logger.handlers, level = before.get(logger, (silencers, logging.NOTSET))
            logger.setLevel(level)


def _loggers():
    named = logging.root.manager.loggerDict.values()
    return [logging.root, *(logger for logger in named if isinstance(logger, logging.Logger))]
