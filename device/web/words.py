"""The page's own words. It fills in the fields that are left open here; words with a plural come with the feeds."""

from device.wording import _, pgettext

NAME = "{name}"
NUMBER = "{number}"


def _everywhere() -> dict[str, str]:
    return {
        "welcome": _("What is this screen for?"),
        "table": _("Table {number}", number=NUMBER),
        "room": _("The whole room"),
        "organiser": _("Organiser"),
        "menu": _("Menu"),
        "offline": _("Looking for Umpire…"),
        "expired": _("This code no longer works. Scan the code on Umpire's screen."),
        "full": _("Too many screens are connected. Close one, and this one will join by itself."),
        "throw": _("Throw for me"),
        "speak": _("Speak"),
        "sayAgain": _("Say it again"),
        "less": _("Less"),
        "more": _("More"),
        "typeName": _("Type the name"),
        "done": _("Done"),
        "stickers": _("Sticker board"),
        "noStickers": _("No stickers yet"),
        "noGames": _("No game is being played"),
        "finalBoard": _("The final board"),
        "nextGame": _("Next game"),
        "cancel": _("Cancel"),
        "notSent": _("Umpire did not answer, so this may not have been saved"),
    }


def _camera() -> dict[str, str]:
    return {
        "beTheCamera": _("Make this phone the camera"),
        "whyWarning": _(
            "Your browser will warn you once, since Umpire vouches for itself and not through the internet. "
            "The pictures go only to Umpire, and are not kept. Tap these:"
        ),
        # Translators: the next five are the browsers' own buttons. Use the words that they show.
        "advanced": pgettext("in Chrome", "Advanced"),
        "proceed": pgettext("in Chrome", "Proceed to … (unsafe)"),
        "showDetails": pgettext("in Safari", "Show Details"),
        "visitWebsite": pgettext("in Safari", "visit this website"),
        "allow": pgettext("the use of the camera", "Allow"),
        "goOn": pgettext("to the next page", "Go on"),
        "howToLay": _("Lay the phone on a pile of books, with its lens over the edge"),
        "buttonsToo": _("Buttons"),
        "cameraRefused": _("Allow this page to use the camera, and load it again"),
        "cameraBusy": _("The camera does not open. Close other apps that use it"),
        "cameraTaken": _("Another phone is this table's camera"),
    }


def _afternoon() -> dict[str, str]:
    return {
        "today": _("Today"),
        "whoIsHere": _("Who is here?"),
        "noMembers": _("There are no members yet. Add their names to begin."),
        "somebodyNew": _("Somebody new"),
        "tables": _("Tables"),
        "waiting": _("Waiting for a seat"),
        "seatingHelp": _("Tap a name to move them. Players sit clockwise, in the order shown."),
        "seatEveryone": _("Seat everyone"),
        "tablesInUse": _("Tables in use"),
        "whereTo": _("Where does {name} sit?", name=NAME),
        "noSeat": _("No seat"),
        "nobody": _("Nobody"),
        "empty": pgettext("take everyone off a table", "Empty"),
        "emptyTable": _("Empty Table {number}", number=NUMBER),
        "open": pgettext("show a table's page", "Open"),
        "openTable": _("Open Table {number}", number=NUMBER),
        "addSticker": _("Give {name} a sticker", name=NAME),
        "takeSticker": _("Take a sticker back from {name}", name=NAME),
        "end": _("End the afternoon"),
        "sameAfternoon": _("Is it still the same afternoon?"),
        "carryOn": _("Yes, carry on"),
        "newAfternoon": _("No, a new one"),
        "forNextTime": _("For the next afternoon"),
        "certificate": _("Certificate"),
    }


def _members() -> dict[str, str]:
    return {
        "members": _("Members"),
        "addNames": _("Add names"),
        "namesHelp": _("Type or paste names, one to a line or with commas between them"),
        "fromFile": _("Or choose a saved spreadsheet (CSV) or text file"),
        "pickColumns": _("Say what each column holds, and tick the first row that has a name"),
        "column": _("Column {number}", number=NUMBER),
        "firstRow": _("Begin at row {number}", number=NUMBER),
        "noName": _("Something else"),
        "givenName": _("Name, or first name"),
        "surname": _("Surname"),
        "turned": _("Surname, first name"),
        "change": _("Change"),
        "changeName": _("Change {name}", name=NAME),
        "name": _("Name"),
        "correctName": _("Correct the name"),
        "retire": _("No longer a member"),
        "remove": _("Erase this name everywhere"),
    }


def _results() -> dict[str, str]:
    return {
        "results": _("Results"),
        "season": _("Season"),
        "seasonTable": _("The season's table"),
        "noAfternoons": _("No afternoon has been ended yet"),
        "place": pgettext("in a season's table", "Place"),
        "stickersWon": _("Stickers"),
        "titles": pgettext("times as Champion Taker", "Titles"),
        "afternoons": _("Afternoons"),
        "games": _("Games"),
        "earlierGames": _("Show earlier games"),
        "seasonCsv": _("This season as CSV"),
        "afternoonsCsv": _("All afternoons as CSV"),
        "gamesCsv": _("All games as CSV"),
        "historyCsv": _("This history as CSV"),
    }


def _settings() -> dict[str, str]:
    return {
        "settings": _("Settings"),
        "printing": _("To print"),
        "kitFor": _("What for"),
        "kitCamera": _("The stand's camera"),
        "heldBack": _("If the browser calls a download insecure, choose Keep. It comes straight from Umpire."),
        "checkUp": _("Check-up"),
        "checkNow": _("Check everything"),
        "bugReport": _("Download a bug report"),
        "kitA4": _("Printable kit, A4"),
        "kitLetter": _("Printable kit, Letter"),
        "staysAwake": _("This browser may let the screen sleep. Switch that off in the tablet's own settings."),
        "restored": _("The backup is restored"),
        "backup": _("Backup"),
        "backupHelp": _("A backup holds the names, games and settings. Keep it private."),
        "makeBackup": _("Download a backup"),
        "restore": _("Restore a backup"),
        "restoreQuestion": _("Replace everything with {name}? What is replaced is kept on the card.", name=NAME),
        "restoring": _("Checking the backup…"),
        "wifi": _("Wi-Fi"),
        "wifiIsOff": _("To join a network from here, first switch on Umpire's own network, in its Settings."),
        "network": _("The network's name"),
        "password": _("Its password"),
        "join": _("Join this network"),
    }


def words() -> dict[str, str]:
    return _everywhere() | _camera() | _afternoon() | _members() | _results() | _settings()
