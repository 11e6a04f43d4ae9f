"""Changing a node's text and its marked stretches together."""

from rapidfuzz.distance import Postfix, Prefix

from lexapp.dictionary.nodes import Node, Span

# Typing at the end of one of these goes on in it; typing after a link or a headword does not.
_GROWING = ("italic", "bold", "language")


def text_replaced(node: Node, start: int, end: int, text: str) -> Node:
    """The node with `text` in place of a stretch. The new text is marked as the first letter it replaces."""
    new_end = start + len(text)
    spans = []
    for span in node.spans:
        typed_after = start == end == span.end > span.start and span.kind in _GROWING
        if span.end <= start and not typed_after:
            spans.append(span)
            continue
        begins_in_it = span.start < start or span.start == start < end
        first = span.start if begins_in_it else new_end + max(span.start - end, 0)
        last = new_end + max(span.end - end, 0)
        if first < last or (span.start == span.end and span.start >= end):
            spans.append(span._replace(start=first, end=last))
    return node.with_text(node.text[:start] + text + node.text[end:], spans)


def retyped(node: Node, text: str, cursor: int) -> tuple[Node, int]:
    """The node after an edit that left the cursor there, and the place where the edit began."""
    kept = min(len(text) - cursor, Postfix.similarity(node.text, text))
    start = Prefix.similarity(node.text[: len(node.text) - kept], text[: len(text) - kept])
    return text_replaced(node, start, len(node.text) - kept, text[start : len(text) - kept]), start


def unmarked(node: Node, start: int, end: int, *kinds: str) -> Node:
    spans = []
    for span in node.spans:
        if span.kind not in kinds or span.end <= start or span.start >= end:
            spans.append(span)
        else:
            ends = span._replace(end=start), span._replace(start=end)
            spans += [part for part in ends if part.start < part.end]
    return node._replace(spans=tuple(spans))


def marked(node: Node, start: int, end: int, kind: str, value: str = "") -> Node:
    if start == end:
        return node
    spans = list(unmarked(node, start, end, kind).spans)
    for span in [
        s for s in spans if (s.kind, s.value) == (kind, value) and (s.end == start or s.start == end)
    ]:
        spans.remove(span)
        start = min(start, span.start)
        end = max(end, span.end)
    return node._replace(spans=tuple(sorted([*spans, Span(start, end, kind, value)], key=lambda s: s.start)))


def toggled(node: Node, start: int, end: int, kind: str, value: str = "") -> Node:
    if any(s.start <= start and end <= s.end and (s.kind, s.value) == (kind, value) for s in node.spans):
        return unmarked(node, start, end, kind)
    return marked(node, start, end, kind, value)


def excerpt(node: Node, start: int, end: int) -> Node:
    return text_replaced(text_replaced(node, end, len(node.text), ""), 0, start, "")
