"""Choosing who sits in a seat: a symbol, a member, or a new name that is spelt."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

from device.club.people import People, Person, no_room
from device.flows.attendance import bring_to, game_elsewhere
from device.flows.choices import Choice, Option, Search, ask, closing, notice
from device.flows.console import Console
from device.flows.menus.speller import Speller
from device.flows.view import Emblem
from device.limits import MOST_TABLES
from device.wording import _, symbol_names, symbol_of

SYMBOLS_OFFERED = 8  # enough for a full table
MOST_STEPPED = 5  # the arrows step through so many names one by one, and jump through a longer list
Chosen = Callable[[Person], object]


def free_symbols(console: Console, taken: Collection[Person]) -> list[str]:
    """Return the symbols' names, such as Star, that no player has. One at another table would share its stickers."""
    symbols = list(symbol_names().values())
    # A player who was named in another language still has that symbol.
    pictures = {person.portrait for person in taken if not person.is_member and person.portrait}
    start = (console.table.number - 1) * len(symbols) // MOST_TABLES  # each table begins with symbols of its own
    games = (other.saved for other in console.room.tables.values() if other is not console.table)
    used = {person.name for person in taken} | {name for saved in games if saved for name in saved.state.players}
    names = (symbol + number for number in ("", " 2", " 3") for symbol in symbols[start:] + symbols[:start])
    return [name for name in names if name not in used and symbol_of(name) not in pictures]


def _named_after_a_symbol(people: People, name: str) -> Person:
    """Return the person of this name, with the symbol stored as their picture so that it outlasts a new language."""
    person, symbol = people.named(name), symbol_of(name)
    return people.change(replace(person, picture=symbol)) if symbol and not person.picture else person


def filled_with_symbols(console: Console, people: list[Person], count: int) -> list[Person]:
    names = free_symbols(console, people)[: max(count - len(people), 0)]
    return [*people, *(_named_after_a_symbol(console.room.people, name) for name in names)][:count]


def picture_of(person: Person) -> Emblem | None:
    return Emblem(person.portrait) if person.portrait else None


def _with_a_picture(people: People, person: Person) -> Person:
    """Give a newcomer the least used picture. Ties go to the last, since unnamed seats take the first ones."""
    if person.portrait:
        return person
    used = Counter(member.picture for member in people.members)
    return people.change(replace(person, picture=min(reversed(symbol_names()), key=used.__getitem__)))


def welcome(console: Console, taken: Collection[Person], then: Chosen, name: str) -> None:
    """Make a member of whoever has spelt a name, asking first if somebody has that name already."""
    people = console.room.people
    if (known := people.find(name)) is None:
        then(newcomer := _with_a_picture(people, people.member_named(name)))
        if not newcomer.is_member:
            console.table.tell(no_room(), _("Left out: {names}", names=name))
        return

    def another() -> None:
        then(_with_a_picture(people, people.enrol(people.add_namesake(name))))

    if known in taken:
        another()
        return
    same = Option(_("Yes, the same {name}", name=known.name), lambda: then(people.enrol(known)))
    question = _("I know one {name}. Is it you?", name=known.name)
    ask(console, _("Players"), question, [same, Option(_("No, somebody else"), another)])


def person_option(person: Person, then: Chosen) -> Option:
    return Option(person.name, partial(then, person), picture=picture_of(person))


def ask_among(
    console: Console, question: str, names: Sequence[Option], others: Sequence[Option] = (), index: int | None = None
) -> Choice:
    """Ask for one of some names, which are in alphabetical order, or for one of the other options after them."""
    if len(names) <= MOST_STEPPED:
        return ask(console, _("Players"), question, [*names, *others], index or 0)
    options = [replace(option, action=closing(console, option.action)) for option in (*names, *others)]

    def rank(option: int) -> int:
        """Return how late the search comes to an option: the names first, and then the others from the end."""
        return 0 if option < len(names) else len(options) - option

    console.open(search := Search(console, _("Players"), question, lambda: options, rank))
    search.start_search(at=index)
    return search


def bring(console: Console, then: Chosen, person: Person) -> None:
    """Bring somebody to this table, asking first if that takes them out of a game at another."""
    bring_all(console, [person], partial(then, person))


def bring_all(console: Console, people: Sequence[Person], then: Callable[[], object]) -> None:
    """Ask about each who is in a game at another table. Nobody is moved until all are to come."""

    def ask_from(first: int) -> None:
        for index, person in enumerate(people[first:], first):
            if place := game_elsewhere(console.room, person, console.table):
                question, note = place.question(person)
                agree = Option(_("Leaves now"), partial(ask_from, index + 1), note=note)
                ask(console, _("Players"), question, [notice(_("Back"), note), agree])
                return
        for person in people:
            bring_to(console.room, console.table, person)
        then()

    ask_from(0)


def ask_who(
    console: Console,
    question: str,
    now: Person | None,
    taken: Collection[Person],
    then: Chosen,
    back: Callable[[], object] = lambda: None,
    is_for_a_seat: bool = True,
) -> None:
    """Offer the members who are not `taken`, some symbols and the speller, starting at `now`. FIX calls `back`."""
    people = console.room.people
    ask_again = partial(ask_who, console, question, now, taken, then, back, is_for_a_seat)
    then = partial(bring, console, then) if is_for_a_seat else then

    def choose_symbol(name: str) -> None:
        then(_named_after_a_symbol(people, name))

    members = [person for person in people.members if person not in taken]
    guest = [now] if now and now not in (*members, *taken) else []
    known = [*members, *guest]
    options = [person_option(person, then) for person in known]
    for name in free_symbols(console, [*taken, *known])[:SYMBOLS_OFFERED]:
        options.append(Option(name, partial(choose_symbol, name), picture=picture_of(Person(0, name))))
    spell = partial(console.open, Speller(console, partial(welcome, console, taken, then), back=ask_again))
    options.append(Option(_("Spell a new name"), spell, picture=Emblem("pencil")))
    index = known.index(now) if now and now in known else None
    page = ask_among(console, question, options[: len(members)], options[len(members) :], index)
    page.back = back
