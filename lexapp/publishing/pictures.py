"""Pictures made fit to publish: upright, no larger than a page needs, and without the camera's metadata."""

import hashlib
import io
from dataclasses import dataclass
from pathlib import Path

_LONGEST_SIDE = 1400
_DRAWING = b"""#set page(width: auto, height: auto, margin: 0pt, fill: white)
#image(bytes(sys.inputs.svg), format: "svg", width: 300pt)"""


@dataclass(frozen=True)
class Picture:
    content: bytes
    suffix: str
    width: int
    height: int

    @property
    def name(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:20] + self.suffix

    def fitted(self, column: float) -> tuple[float, float]:
        """Its printed width and height in a column of a width, all in millimetres."""
        scale = min(0.85 * column / self.width, min(0.8 * column, 70) / self.height, 25.4 / 96)
        return self.width * scale, self.height * scale


def prepare(path: Path) -> Picture | None:
    """None if the file is not a picture that can be read."""
    import typst
    from PIL import Image, ImageOps

    try:
        content = path.read_bytes()
        if path.suffix.lower() == ".svg":
            inputs = {"svg": content.decode()}
            drawn = typst.Compiler(root=path.parent).compile(
                _DRAWING, format="png", ppi=300, sys_inputs=inputs
            )
            assert isinstance(drawn, bytes)
            content = drawn
        with Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")) as opened:
            photograph = opened.format in ("JPEG", "MPO", "WEBP")
            opened.draft("RGB", (_LONGEST_SIDE, _LONGEST_SIDE))
            upright = (ImageOps.exif_transpose(opened) or opened).convert("RGBA")
    except (OSError, ValueError, SyntaxError, RuntimeError, Image.DecompressionBombError):
        return None
    upright.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    flat = Image.new("RGB", upright.size, "white")
    flat.paste(upright, mask=upright)
    flat.save(out := io.BytesIO(), "JPEG" if photograph else "PNG", quality=88)
    return Picture(out.getvalue(), ".jpg" if photograph else ".png", *flat.size)
