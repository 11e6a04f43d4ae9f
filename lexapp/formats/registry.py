"""Every format. Importing this loads lxml and numpy, so the window does so only when it needs to."""

from pathlib import Path

from lexapp.errors import LexappError
from lexapp.formats import dmlex, lift, mdf, other_xml, own_xml, table, tei, tlex
from lexapp.formats.declaration import Format
from lexapp.messages import tr

# Where two would take a file or a suffix, the earlier has it.
FORMATS = {
    each.name: each
    for each in (
        own_xml.FORMAT,
        lift.FORMAT,
        tei.FORMAT,
        dmlex.FORMAT,
        tlex.FORMAT,
        mdf.FORMAT,
        table.CSV,
        table.XLSX,
        other_xml.FORMAT,
    )
}


def format_for(path: Path, name: str = "") -> Format:
    """The named format, or else the one that the file's name ends in."""
    by_suffix = (key for key, each in FORMATS.items() if path.suffix.lower() in each.suffixes)
    if found := FORMATS.get(name.lower() or next(by_suffix, "")):
        return found
    names = ", ".join(FORMATS)
    if name:
        raise LexappError(tr("There is no format “{name}”. Choose one of: {names}.", name=name, names=names))
    raise LexappError(
        tr(
            "{path}: its ending does not say which format is meant. Give --format with one of: {names}.",
            path=path,
            names=names,
        )
    )
