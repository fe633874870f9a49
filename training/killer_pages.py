"""Made-up pictures of killers and jigsaws in many styles, with labels for their sums and borders.

The digits and sums are random, and do not make a puzzle. Lengths are in cells.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageDraw

import fonts
import handwriting
import layouts
from handwriting import Points
from layouts import CELLS, NO_AREA, SIZE, STEPS, Cell, area_at
from pages import CAGE, HAND, MARKS, SYMBOL, UNKNOWN, Colour, Typeface, blend, capture, tint

PIXELS_PER_CELL = 112
MARGIN = 0.7
SIDE = int((SIZE + 2 * MARGIN) * PIXELS_PER_CELL)

NO_SUM, MAX_SUM = 0, 45

# The columns of a border's label: whether it separates two cages, whether the cell before it and the cell
# after it have an outline along it, and whether it is the heavy line around a box or a region.
WALL, OUTLINE_BEFORE, OUTLINE_AFTER, HEAVY = range(4)

# The corners that a sum may be in, with the column and the row of each.
CORNERS = {"top-left": (0, 0), "top-right": (1, 0), "bottom-left": (0, 1), "bottom-right": (1, 1)}

# The close window of a corner shows a sum that reaches this far into its cell.
CLOSE_REACH = 0.35

# How a cage is shown, and the share of the pages in each style. `centred` is one dashed line on the
# grid line, `shape` is a patch of colour with a gap around it, and `fill` is a colour alone.
CAGE_STYLES = {"dashed": 0.44, "dotted": 0.17, "solid": 0.09, "centred": 0.04, "shape": 0.04, "fill": 0.1, "none": 0.12}


class Labels(NamedTuple):
    """The labels of one page, cell by cell in reading order."""

    cells: NDArray[np.int64]
    sum_window: str
    sums: NDArray[np.int64]
    left_borders: NDArray[np.int64]
    top_borders: NDArray[np.int64]


def pixels(*points: Points) -> list[float]:
    return [float(value) for point in points for value in (point + MARGIN) * PIXELS_PER_CELL]


def origin(cell: Cell) -> Points:
    return np.array([cell[1], cell[0]], np.float64)


class KillerPage:
    """One grid, with a style that holds for all its cells."""

    def __init__(self, rng: Generator) -> None:
        self.rng = rng
        self.is_screen = self.chance(0.7)
        light, dark = tint(rng, 215, 290, 6), tint(rng, -20, 60, 10)
        self.paper, self.ink = (dark, light) if self.is_screen and self.chance(0.28) else (light, dark)
        self.image = Image.new("RGB", (SIDE, SIDE), self.paper)
        self.draw = ImageDraw.Draw(self.image)
        self.style = str(rng.choice(list(CAGE_STYLES), p=list(CAGE_STYLES.values())))
        cages = layouts.grow(rng, rng.uniform(2.2, 5.5))
        share = 0.0 if self.style == "none" else rng.uniform(0.2, 0.9) if self.chance(0.12) else 1.0
        self.cages = layouts.thinned(cages, share, rng)
        is_jigsaw = self.chance(0.8 if self.style == "none" else 0.15)
        self.regions = layouts.grow(rng, 9) if is_jigsaw else layouts.BOXES
        self.inset = 0.0 if self.style == "centred" else rng.triangular(0.035, 0.075, 0.15)
        self.backgrounds = dict.fromkeys(CELLS, self.paper)
        self.face = fonts.pick_printed(rng)
        self.corner = str(rng.choice(list(CORNERS), p=[0.88, 0.04, 0.03, 0.05]))
        self.sum_height = rng.triangular(0.085, 0.16, 0.32)
        self.sum_reach = 0.0

    def chance(self, share: float) -> bool:
        return bool(self.rng.random() < share)

    def colour(self) -> Colour:
        """A colour that stands out from the paper."""
        return blend(tint(self.rng, 70, 180, 80), self.ink, self.rng.uniform(0.1, 0.5))

    def typeface(self, height: float, ink: Colour) -> Typeface:
        return Typeface(fonts.sized(self.face, height * PIXELS_PER_CELL), ink)

    def rectangle(self, first: Points, second: Points, colour: Colour) -> None:
        left, top, right, bottom = map(round, pixels(np.minimum(first, second), np.maximum(first, second)))
        self.draw.rectangle([left, top, max(left, right - 1), max(top, bottom - 1)], fill=colour)

    def paint_backgrounds(self) -> None:
        """Colours the cages or the regions, and highlights some cells as an app does."""
        rng = self.rng
        strength = rng.uniform(0.12, 0.65)
        palette = [blend(self.paper, tint(rng, 110, 200, 70), strength) for _ in range(rng.integers(4, 12))]
        if self.style in ("fill", "shape") or self.chance(0.2):
            areas = self.regions if self.style == "none" else self.cages
            self.backgrounds |= {cell: palette[areas[cell] % len(palette)] for cell in CELLS if areas[cell] != NO_AREA}
        elif self.chance(0.15):
            self.backgrounds |= {cell: palette[0] for cell in CELLS if self.regions[cell] % 2}
        if self.is_screen and self.chance(0.5):
            shade, share = self.colour(), rng.uniform(0.08, 0.35)
            row, column = CELLS[rng.integers(len(CELLS))]
            for cell in CELLS:
                if cell[0] == row or cell[1] == column or self.regions[cell] == self.regions[row, column] or self.chance(0.04):
                    self.backgrounds[cell] = blend(self.backgrounds[cell], shade, share)
        for cell in CELLS:
            self.rectangle(origin(cell), origin(cell) + 1, self.backgrounds[cell])
        if self.style == "shape":
            for cell, start, end, outward in self.outline_sides(0.0):
                self.rectangle(start, end - outward * self.inset, self.paper)

    def draw_grid(self) -> None:
        """Draws the lines between the cells, the heavy ones last."""
        rng = self.rng
        thin = rng.triangular(0.006, 0.014, 0.04)
        heavy = min(max(thin * rng.uniform(1.5, 4), rng.uniform(0.02, 0.06)), 0.13 if self.style == "none" else 0.02 + self.inset)
        heavy_ink = blend(self.colour() if self.chance(0.12) else self.ink, self.paper, rng.triangular(0, 0, 0.45))
        thin_ink = blend(heavy_ink, self.paper, rng.uniform(0.2 if heavy < 1.5 * thin else 0, 0.8))
        for is_heavy, width, ink in [(False, thin, thin_ink), (True, max(heavy, thin), heavy_ink)]:
            for row in range(SIZE + 1):
                for column in range(SIZE + 1):
                    own, start = area_at(self.regions, row, column), origin((row, column))
                    for down, right in [(0, 1), (1, 0)]:
                        is_in_grid = row + down <= SIZE and column + right <= SIZE
                        if is_in_grid and (own != area_at(self.regions, row - right, column - down)) == is_heavy:
                            self.rectangle(start - width / 2, start + [right, down] + width / 2, ink)

    def outline_sides(self, inset: float) -> list[tuple[Cell, Points, Points, Points]]:
        """Each side of a cell along which a cage ends: the cell, both ends of the outline, and its outward direction."""
        sides = []
        for row, column in CELLS:
            cage = self.cages[row, column]
            for down, right in STEPS:
                if cage == NO_AREA or area_at(self.cages, row + down, column + right) == cage:
                    continue
                outward = np.array([right, down], np.float64)
                middle = origin((row, column)) + 0.5 + outward * (0.5 - inset)
                ends = []
                for along_down, along_right in [(-abs(right), -abs(down)), (abs(right), abs(down))]:
                    goes_on = area_at(self.cages, row + along_down, column + along_right) == cage
                    turns_outward = area_at(self.cages, row + along_down + down, column + along_right + right) == cage
                    reach = 0.5 + (-inset if not goes_on else inset if turns_outward else 0)
                    ends.append(middle + reach * np.array([along_right, along_down]))
                sides.append(((row, column), ends[0], ends[1], outward))
        return sides

    def draw_outlines(self) -> None:
        rng = self.rng
        if self.style in ("fill", "shape", "none"):
            return
        width = rng.uniform(0.035, 0.06) if self.style == "centred" else rng.triangular(0.007, 0.016, 0.04)
        dash = width * rng.uniform(0.9, 1.6) if self.style == "dotted" else rng.triangular(0.03, 0.07, 0.2)
        period = dash * rng.uniform(1.7, 3.2) if self.style == "dotted" else dash * rng.uniform(1.3, 2.2)
        fade = rng.triangular(0, 0.1, 0.35 if self.style in ("dotted", "centred") else 0.62)
        inks = [self.colour() if self.chance(0.25) else self.ink] * 5
        if self.chance(0.15):
            inks = [self.colour() for _ in inks]
        elif self.chance(0.2):
            inks[0] = self.colour()
        skips_frame, restarts = self.chance(0.2), self.chance(0.5) and self.style != "centred"
        trim = rng.uniform(0, 0.08) if self.chance(0.2) else 0.0
        for cell, start, end, outward in self.outline_sides(self.inset):
            if skips_frame and not 0 < (origin(cell) + 0.5 + outward) @ np.abs(outward) < SIZE:
                continue
            ink = blend(inks[self.cages[cell] % len(inks)], self.backgrounds[cell], fade)
            along = np.abs(outward[::-1])
            length, across = float((end - start) @ along), outward * width / 2
            if self.style == "solid":
                self.rectangle(start - across, end + across, ink)
                continue
            phase = rng.uniform(0, period) if restarts else float(start @ along) % period
            for position in np.arange(trim - phase, length - trim, period):
                first, last = max(position, trim), min(position + dash, length - trim)
                if first < last:
                    self.rectangle(start + along * first - across, start + along * last + across, ink)

    def draw_sums(self) -> NDArray[np.int64]:
        """Writes a sum in one cell of each cage, and returns the sum in each cell."""
        rng, sums = self.rng, np.full((SIZE, SIZE), NO_SUM)
        ink = blend(self.colour() if self.chance(0.2) else self.ink, self.paper, rng.triangular(0, 0, 0.4))
        face = self.typeface(self.sum_height, ink)
        is_inside = self.chance(0.4) and self.sum_height < 0.26
        gap = self.inset + rng.uniform(0.02, 0.08, 2) if is_inside else rng.uniform(0.025, 0.11) + rng.normal(0, 0.015, 2)
        backing = "none" if is_inside else str(rng.choice(["cell", "paper", "badge", "none"], p=[0.7, 0.13, 0.04, 0.13]))
        padding, is_centred = rng.uniform(0.005, 0.04), self.chance(0.15)
        far = np.array(CORNERS[self.corner])
        for cell in layouts.first_cells(self.cages):
            total = int(rng.integers(1, MAX_SUM + 1) if self.chance(0.5) else rng.integers(3, 25))
            size = np.array([face.font.getlength(str(total)) / PIXELS_PER_CELL, self.sum_height])
            slot = np.array([face.font.getlength("20") / PIXELS_PER_CELL if is_centred else size[0], size[1]])
            offset = np.minimum(gap + slot / 2, 0.55 - slot / 2)
            centre = origin(cell) + np.where(far, 1 - offset, offset)
            self.sum_reach = max(self.sum_reach, float((offset + size / 2).max()))
            if backing != "none":
                first = np.maximum(centre - size / 2 - padding, origin(cell) + 0.02)
                colours = {"cell": self.backgrounds[cell], "paper": self.paper, "badge": ink}
                self.rectangle(first, centre + size / 2 + padding, colours[backing])
            Typeface(face.font, self.paper if backing == "badge" else ink).set(self.draw, str(total), np.array(pixels(centre)))
            if self.chance(0.012):
                self.smudge(centre, size, self.backgrounds[cell])
            sums[cell] = total
        return sums.flatten()

    def smudge(self, centre: Points, size: Points, background: Colour) -> None:
        """Hides some or all of a sum, so that the classifier learns to be unsure of what it cannot see."""
        middle, reach = centre + size * self.rng.normal(0, 0.2, 2), size * self.rng.uniform(0.35, 0.8, 2)
        shape = self.draw.ellipse if self.chance(0.6) else self.draw.rectangle
        shape(pixels(middle - reach, middle + reach), fill=blend(self.ink, background, self.rng.uniform(0, 0.8)))

    def draw_digits(self) -> NDArray[np.int64]:
        """Givens, a player's digits, and pencil marks, which keep clear of the sums. Returns the cells' labels."""
        rng, labels = self.rng, np.zeros((len(CELLS), 4), np.int64)
        filled, marked = (rng.uniform(0.05, 1) if self.chance(share) else 0.0 for share in (0.6, 0.45))
        height, shift = rng.triangular(0.33, 0.48, 0.7), rng.normal([0, 0.03], 0.025)
        faces = [self.typeface(height, self.ink), self.typeface(height, self.colour())]
        pen, pen_width = blend(tint(rng, 20, 70, 25), self.paper, rng.uniform(0, 0.6)), int(rng.integers(2, 6))
        # The marks lie in a rectangle. Most apps leave a strip for the sums.
        is_clear_of_sums = self.style != "none" and self.corner == "top-left" and self.chance(0.8)
        top = min(0.42, self.sum_reach * rng.uniform(0.6, 0.9)) if is_clear_of_sums else rng.uniform(0.04, 0.14)
        left = rng.uniform(0.05, 0.25)
        first, pitch = np.array([left, top]), np.array([rng.uniform(0.85, 0.95) - left, 0.93 - top]) / 3
        mark = self.typeface(pitch[1] * rng.uniform(0.55, 0.85), blend(faces[rng.integers(2)].ink, self.paper, rng.uniform(0, 0.5)))
        are_marks_placed = self.chance(0.75)
        for cell, label in zip(CELLS, labels):
            is_outlined = any(area_at(self.cages, cell[0] + down, cell[1] + right) != self.cages[cell] for down, right in STEPS)
            label[CAGE] = is_outlined and self.cages[cell] != NO_AREA and self.style != "fill"
            digits = np.sort(rng.choice(SIZE, rng.integers(1, 7), replace=False))
            if self.chance(filled):
                digit, centre = int(rng.integers(1, SIZE + 1)), origin(cell) + 0.5 + shift
                label[SYMBOL], label[HAND] = digit, not self.is_screen and self.chance(0.7)
                if not label[HAND]:
                    faces[rng.integers(2)].set(self.draw, str(digit), np.array(pixels(centre)))
                else:
                    place = np.array(pixels(centre + rng.normal(0, 0.055, 2)))
                    handwriting.write(self.draw, digit, place, PIXELS_PER_CELL * rng.uniform(0.4, 0.75), pen_width, pen, rng)
            elif not self.chance(marked):
                continue
            elif not self.is_screen:
                start = origin(cell) + [rng.uniform(0.2, 0.5), rng.uniform(0.25, 0.8)]
                for index, mark_index in enumerate(digits[:3]):
                    place = np.array(pixels(start + [0.2 * index, 0]))
                    handwriting.write(self.draw, int(mark_index) + 1, place, PIXELS_PER_CELL * rng.uniform(0.15, 0.28), pen_width, pen, rng)
            elif are_marks_placed:
                for index in digits:
                    if index > 0 or is_clear_of_sums or self.style == "none":
                        place = origin(cell) + first + pitch * (np.array([index % 3, index // 3]) + 0.5)
                        mark.set(self.draw, str(index + 1), np.array(pixels(place)))
                        label[MARKS] |= 1 << index
            else:
                mark.set(self.draw, "".join(str(index + 1) for index in digits[:5]), np.array(pixels(origin(cell) + 0.52)))
        return labels

    def draw_overlays(self) -> None:
        """The frame around a selected cell, and the diagonals."""
        if self.is_screen and self.chance(0.4):
            start, spread = origin(CELLS[self.rng.integers(len(CELLS))]), self.rng.uniform(-0.01, 0.04)
            box = pixels(start - spread, start + 1 + spread)
            self.draw.rectangle(box, outline=self.colour(), width=int(self.rng.integers(3, 10)))
        if self.chance(0.05):
            ink, width = blend(self.colour(), self.paper, self.rng.uniform(0, 0.6)), int(self.rng.integers(1, 6))
            for ends in ([[0, 0], [SIZE, SIZE]], [[0, SIZE], [SIZE, 0]]):
                self.draw.line(pixels(*np.array(ends, np.float64)), fill=ink, width=width)

    def border_labels(self, down: int, right: int) -> NDArray[np.int64]:
        """The label of the border between each cell and its neighbour this far before it."""
        labels = np.full((len(CELLS), 4), UNKNOWN)
        for label, (row, column) in zip(labels, CELLS):
            if row >= down and column >= right:
                before, after = self.cages[row - down, column - right], self.cages[row, column]
                is_wall = before != after and self.style != "fill"
                label[WALL] = is_wall
                label[OUTLINE_BEFORE] = is_wall and before != NO_AREA
                label[OUTLINE_AFTER] = is_wall and after != NO_AREA
                label[HEAVY] = self.regions[row - down, column - right] != self.regions[row, column]
        return labels

    def save(self, path: Path) -> None:
        """Saves the picture at a size at which a sum is at least four and a half pixels tall."""
        smallest = max(20.0, (4.5 if self.is_screen else 6.0) / self.sum_height)
        side = int((SIZE + 2 * MARGIN) * smallest * (105 / smallest) ** self.rng.random())
        image = capture(self.image, side, self.paper, self.is_screen, self.rng, most_blur=max(0.6, 8 * self.sum_height))
        image.save(path, quality=int(self.rng.integers(45, 100)) if self.chance(0.6) else 98)


def make(seed: int, path: Path) -> Labels:
    """Saves the picture of a seed, and returns its labels."""
    page = KillerPage(np.random.default_rng(seed))
    page.paint_backgrounds()
    for draw_lines in [page.draw_grid, page.draw_outlines][:: 1 if page.chance(0.7) else -1]:
        draw_lines()
    sums = page.draw_sums()
    cells = page.draw_digits()
    cells[:, CAGE] |= sums != NO_SUM
    page.draw_overlays()
    page.save(path)
    is_close = page.sum_reach < CLOSE_REACH and page.chance(0.4)
    return Labels(cells, "close-" * is_close + page.corner, sums, page.border_labels(0, 1), page.border_labels(1, 0))
