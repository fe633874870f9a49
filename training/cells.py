"""Labelled cells, cut from made-up pictures and from photographs."""

import csv
import subprocess
import tempfile
from multiprocessing import Pool
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

import killer_pages
import pages
from pages import HAND, SYMBOL, UNKNOWN

SIDE = 32


class Cells(NamedTuple):
    """Whole grids, cell after cell."""

    patches: Tensor
    labels: Tensor


def cut(cutter: Path, paths: list[Path], labels: list[np.ndarray], windows: list[str]) -> Cells:
    """Cuts one window from each picture. Leaves out the pictures in which no grid is found."""
    lines = "".join(f"{path}\t{window}\n" for path, window in zip(paths, windows)).encode()
    stream = np.frombuffer(subprocess.check_output([cutter], input=lines), np.int8)
    patches, kept, at = [], [], 0
    for own in labels:
        length = int(stream[at]) * 81 * SIDE * SIDE
        if length:
            patches.append(stream[at + 1 : at + 1 + length])
            kept.append(own)
        at += 1 + length
    print(f"a grid is found in {len(kept)} of {len(paths)} pictures", flush=True)
    return Cells(torch.from_numpy(np.concatenate(patches)).view(-1, 1, SIDE, SIDE), torch.from_numpy(np.concatenate(kept)).long())


def made_up(cutter: Path, count: int) -> Cells:
    with tempfile.TemporaryDirectory() as folder, Pool() as pool:
        paths = [Path(folder, f"{seed}.jpg") for seed in range(count)]
        return cut(cutter, paths, pool.starmap(pages.make, enumerate(paths)), ["cell"] * count)


def made_up_killers(cutter: Path, count: int) -> Cells:
    with tempfile.TemporaryDirectory() as folder, Pool() as pool:
        paths = [Path(folder, f"{seed}.jpg") for seed in range(count)]
        labels = pool.starmap(killer_pages.make, enumerate(paths))
        return cut(cutter, paths, [page.cells for page in labels], ["cell"] * count)


def is_for_training(row: dict[str, str]) -> bool:
    """A quarter of the newspaper's puzzles are kept for testing, with every photograph of each."""
    if row["kind"] == "newspaper":
        return sum(int(cell) for cell in row["givens"] if cell != ".") % 4 != 0
    return row["kind"] == "training" and row["file"].startswith("handtrain")


def label(row: dict[str, str]) -> np.ndarray:
    is_printed = row["kind"] == "newspaper"
    labels = np.zeros((81, 4), np.int16)
    labels[:, SYMBOL] = [int(cell) for cell in row["givens" if is_printed else "with_player"].replace(".", "0")]
    labels[:, HAND] = 0 if is_printed else UNKNOWN
    return labels


def photographed(cutter: Path, folder: Path) -> Cells:
    """The photographs that are for training. Some lie on their sides: `train.righted` turns them."""
    with open(folder / "expected.tsv", newline="") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if is_for_training(row)]
    return cut(cutter, [folder / row["file"] for row in rows], [label(row) for row in rows], ["cell"] * len(rows))
