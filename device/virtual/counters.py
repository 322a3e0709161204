"""Where the virtual table's counters lie: in rows along its near edge, clear of the dice and the cards."""

from device.virtual.drawing import COUNTER_PX, HEIGHT, WIDTH, Disc

COLOURS = ("orange", "blue", "yellow", "red", "green")
IN_A_ROW = 14
ROWS = (0.875, 0.955)  # shares of the height
MOST_COUNTERS = IN_A_ROW * len(ROWS)


def counter_number(index: int) -> Disc:
    row, place = divmod(index, IN_A_ROW)
    return Disc(0.14 * WIDTH + 1.45 * COUNTER_PX * place, ROWS[row] * HEIGHT, COLOURS[index % len(COLOURS)])
