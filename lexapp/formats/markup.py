"""Mixed content as one text with spans, and back."""

import re
from collections.abc import Callable, Mapping, Sequence

from lxml import etree

from lexapp.dictionary import Span
from lexapp.readers.safe_xml import Element

_LAYOUT = re.compile(r"\s*\n\s*")


def flatten(
    element: Element,
    span_of: Callable[[Element], tuple[str, str]],
    piece: Callable[[str], str] = str,
    reflow: bool = False,
) -> tuple[str, tuple[Span, ...]]:
    """`span_of` gives an inline element's kind and value. With `reflow`, line breaks are only layout."""
    if not len(element):
        text = piece(element.text or "")
        return (_LAYOUT.sub(" ", text).strip() if reflow else text), ()
    parts: list[str] = []
    spans: list[Span] = []
    size = 0

    def add(text: str | None) -> None:
        nonlocal size
        text = piece(text or "")
        if reflow:
            text = _LAYOUT.sub(" ", text)
            text = text.lstrip(" ") if not parts or parts[-1].endswith(" ") else text
        if text:
            parts.append(text)
            size += len(text)

    def visit(parent: Element) -> None:
        add(parent.text)
        for child in parent:
            place = len(spans)
            spans.append(Span(size, size, *span_of(child)))
            visit(child)
            spans[place] = spans[place]._replace(end=size)
            add(child.tail)

    visit(element)
    text = "".join(parts).rstrip() if reflow else "".join(parts)
    return text, tuple(
        span._replace(start=min(span.start, len(text)), end=min(span.end, len(text))) for span in spans
    )


def inflate(
    element: Element,
    text: str,
    spans: Sequence[Span],
    tag_of: Callable[[Span], tuple[str, Mapping[str, str]] | None],
    piece: Callable[[str], str],
) -> None:
    """A span that overlaps the end of another is written in two parts. One without a tag is left unmarked."""
    waiting = sorted(
        ((span, tag) for span in spans if (tag := tag_of(span))),
        key=lambda pair: (pair[0].start, pair[0].end > pair[0].start, -pair[0].end),
    )
    open_elements, at = [(element, len(text))], 0

    def advance(to: int) -> None:
        nonlocal at
        while at < to or (len(open_elements) > 1 and open_elements[-1][1] <= to):
            parent, end = open_elements[-1]
            if (stop := min(end, to)) > at:
                append_text(parent, piece(text[at:stop]))
                at = stop
            if end <= to:
                if len(open_elements) == 1:
                    return
                open_elements.pop()

    while waiting:
        span, tag = waiting.pop(0)
        advance(min(span.start, len(text)))
        parent, limit = open_elements[-1]
        if span.end > limit and len(open_elements) > 1:
            waiting.append((span._replace(start=limit), tag))
            waiting.sort(key=lambda pair: pair[0].start)
        open_elements.append((etree.SubElement(parent, tag[0], dict(tag[1])), min(span.end, limit)))
    advance(len(text))


def append_text(element: Element, text: str) -> None:
    if len(element):
        element[-1].tail = (element[-1].tail or "") + text
    else:
        element.text = (element.text or "") + text
