"""Bytes to text."""

from lexapp.errors import LexappError
from lexapp.messages import tr


def encoding_of(data: bytes) -> str:
    """The name of the codec that `data` is written in. Raises LexappError if it is not text."""
    import chardet

    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=max(len(data), 1))
    if not found["encoding"]:
        raise LexappError(tr("this is not a text file. Save it as plain text (UTF-8) and try again."))
    if found["encoding"].lower().startswith("utf"):
        return found["encoding"]
    return "utf-8" if found["encoding"] == "ascii" or _is_flawed_utf8(data) else found["encoding"]


def _is_flawed_utf8(data: bytes) -> bool:
    """For one stray byte chardet chooses a code page, which garbles every other accented letter."""
    text = data.decode("utf-8", "replace")
    flaws = text.count("\ufffd")
    letters = len(text) - len(text.encode("ascii", "ignore")) - flaws
    return text.startswith("\ufeff") or letters > 4 * flaws


def decode(data: bytes) -> str:
    """The text of a file, without its byte-order mark. The error does not name the file: callers do."""
    try:
        return data.decode(encoding_of(data)).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise undecodable(error, error.object[: error.start].count(b"\n") + 1) from error


def undecodable(error: UnicodeDecodeError, line: int) -> LexappError:
    return LexappError(
        tr(
            "line {line} is not {encoding} like the rest: the file is damaged or mixes encodings. Save "
            "it as UTF-8 and try again.",
            line=line,
            encoding=error.encoding.upper(),
        )
    )
