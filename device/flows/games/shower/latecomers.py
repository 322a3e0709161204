"""Rebuilds the last round after a restart, so that marbles which it lacked can still reopen it."""

from dataclasses import replace

from device.flows.games.shower.memory import Aftermath
from device.flows.games.shower.round import Round
from device.flows.games.shower.tidying import LastRound, lies_in
from vision.marbles import editing
from vision.marbles.reading import MarbleReading
from vision.watching.showers import SeenMarbles


def rebuilt(last: LastRound, aftermath: Aftermath, seen: SeenMarbles) -> Round:
    """The round's own picture is gone, so its marbles are laid over `seen`, the first since the restart."""

    def showing(reading: MarbleReading, handled: bool) -> SeenMarbles:
        return replace(seen, reading=reading, rolled=False, handled=handled)

    # The round's own chains come first, and then any that were left over from the round before it.
    own = sum(last.game.taker(chain) is not None for chain in last.shower.chains)
    round_ = Round(last.game, replace(aftermath, won=aftermath.won[own:], staying=()), None)
    staying = editing.with_chains(MarbleReading(), aftermath.staying)
    round_.landing.has_landed(showing(editing.with_chains(staying, aftermath.won), handled=False))
    still_there = [chain for chain in aftermath.won if lies_in(chain, seen.reading.marbles)]
    round_.landing.see(showing(editing.with_chains(staying, still_there), handled=True))
    return round_
