"""Choosing among the fonts that are installed."""

import unicodedata
from collections.abc import Iterable
from itertools import chain

# Text faces that are good for dictionaries, with serifs and without, the best first.
FAMILIES = {
    False: (
        "Charis SIL",
        "Charis",
        "Noto Serif",
        "Gentium Plus",
        "Cambria",
        "Times New Roman",
        "DejaVu Serif",
    ),
    True: ("Noto Sans", "Andika", "Segoe UI", "Calibri", "Helvetica Neue", "Arial", "DejaVu Sans"),
}
_FOR_SCRIPT = {
    "Arabic": ("Noto Naskh Arabic", "Scheherazade New", "Amiri", "Sakkal Majalla", "Geeza Pro"),
    "Hebrew": ("Ezra SIL", "SBL Hebrew", "Noto Serif Hebrew", "David"),
}
# The typesetter brings this font, so that a machine without any can still publish.
BUILT_IN = "Libertinus Serif"
_BUILT_IN_HAS = frozenset(map(chr, chain(range(0x20, 0x180), range(0x2010, 0x2027))))
_EUROPEAN = ("Latin", "Greek", "Cyrillic", "Common", "Inherited")


def visible(characters: Iterable[str]) -> set[str]:
    """Those that need a glyph."""
    return {
        c
        for c in characters
        if unicodedata.category(c) not in ("Cc", "Cf", "Cs", "Zs", "Zl", "Zp")
        and not ("\ufe00" <= c <= "\ufe0f" or c == "\u034f")
    }


def script_of(character: str) -> str:
    from fontTools import unicodedata as scripts

    # Vowel marks and punctuation belong to no one script, but must come from the font of the letters.
    if "\u0600" <= character <= "\u06ff":
        return "Arabic"
    name = str(scripts.script_name(scripts.script(character), "Common"))
    return "" if name in _EUROPEAN else name


class Fonts:
    """One family for European letters and one for each other script, so that no word mixes two."""

    def __init__(self, characters: Iterable[str], preferred: str = "") -> None:
        import typst

        self.installed = typst.Fonts()
        # The upright face of each family that is nearest to the regular weight.
        faces = sorted(self.installed.fonts(), key=lambda f: (f.style != "normal", abs(f.weight - 400)))
        self._files = {face.family: (face.path, face.index) for face in reversed(faces) if face.path}
        self._coverage: dict[str, frozenset[str]] = {BUILT_IN: _BUILT_IN_HAS}
        self._preferred = preferred
        # Script -> its letters in this book; European ones are under "".
        self.letters: dict[str, set[str]] = {"": set("Aa1")}
        for character in visible(characters):
            self.letters.setdefault(script_of(character), set()).add(character)
        self._main: dict[tuple[str, bool], str] = {}
        # Families for single letters that the main ones lack.
        self.extra: list[str] = []

    def __contains__(self, family: str) -> bool:
        return family in self._files or family == BUILT_IN

    def coverage(self, family: str) -> frozenset[str]:
        if family not in self._coverage:
            self._coverage[family] = _read_coverage(*self._files[family]) if family in self else frozenset()
        return self._coverage[family]

    def family(self, script: str, sans: bool) -> str:
        """The first good font that has all the script's letters, or else the one that has most."""
        if (script, sans) not in self._main:
            wanted = {c for c in self.letters[script] if unicodedata.category(c)[0] in "LM"} or self.letters[
                script
            ]
            own = self.coverage(self._preferred)
            if not script and "a" in own:
                return self._preferred
            noto = (f"Noto Sans {script}",) * sans + _FOR_SCRIPT.get(script, ()) + (f"Noto Serif {script}",)
            good = (self._preferred, *noto, f"Noto Sans {script}") if script else ()
            others = sorted(self._files) if script else ()
            self._main[script, sans] = self._best(wanted, (*good, *FAMILIES[sans], *others, BUILT_IN))
        return self._main[script, sans]

    def _best(self, wanted: set[str], candidates: Iterable[str]) -> str:
        best, most = BUILT_IN, 0
        for family in candidates:
            if (count := len(wanted & self.coverage(family))) > most:
                best, most = family, count
            if most == len(wanted):
                break
        return best

    def has(self, character: str) -> bool:
        """Whether any font has it. That font then joins those in use."""
        candidates = (*self.extra, *FAMILIES[False], *FAMILIES[True], BUILT_IN, *sorted(self._files))
        script = script_of(character)
        if script in self.letters and all(
            character in self.coverage(self.family(script, s)) for s in FAMILIES
        ):
            return True
        family = self._best({character}, candidates)
        if character in self.coverage(family) and family not in self.extra:
            self.extra.append(family)
        return character in self.coverage(family)


def _read_coverage(path: str, index: int) -> frozenset[str]:
    from fontTools.ttLib import TTFont

    try:
        with TTFont(path, fontNumber=index, lazy=True) as font:
            # A last-resort font claims every letter, and draws each as a box.
            last_resort = font["head"].flags & 1 << 14
            return frozenset() if last_resort else frozenset(map(chr, font.getBestCmap() or ()))
    except Exception:  # fontTools raises whatever a damaged font leads it to.
        return frozenset()
