"""Choosing among the fonts that are installed."""

# Text faces that are good for dictionaries, with serifs and without, the best first.
FAMILIES = {
    False: (
        "Charis SIL",
        "Charis",
        "Noto Serif",
        "Gentium Plus",
        "Cambria",
        "Times New Roman",
        "Liberation Serif",
    ),
    True: ("Noto Sans", "Andika", "Segoe UI", "Calibri", "Helvetica Neue", "Arial", "Liberation Sans"),
}
