"""What was thrown or turned before NEXT had ended the last turn."""

from collections import defaultdict, deque

from device.flows.dice.observation import Observation

MOST_EARLY = 6  # of each part; each holds a full picture


class Early:
    def __init__(self) -> None:
        self._by_part: dict[str, deque[Observation]] = defaultdict(lambda: deque(maxlen=MOST_EARLY))

    def add(self, observation: Observation) -> None:
        waiting = self._by_part[observation.part]
        if waiting and (waiting[-1].gives_way or waiting[-1].shows is None):
            waiting.pop()
        waiting.append(observation)

    def take(self, plays_on: bool) -> list[Observation]:
        """One who plays on is owed each throw in order. The next player is asked about what now lies there."""
        owed = [waiting[0 if plays_on else -1] for waiting in self._by_part.values() if waiting]
        for observation in owed:
            if plays_on:
                self._by_part[observation.part].popleft()
            else:
                self._by_part[observation.part].clear()
        return owed
