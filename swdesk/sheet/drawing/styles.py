"""The type styles and measures that all pages share, in points."""

from swdesk.sheet.drawing.fonts import Style

TITLE = Style("Bold", 30)
SUBTITLE = Style("Bold", 16)
HEADING = Style("Bold", 11, tracking=0.9)
TAB = Style("Bold", 8, tracking=0.6, grey=1)
CAPTION = Style("Bold", 7, tracking=0.5)
LARGE_FIGURE = Style("Bold", 26)
FIGURE = Style("Bold", 11.5)
ENTRY = Style("Regular", 11)
BODY = Style("Regular", 9.2)
STRONG = Style("Bold", 9.2)
SMALL = Style("Regular", 8)
SMALL_STRONG = Style("Bold", 8)
REMINDER = Style("Italic", 7.6)

HAIRLINE = 0.35
THIN = 0.7
THICK = 1.5
PENCIL_GREY = 0.55

ROW = 13.0
GAP = 7.0
GUTTER = 13.0

REFEREE_ONLY = "Solo para el Árbitro"
