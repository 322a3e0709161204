"""The printable kit."""

# What may be chosen. These are here so that offering the choice does not load the PDF library.
BUILDING = "building"
PARTS = ("gather", "give-and-take", "shower", BUILDING)
PAPERS = ("a4", "letter")
CAMERAS = ("wide", "module-3", "module-2", "hq", "webcam")  # the first is the one in the list of parts
