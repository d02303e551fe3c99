"""Signals are kept as whole hundredths, in two bytes each, since a long list has many millions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Hundredths = NDArray[np.int16]

_MOST = np.iinfo(np.int16).max


def in_hundredths(values: NDArray[np.float64]) -> Hundredths:
    """Rounded twice, so that noise in the last digits cannot tip a half."""
    return np.asarray(np.rint(values.round(9) * 100).clip(-_MOST, _MOST), np.int16)


@dataclass(slots=True)
class Packed:
    """One claim's signals."""

    hundredths: bytes

    def __iter__(self) -> Iterator[float]:
        values: list[float] = (np.frombuffer(self.hundredths, "<i2") / 100).tolist()
        return iter(values)


def packed(rows: Hundredths) -> Iterator[Packed]:
    whole, size = rows.astype("<i2").tobytes(), 2 * rows.shape[1]
    return (Packed(whole[at : at + size]) for at in range(0, len(whole), size))


def unpacked(stored: bytes | Sequence[float]) -> tuple[float, ...]:
    """From either form that a claim may have them in."""
    return tuple(Packed(bytes(stored)) if isinstance(stored, bytes | bytearray) else stored)
