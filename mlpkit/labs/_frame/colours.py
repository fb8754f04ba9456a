"""A scene names a colour by its role, and the host fills it in for a light or a dark page."""

# role: (on a light page, on a dark one). The six hues are Okabe and Ito's colour-blind-safe set.
COLOURS = {
    "paper": ("#ffffff", "#111111"),
    "wash": ("#eeeeee", "#2a2a2a"),  # a shaded band
    "faint": ("#cfcfcf", "#4a4a4a"),  # contours and squared paper
    "grey": ("#999999", "#8f8f8f"),
    "ink": ("#222222", "#e8e8e8"),
    "blue": ("#0072b2", "#3399e0"),
    "orange": ("#d55e00", "#f07c22"),
    "green": ("#009e73", "#1fbf91"),
    "pink": ("#cc79a7", "#de8fbb"),
    "yellow": ("#e69f00", "#f0c33c"),
    "sky": ("#56b4e9", "#9ad7f7"),
    "brown": ("#8c6d1f", "#b8964a"),
    "wine": ("#882255", "#c4508a"),
    "black": ("#000000", "#000000"),  # these two are for when the text says "black" or "white"
    "white": ("#ffffff", "#ffffff"),
}

# Class k has the same colour and shape as in `plots`.
CLASSES = ("blue", "orange", "green", "pink", "yellow", "sky", "ink", "grey", "brown", "wine")
SHAPES = ("o", "^", "s", "D", "v", "P", "X", "*", "<", "h")
STROKES = ("x", "+")  # shapes with no inside

SIGNED = ("blue", "orange")  # negative and positive, and so also class 0 and class 1

# The lengths of the dashes and gaps, in widths of the line.
PATTERNS = {"-": (), "--": (3.7, 1.8), "-.": (6, 1.8, 1, 1.8), ":": (1, 1.8)}
DASHES = tuple(PATTERNS)
