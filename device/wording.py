"""Everything shown or said to players passes through here, so that a translation is one file."""

import gettext
import re
from collections.abc import Iterable, Mapping, Sequence

_translation = gettext.NullTranslations()


def translate_with(translation: gettext.NullTranslations) -> None:
    global _translation  # noqa: PLW0603 - the language is one for the whole process, as in gettext itself
    _translation = translation


def _(message: str, /, **values: object) -> str:
    return _filled(_translation.gettext(message), message, values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    return _filled(_translation.ngettext(one, many, count), one if count == 1 else many, {"count": count, **values})


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Translate words that English uses in more than one sense. The context tells translators which."""
    return _filled(_translation.pgettext(context, message), message, values)


def _filled(translated: str, english: str, values: dict[str, object]) -> str:
    try:
        return translated.format(**values)
    except (LookupError, ValueError, AttributeError):  # a slip in a translation must not stop a game
        return english.format(**values)


def sentences(*parts: str) -> str:
    """Join phrases as sentences, leaving out the empty ones."""
    return " ".join(part if part[-1] in ".?!:" else f"{part}." for part in parts if part)


def phrases(speech: str) -> list[str]:
    """Cut speech where a speaker would pause, into pieces that can be made and kept one by one."""
    plain = " ".join(re.sub(r"[][\0]", " ", speech).split())  # both voices would read [[ ]] as phonemes
    return [phrase for phrase in re.split(r"(?<=[.?!:;,]) ", plain) if any(map(str.isalnum, phrase))]


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def joined(items: Sequence[str]) -> str:
    return _("{most} and {last}", most=", ".join(items[:-1]), last=items[-1]) if len(items) > 1 else "".join(items)


def standings(counts: Iterable[tuple[str, int]]) -> str:
    return joined([_("{name} has {count}", name=name, count=count) for name, count in counts])


def colour_counts(counts: Mapping[str, int]) -> str:
    return joined([marbles_of(colour, count) for colour, count in counts.items()])


def marbles_of(colour: str, count: int) -> str:
    """Return "3 red", for marbles. Other languages bend the colour to suit the number."""
    return {
        "red": ngettext("{count} red", "{count} red", count),
        "orange": ngettext("{count} orange", "{count} orange", count),
        "yellow": ngettext("{count} yellow", "{count} yellow", count),
        "green": ngettext("{count} green", "{count} green", count),
        "blue": ngettext("{count} blue", "{count} blue", count),
        "purple": ngettext("{count} purple", "{count} purple", count),
        "pink": ngettext("{count} pink", "{count} pink", count),
        "brown": ngettext("{count} brown", "{count} brown", count),
        "black": ngettext("{count} black", "{count} black", count),
        "white": ngettext("{count} white", "{count} white", count),
    }[colour]


def colour_word(colour: str) -> str:
    """Return a colour's name as a noun: a card, a side or a label. For a number of marbles, see `marbles_of`."""
    return {
        "red": _("red"), "orange": _("orange"), "yellow": _("yellow"), "green": _("green"), "blue": _("blue"),
        "purple": _("purple"), "pink": _("pink"), "brown": _("brown"), "black": _("black"), "white": _("white"),
    }[colour]  # fmt: skip


def card_word(card: str) -> str:
    return {"give": _("GIVE"), "take": _("TAKE"), "nothing": _("DO NOTHING")}[card]


def symbol_names() -> dict[str, str]:
    """Return the names that players start with, by the symbol that is drawn for each."""
    return {
        "star": _("Star"), "moon": _("Moon"), "sun": _("Sun"), "heart": _("Heart"),
        "leaf": _("Leaf"), "bell": _("Bell"), "fish": _("Fish"), "boat": _("Boat"),
        "tree": _("Tree"), "kite": _("Kite"), "crown": _("Crown"), "house": _("House"),
        "drop": _("Drop"), "flag": _("Flag"), "flower": _("Flower"), "egg": _("Egg"),
    }  # fmt: skip


def symbol_of(name: str) -> str | None:
    """The English name counts too, so that Star keeps the star when the language changes."""
    return next((symbol for symbol, word in symbol_names().items() if name in (word, capital(symbol))), None)
