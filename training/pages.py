"""Made-up pictures of grids, on paper and on screens, with a label for each cell."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

import fonts
import handwriting
from handwriting import Points

Colour = tuple[int, ...]

CELL, MARGIN = 64, 48
SIDE = 9 * CELL + 2 * MARGIN

# The columns of a cell's label. MARKS has a bit for each digit.
SYMBOL, HAND, CAGE, MARKS = range(4)
BLANK, OTHER, UNKNOWN = 0, 10, -1

NOT_DIGITS = [*"ACDEFHKMNPRTUVWXYaehkmnx#*+?@%&=<>", "10", "12", "13", "14", "15", "16", "21", "28"]


def blend(first: Colour, second: Colour, share: float) -> Colour:
    return tuple(int(a + (b - a) * share) for a, b in zip(first, second))


def tint(rng: Generator, low: int, high: int, spread: float) -> Colour:
    return tuple(np.clip(rng.uniform(low, high) + rng.normal(0, spread, 3), 0, 255).astype(int).tolist())


@dataclass
class Typeface:
    """A font, and the colour to set it in."""

    font: ImageFont.FreeTypeFont
    ink: Colour

    def set(self, draw: ImageDraw.ImageDraw, text: str, centre: Points) -> None:
        _, top, _, bottom = self.font.getbbox("8", anchor="ms")
        place = (centre[0], centre[1] - (top + bottom) / 2)
        draw.text(place, text, font=self.font, fill=self.ink, anchor="ms")


class Page:
    """One grid, with a style that holds for all its cells."""

    def __init__(self, rng: Generator) -> None:
        self.rng, self.is_screen = rng, rng.random() < 0.4
        is_dark = self.is_screen and rng.random() < 0.3
        light, dark = tint(rng, 205, 270, 7), tint(rng, 0, 60, 10)
        self.paper, self.ink = (dark, light) if is_dark else (light, dark)
        self.image = Image.new("RGB", (SIDE, SIDE), self.paper)
        self.draw = ImageDraw.Draw(self.image)
        face, height = fonts.pick_printed(rng), CELL * rng.triangular(0.33, 0.52, 0.88)
        coloured = blend(self.ink, tint(rng, 80, 170, 70), rng.uniform(0.5, 1))
        self.given = Typeface(fonts.sized(face, height), coloured if rng.random() < 0.15 else self.ink)
        other_face = face if rng.random() < 0.6 else fonts.pick_printed(rng)
        self.placed = Typeface(fonts.sized(other_face, height), coloured)
        small = fonts.sized(other_face, min(0.55 * height, CELL * rng.uniform(0.14, 0.25)))
        self.mark = Typeface(small, blend(self.ink, self.paper, rng.uniform(0, 0.55)))
        self.offset = rng.normal(0, CELL * 0.025, 2)
        self.pen = blend(tint(rng, 20, 70, 25), self.paper, rng.uniform(0, 0.7))
        self.pen_width = int(rng.choice([1, 2, 2, 2, 3, 3, 4]))
        self.hand_face = fonts.pick(fonts.HANDS, rng) if rng.random() < 0.15 else None
        self.are_marks_placed = rng.random() < 0.75
        self.mark_pitch = CELL * rng.uniform(0.26, 0.32)

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def sometimes(self, share: float, most: float) -> float:
        """The share of cells that have some feature: up to `most` on this `share` of the pages, else 0."""
        return self.rng.uniform(0.05, most) if self.chance(share) else 0.0

    def fill(self) -> NDArray[np.int16]:
        """Draws everything, and returns the labels."""
        rng, labels = self.rng, np.zeros((81, 4), np.int16)
        given, played, marked = rng.uniform(0.25, 0.6), self.sometimes(0.5, 1), self.sometimes(0.45, 0.9)
        shaded, strange, caged = self.sometimes(0.45, 0.5), self.sometimes(0.05, 1), self.chance(0.07)
        if not self.is_screen and self.chance(0.4):
            self.show_through()
        shades = [blend(self.paper, tint(rng, 60, 200, 50), rng.uniform(0.15, 0.6)) for _ in range(3)]
        is_round = self.is_screen and self.chance(0.25)
        centres = [MARGIN + CELL * (np.array([nth % 9, nth // 9]) + 0.5) for nth in range(81)]
        for centre in centres:
            if self.chance(shaded):
                self.shade(centre, shades[rng.integers(3)], is_round)
        self.rule()
        for centre, label in zip(centres, labels):
            digit = int(rng.integers(1, 10))
            if caged:
                label[CAGE] = self.cage(centre)
            if self.chance(strange):
                self.given.set(self.draw, str(rng.choice(NOT_DIGITS)), centre)
                label[SYMBOL] = OTHER
            elif self.chance(given / 3 if caged else given):
                self.given.set(self.draw, str(digit), centre + self.offset)
                label[SYMBOL] = digit
            elif self.chance(played):
                self.play(digit, centre)
                label[SYMBOL], label[HAND] = digit, not self.is_screen
            elif self.is_screen and self.chance(marked):
                label[MARKS] = self.set_marks(centre)
            elif not self.is_screen and self.chance(marked):
                self.jot(centre)
        return labels

    def show_through(self) -> None:
        """Faint mirrored print, as from the back of a thin page."""
        back = Image.new("L", self.image.size)
        words = Typeface(fonts.sized(fonts.pick_printed(self.rng), self.rng.uniform(10, 40)), (255,))
        for place in self.rng.uniform(0, SIDE, (120, 2)):
            words.set(ImageDraw.Draw(back), "".join(self.rng.choice([*"123456789aenrst"], self.rng.integers(1, 4))), place)
        faint, blur = self.rng.uniform(0.04, 0.2), ImageFilter.GaussianBlur(self.rng.uniform(0.5, 2))
        self.image.paste(self.ink, mask=ImageOps.mirror(back).filter(blur).point(lambda it: it * faint))

    def shade(self, centre: Points, shade: Colour, is_round: bool) -> None:
        reach = CELL * (self.rng.uniform(0.38, 0.48) if is_round else 0.5)
        box = [*(centre - reach), *(centre + reach)]
        if is_round:
            self.draw.rounded_rectangle(box, reach * self.rng.choice([0.4, 0.98]), fill=shade)
        elif self.is_screen and self.chance(0.15):
            self.draw.rectangle(box, outline=self.placed.ink, width=int(self.rng.integers(3, 8)))
        else:
            self.draw.rectangle(box, fill=shade)

    def rule(self) -> None:
        """Draws the lines of the grid, the heavy ones last."""
        thin = int(self.rng.choice([1, 2, 2, 3, 4]))
        widths = [thin + int(self.rng.integers(0, 6)), thin]
        inks = [blend(self.ink, self.paper, self.rng.uniform(0, most)) for most in (0.3, 0.75)]
        for nth in sorted(range(10), key=lambda it: it % 3 == 0):
            at, ink, width = MARGIN + nth * CELL, inks[nth % 3 > 0], widths[nth % 3 > 0]
            self.draw.line([at, MARGIN, at, SIDE - MARGIN], fill=ink, width=width)
            self.draw.line([MARGIN, at, SIDE - MARGIN, at], fill=ink, width=width)

    def cage(self, centre: Points) -> bool:
        """Dashes inside some sides of a cell, and perhaps a sum. Says whether it drew either."""
        reach, dash = CELL * self.rng.uniform(0.38, 0.44), self.rng.uniform(2, 6)
        corners = centre + reach * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
        sides = [side for side in zip(corners, corners[1:]) if self.chance(0.65)]
        for start, end in sides:
            for first, last in np.linspace(start, end, 2 * int(reach / dash)).reshape(-1, 2, 2):
                self.draw.line([*first, *last], fill=self.mark.ink, width=1 + self.pen_width // 3)
        if sides and self.chance(0.4):
            self.draw.rectangle([*(corners[0] - 2), *(corners[0] + 15)], fill=self.paper)
            self.mark.set(self.draw, str(self.rng.integers(3, 36)), corners[0] + [8, 5])
        return bool(sides)

    def play(self, digit: int, centre: Points) -> None:
        if self.is_screen:
            return self.placed.set(self.draw, str(digit), centre + self.offset)
        if self.chance(0.1):
            self.jot(centre, most=2)
        self.write(digit, centre + self.rng.normal(0, CELL * 0.055, 2), CELL * self.rng.uniform(0.45, 0.85))

    def write(self, digit: int, centre: Points, height: float) -> None:
        if self.hand_face:
            Typeface(fonts.sized(self.hand_face, height), self.pen).set(self.draw, str(digit), centre)
        else:
            handwriting.write(self.draw, digit, centre, height, self.pen_width, self.pen, self.rng)

    def jot(self, centre: Points, most: int = 4) -> None:
        """Small digits by hand, along the top or the bottom. They are not meant to be read."""
        start = centre + CELL * np.array([self.rng.uniform(-0.35, -0.1), self.rng.choice([-0.3, -0.3, -0.2, 0.3])])
        for nth in range(self.rng.integers(1, most)):
            self.write(int(self.rng.integers(1, 10)), start + [nth * CELL * 0.22, 0], CELL * self.rng.uniform(0.18, 0.3))

    def set_marks(self, centre: Points) -> int:
        """Pencil marks, each in its own place or all in a row. Only the first kind is to be read."""
        count = self.rng.choice([1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 9] if self.are_marks_placed else [1, 2, 2, 3, 4])
        marks = sorted(self.rng.choice(9, count, replace=False).tolist())
        if self.are_marks_placed:
            for mark in marks:
                self.mark.set(self.draw, str(mark + 1), centre + self.mark_pitch * (np.array([mark % 3, mark // 3]) - 1))
            return sum(1 << mark for mark in marks)
        shift = [0, self.rng.choice([0, -self.mark_pitch])]
        self.mark.set(self.draw, "".join(str(mark + 1) for mark in marks), centre + shift)
        return 0

    def save(self, path: Path) -> None:
        side = int(SIDE * self.rng.uniform(0.3, 1))
        capture(self.image, side, self.paper, self.is_screen, self.rng).save(path, quality=int(self.rng.integers(45, 100)))


def capture(image: Image.Image, side: int, paper: Colour, is_screen: bool, rng: Generator, most_blur: float = 3.2) -> Image.Image:
    """A square page as a camera or a screenshot would have it, with this many pixels along its side."""
    if is_screen:
        return image.resize((side, side), Image.Resampling.LANCZOS)
    scale = image.width / SIDE
    corners = scale * (np.array([0, 0, 0, SIDE, SIDE, SIDE, SIDE, 0]) + rng.normal(0, 14, 8))
    image = image.transform(image.size, Image.Transform.QUAD, corners.tolist(), Image.Resampling.BILINEAR, fillcolor=paper)
    image = image.filter(ImageFilter.GaussianBlur(scale * rng.triangular(0, 0.5, most_blur)))
    image = image.resize((side, side), Image.Resampling.LANCZOS)
    blotches = Image.fromarray(rng.uniform(rng.triangular(0.55, 0.95, 1), 1, (rng.integers(2, 12),) * 2).astype(np.float32))
    light = np.asarray(blotches.resize(image.size, Image.Resampling.BICUBIC))[..., None]
    pixels = (np.asarray(image) * rng.uniform(0.3, 0.9) + rng.uniform(10, 50)) * light
    pixels += rng.normal(0, rng.uniform(0, 4), (side, side, 1))
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def make(seed: int, path: Path) -> NDArray[np.int16]:
    """Saves the picture of a seed, and returns its labels."""
    page = Page(np.random.default_rng(seed))
    labels = page.fill()
    page.save(path)
    return labels
