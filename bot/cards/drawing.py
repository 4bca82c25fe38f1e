"""What the pictures share: a dark palette, lettering, and a small PNG."""

from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]

GROUND: Colour = (30, 33, 40)
RULED: Colour = (62, 67, 79)
INK: Colour = (240, 242, 245)
FAINT: Colour = (165, 172, 186)
FIRE: Colour = (255, 146, 43)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    path = files("bot.cards").joinpath("fonts/DejaVuSans-Bold.ttf")
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _lettering(words: str, size: int) -> Image.Image:
    font = _font(size)
    mask = Image.new("L", (int(font.getlength(words)) + 2, size * 3 // 2))
    ImageDraw.Draw(mask).text((1, mask.height // 2), words, 255, font, anchor="lm")
    return mask


def write(image: Image.Image, x: float, y: float, words: str, size: int, colour: Colour, align: float = 0.5) -> None:
    """Centred on `y`. `align` is 0 to begin at `x`, and 1 to end there."""
    mask = _lettering(words, size)
    image.paste(colour, (round(x - mask.width * align), round(y - mask.height / 2)), mask)


def png(image: Image.Image) -> bytes:
    """With a palette, a third of the bytes are compressed, and the file is smaller too."""
    out = BytesIO()
    image.quantize(128, Image.Quantize.FASTOCTREE).save(out, "PNG", compress_level=2)
    return out.getvalue()
