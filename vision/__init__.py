"""Pictures in, readings out. Knows no rules and no hardware.

The words that the readers share:

finder      A small network that scans a whole picture, and scores each place. Its detections are spots.
aimer       A network that corrects a spot's centre, size and angle.
close look  A network's verdict on a crop around one spot.
log odds    A network's logit.
clue        One feature for or against what a thing may be. See `evidence`.
flaw        Something that is wrong whatever the thing seems to show, such as darkness.
doubt       Why a reading is not sure: a flaw, or else clues that are too weak.
plain       Sure enough to act on without asking.
make        The size and colour that pieces from one box share.
glimpse     A frame shrunk to 320 pixels, on which the tracker works.
level       A unit of pixel value, from 0 to 255.
"""
