"""Checks of the numbers that functions take, with errors that name the argument."""

import operator
import secrets
import sys


def whole(name: str, value: int, least: int, most: int = sys.maxsize) -> int:
    """Returns `value` as a plain integer. Raises unless it is one from `least` to `most`."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    if number > most:
        raise ValueError(f"{name} must be at most {most}, not {number}")
    return number


def thread_limit(threads: int | None) -> int | None:
    return None if threads is None else whole("threads", threads, 1)


def offset_of(offset: int) -> int:
    return whole("offset", offset, 0, 1)


def seed_or_random(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else whole("seed", seed, 0, 2**64 - 1)
