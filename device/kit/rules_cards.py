"""A page of rules for each game, to keep in the box."""

from device.flows.games.gather.lesson import cards_with
from device.flows.view import TROPHY, Die, Emblem, Marbles, Paint, Pile, Token, TurnedCard
from device.kit.sheet import CUT_LINE, HEIGHT, WIDTH, Sheet
from device.screen.theme import NIGHT
from device.wording import _

# Sizes on the page, in millimetres.
TOP = 28  # what the title takes
FOOT = 24  # what the words on the buttons take
PICTURES_WIDTH = 50
PICTURE_HEIGHT = 24
Rule = tuple[tuple[Token, ...], str, str]
"""Its pictures, its heading and its words."""


def _gather() -> tuple[str, list[Rule]]:
    lay_out = _(
        "For 2 to 8 players. Put 25 markers in the middle, or 12 for a short game. Everyone has a yellow, a blue, "
        "a red and a green card. You need a number die, and a colour die or a spinner."
    )
    start = _("Everyone throws the number die, and the highest starts. Those who tie throw again. Play goes clockwise.")
    placing = _(
        "Throw a number and a colour. Move that many markers from the middle to your card of that colour. "
        "If too few are left, take those."
    )
    taking = _(
        "When the middle is empty, take from the others' cards of the thrown colour. If nobody has that colour, "
        "take from any card. If one card has enough, take them all from one card."
    )
    end = _("If you lose your last marker, you are out. Whoever gathers all the markers wins.")
    return _("Gather the Markers"), [
        ((Pile(25, "25"), Emblem("gather")), _("Lay out"), lay_out),
        ((Die(6),), _("Who starts"), start),
        ((Die(3), Paint("red")), _("Take markers from the middle"), placing),
        ((cards_with(blue=2, red=3),), _("Then take from each other"), taking),
        ((TROPHY,), _("Winning"), end),
    ]


def _give_and_take() -> tuple[str, list[Rule]]:
    lay_out = _(
        "For 2 to 8 players. Give everyone 7 counters. Shuffle the cards, and put them face down. "
        "On your turn, throw the die and turn a card. Play goes clockwise."
    )
    give = _("Hand that many counters to the player on your right, who goes just before you.")
    take = _("Take that many counters from that player. Anyone who has too few hands over what they have.")
    nothing = _("No counters move. In a pack without words, red is GIVE, black is TAKE, and an ace is DO NOTHING.")
    end = _(
        "If you have no counters left, you are out. Whoever holds them all wins a sticker. "
        "The most stickers in an afternoon make the Champion Taker."
    )
    return _("Give and Take"), [
        ((Pile(7, "7"), TurnedCard(None)), _("Lay out"), lay_out),
        ((Die(4), TurnedCard("give")), _("GIVE"), give),
        ((Die(4), TurnedCard("take")), _("TAKE"), take),
        ((TurnedCard("nothing"),), _("DO NOTHING"), nothing),
        ((TROPHY,), _("Winning"), end),
    ]


def _shower() -> tuple[str, list[Rule]]:
    danger = _("Keep them from mouths and pacemakers. Count them away afterwards")
    lay_out = _(
        "For 2 to 4 players, each with 10 marbles of one colour. Scatter 10 of another colour in the middle, "
        "none touching. Sit evenly around them, 60 to 90 cm away."
    )
    rolling = _(
        "Roll 5 in round one, and the other 5 in round two. After that, roll all that you hold of your own colour. "
        "Any that roll out are scattered in the middle after the scoring."
    )
    chains = _(
        "Whoever has the most marbles in a chain takes all of it. Tied chains, pairs and single marbles stay. "
        "The scattered colour counts for nobody."
    )
    end = _(
        "From round two, the game ends when no more than one player holds any of their own colour. "
        "Whoever holds the most marbles wins."
    )
    return _("Meteor Shower"), [
        ((Emblem("magnet"),), _("Swallowed magnets can kill"), danger),
        ((Marbles(("purple",) * 4, touching=False),), _("Lay out"), lay_out),
        ((Marbles(("red",) * 5, touching=False),), _("On Go, everyone rolls"), rolling),
        ((Marbles(("red", "purple", "red", "blue")),), _("3 or more make a chain"), chains),
        ((TROPHY,), _("Winning"), end),
    ]


def add_rules_card(sheet: Sheet, game: str) -> None:
    title, rules = {"gather": _gather, "give-and-take": _give_and_take, "shower": _shower}[game]()
    sheet.text(title, WIDTH / 2, 17, 16, NIGHT)
    band, left = (HEIGHT - TOP - FOOT) / len(rules), PICTURES_WIDTH + 6
    for number, (pictures, heading, words) in enumerate(rules):
        top = TOP + number * band
        sheet.box(0, top, WIDTH, 0.3, CUT_LINE)
        sheet.tokens(pictures, 0, top + (band - PICTURE_HEIGHT) / 2, PICTURES_WIDTH, PICTURE_HEIGHT)
        sheet.paragraph(heading, left, top + 2, height=10, size=7, colour=NIGHT)
        sheet.paragraph(words, left, top + 12, height=band - 13, size=5)
    sheet.box(0, HEIGHT - FOOT, WIDTH, 0.3, CUT_LINE)
    buttons = _("Umpire says what to do, and NEXT ends your turn. The arrows put a throw right. FIX can undo a turn.")
    sheet.paragraph(buttons, 0, HEIGHT - FOOT + 4, height=FOOT - 4, size=5.5, colour=NIGHT)
    sheet.end_page()
