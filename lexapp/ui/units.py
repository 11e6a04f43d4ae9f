"""Qt counts text in UTF-16 units, and Python in code points."""


def units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def code_points(text: str, place: int) -> int:
    """How many of the text's characters stand before a place that Qt names."""
    return len(text.encode("utf-16-le", "surrogatepass")[: 2 * place].decode("utf-16-le", "surrogatepass"))
