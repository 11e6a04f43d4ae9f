"""PDF with a text layer."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing

from lexapp.messages import tr
from lexapp.readers.source import Prose, Source
from lexapp.text.lines import unwrap

# PDFium puts one of these for a hyphen at the end of a line.
_LINE_END_HYPHEN = re.compile("[\x02\ufffe]\n?")


def read_pdf(source: Source) -> Iterator[Prose]:
    import pypdfium2

    pages = []
    try:
        with closing(pypdfium2.PdfDocument(source.read())) as document:
            properties = document.get_metadata_dict()
            for number in range(len(document)):
                source.report(source.size * number // len(document))
                with closing(document[number]) as page, closing(page.get_textpage()) as layer:
                    text = _LINE_END_HYPHEN.sub("-\n", layer.get_text_range().replace("\r\n", "\n"))
                pages.append([line for line in text.splitlines() if line.strip()])
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise source.error(tr("this PDF is protected by a password. Save a copy without one.")) from error
        raise source.error(tr("this PDF is damaged or incomplete. Copy or save it again.")) from error
    if not any(pages):
        raise source.error(
            tr("this PDF has only pictures of its pages. Run text recognition (OCR) on it first.")
        )
    metadata = {name.lower(): properties.get(name, "") for name in ("Title", "Author")}
    yield Prose(unwrap("\n".join(_body(pages))), source.start(metadata=metadata))


def _body(pages: list[list[str]]) -> Iterator[str]:
    """The lines without page numbers and running heads, which would fall in mid-sentence."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line.strip())

    edges = Counter(edge for lines in pages for edge in set(map(shape, lines[:2] + lines[-2:])))
    for lines in pages:
        for index, line in enumerate(lines):
            at_edge = len(lines) > 2 and (index < 2 or index >= len(lines) - 2)
            running = (
                edges[shape(line)] >= max(3, len(pages) / 3)
                and len(line) < 80
                and not line.rstrip().endswith(".")
            )
            number = index in (0, len(lines) - 1) and shape(line).strip("-–— ") == "0"
            if not number and not (at_edge and running):
                yield line
