"""The device's soft sounds: a few notes of a wooden xylophone, computed when first needed."""

import io
import wave
from functools import lru_cache
from typing import NamedTuple

import numpy as np

RATE = 22_050  # samples a second
MIDDLE_C = 261.63  # hertz
LOUDEST = 0.1  # of full scale: 20 dB under the voice, which speaks over it
SCALE = (0, 2, 4, 5, 7, 9, 11, 12)  # semitones
OVERTONES = ((1, 1.0), (3, 0.22), (6.2, 0.05))  # pitch and strength; the higher die sooner, as in wood
STRIKE_SECONDS = 0.004  # any quicker would click


class Chime(NamedTuple):
    notes: tuple[int, ...]
    """Semitones above middle C."""
    apart: float = 0.09  # seconds from one note to the next
    rings: float = 0.35  # seconds for which each sounds
    strength: float = 1.0

    def wav(self) -> bytes:
        return _wav(self)


STEP = Chime((19,), rings=0.07, strength=0.5)
SEEN = Chime((7, 7), apart=0.07, rings=0.14)
NEXT_TURN = Chime((12, 19))
WIN = Chime((12, 16, 19, 24, 19, 24), apart=0.14, rings=0.9)


def counted(number: int) -> Chime:
    """Each piece that is counted sounds a note higher."""
    return Chime((12 + SCALE[(number - 1) % len(SCALE)],))


@lru_cache(maxsize=16)
def _wav(chime: Chime) -> bytes:
    seconds = np.arange(round(chime.rings * RATE)) / RATE
    fade = np.minimum(seconds / STRIKE_SECONDS, 1) * (1 - seconds / chime.rings)
    samples = np.zeros(round(chime.apart * RATE) * len(chime.notes) + len(seconds))
    for index, note in enumerate(chime.notes):
        start = round(chime.apart * RATE) * index
        phase = 2 * np.pi * MIDDLE_C * 2 ** (note / 12) * seconds
        for pitch, strength in OVERTONES:
            dying = np.exp(-3 * pitch * seconds / chime.rings)
            samples[start : start + len(seconds)] += strength * np.sin(pitch * phase) * dying * fade
    samples *= LOUDEST * chime.strength * np.iinfo(np.int16).max / np.abs(samples).max()
    with wave.open(sound := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(samples.astype("<i2").tobytes())
    return sound.getvalue()
