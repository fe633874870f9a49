"""Random cages and regions on a 9x9 grid. A layout is an array with a number for each cell's area."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Layout = NDArray[np.int64]
Cell = tuple[int, int]

SIZE = 9
CELLS: list[Cell] = [(row, column) for row in range(SIZE) for column in range(SIZE)]
STEPS: list[Cell] = [(-1, 0), (0, 1), (1, 0), (0, -1)]
NO_AREA = -1
BOXES: Layout = np.arange(SIZE)[:, None] // 3 * 3 + np.arange(SIZE) // 3


def area_at(layout: Layout, row: int, column: int) -> int:
    return int(layout[row, column]) if 0 <= row < SIZE and 0 <= column < SIZE else NO_AREA


def neighbours(cell: Cell) -> Iterator[Cell]:
    for down, right in STEPS:
        if 0 <= cell[0] + down < SIZE and 0 <= cell[1] + right < SIZE:
            yield cell[0] + down, cell[1] + right


def grow(rng: Generator, mean_size: float) -> Layout:
    """Connected areas that cover the grid. None has more than nine cells."""
    layout = np.full((SIZE, SIZE), NO_AREA)
    for area, index in enumerate(rng.permutation(len(CELLS))):
        free = [CELLS[index]] if layout[CELLS[index]] == NO_AREA else []
        for _ in range(min(SIZE, 1 + rng.poisson(mean_size - 1))):
            if free:
                layout[free[rng.integers(len(free))]] = area
                own = [cell for cell in CELLS if layout[cell] == area]
                free = [other for cell in own for other in neighbours(cell) if layout[other] == NO_AREA]
    return layout


def thinned(layout: Layout, share: float, rng: Generator) -> Layout:
    """The layout with only about this share of its areas."""
    is_kept = rng.random(len(CELLS)) < share
    return np.where(is_kept[layout], layout, NO_AREA)


def first_cells(layout: Layout) -> list[Cell]:
    """The first cell of each area, in reading order."""
    areas, indices = np.unique(layout, return_index=True)
    return [CELLS[index] for area, index in zip(areas, indices) if area != NO_AREA]
