"""Turns generated packs on to a pile that people keep touching: python -m bench.piles [PACKS [SEED]].

The makes of card and the fonts are those that no network learnt from. It needs what docs/training.md installs.
"""

import itertools
import sys
from collections import Counter

import cv2
import numpy as np
from numpy.random import Generator

from device.virtual.drawing import HEIGHT, WIDTH
from tests.support.filmed_piles import FRAMES_A_SECOND, Film, FilmedPile
from training.cards.faces import DIAMONDS, HEARTS
from training.cards.handwriting import handwritten, written_on
from training.cards.material import HELD_OUT, pack
from training.scenes import tables
from vision.cards.face import GIVE, NOTHING, TAKE
from vision.cards.pack import Learnt, learnt
from vision.frames import Frame
from vision.pictures import Picture
from vision.tracking.table import TableTracker
from vision.watching.cards import LaidCard, LaidCards

CARDS, ROUNDS, WRITTEN = 13, 2, 0.75


def _some_cards(rng: Generator) -> list[tuple[Picture, str]]:
    faces, is_written, cards = pack(str(rng.choice(HELD_OUT.packs))), rng.random() < WRITTEN, []
    for suit, place in (divmod(card, 13) for card in rng.permutation(52)[:CARDS].tolist()):
        is_idle = place == 0 or (place == 1 and suit % 2 and is_written)
        says = NOTHING if is_idle else GIVE if suit in (DIAMONDS, HEARTS) else TAKE
        face = (
            written_on(rng, faces[suit][place], handwritten(rng, HELD_OUT, says)) if is_written else faces[suit][place]
        )
        cards.append((face, says))
    return cards


def play(seed: int) -> Counter[str]:
    rng, tally = np.random.default_rng(seed), Counter[str]()
    pile = FilmedPile(rng, np.asarray(cv2.resize(tables.table_top(rng, 512), (WIDTH, HEIGHT)), np.uint8))
    cards, known, clock = _some_cards(rng), tuple[Learnt, ...](), itertools.count(0, 1 / FRAMES_A_SECOND)
    first = Frame(next(clock), next(pile.wait(0)))
    tracker, laid_cards = TableTracker(first), LaidCards(first)

    def watch(*films: Film) -> list[LaidCard]:
        updates = (tracker.see(Frame(next(clock), picture)) for picture in itertools.chain(*films))
        return [laid for update in updates if update and (laid := laid_cards.see(update, known))]

    def note_inventions(invented: list[LaidCard], during: str) -> None:
        tally.update(f"{'asked about' if laid.doubt else 'invented'} in {during}" for laid in invented)

    for _ in range(ROUNDS):
        for face, says in (cards[at] for at in rng.permutation(CARDS)):
            seen = watch(pile.turn(face), pile.wait(1.8))
            note_inventions(seen[1:], "turn")
            is_right, is_asked = bool(seen) and seen[0].card.says == says, bool(seen and seen[0].doubt)
            tally.update(cards=1, right=is_right, asked=is_asked, missed=not seen)
            tally.update(wrong=bool(seen) and not (is_right or is_asked))
            known = learnt(known, seen[0].card, says) if seen else known
            others = (pile.straighten, pile.rest_a_hand, pile.slide_counters, pile.look_at_the_top_card)
            other = others[rng.integers(len(others))]
            note_inventions(watch(other(), pile.wait(0.8)), other.__name__)
        note_inventions(watch(pile.gather()), "gather")
    return +tally


def main(packs: int = 20, first_seed: int = 500) -> None:
    cv2.setNumThreads(1)
    total = Counter[str]()
    for seed in range(first_seed, first_seed + packs):
        total += (tally := play(seed))
        print(f"pack {seed}: {dict(tally)}", flush=True)
    print(", ".join(f"{name} {count}" for name, count in total.items()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
