"""What is stored of showers that nobody has accepted yet, so that their chains outlast a restart."""

from device.flows.games.shower.memory import Aftermath
from device.flows.games.shower.round import Round
from device.flows.games.shower.tidying import LastRound
from rules.values import Json


def score_of(round_: Round) -> Json:
    """A score is final once all the marbles have come, or the players have corrected it or begun to tidy."""
    if not (scoring := round_.scoring):
        return {}
    is_amended = round_.sheet is not None and round_.sheet.amended
    return {
        "scored": [list(chain) for chain in scoring.event.chains],
        "final": is_amended or scoring.is_complete or bool(round_.landing.after),
    }


def showers_behind(round_: Round, game_number: int) -> dict[int, Json]:
    """Return the showers that would come up if NEXT accepted each score as it stands, by their rounds."""
    showers: dict[int, Json] = {}
    while round_.landing.after and (scoring := round_.scoring) and scoring.is_legal:
        game = scoring.game.play(scoring.event).state
        if game.over:
            break
        aftermath = Aftermath(game_number, game.round, (*scoring.won, *round_.landing.left_over), scoring.staying)
        last, round_ = round_, Round(game, aftermath, LastRound(scoring.game, scoring.event))
        round_.follow_on(last)
        if round_.scoring:
            showers[game.round] = {"landed": True, **score_of(round_)}
    return showers


def kept_behind(kept: Json) -> dict[int, Json]:
    behind = kept.get("behind")
    return {int(number): shower for number, shower in behind.items()} if isinstance(behind, dict) else {}
