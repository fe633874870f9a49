"""Trains the classifiers of sums and of borders, and writes their weights to `src/parser/picture/network/`.

It needs what `train.py` needs, but no photographs:

    python training/train_killer.py target/release/examples/cut_cells
"""

import sys
import tempfile
from multiprocessing import Pool
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor, nn

import cells
import killer_pages
import network
from cells import Cells
from killer_pages import HEAVY, MAX_SUM, NO_SUM, OUTLINE_AFTER, OUTLINE_BEFORE, WALL, Labels
from pages import UNKNOWN
from train import BATCH, SEED, WEIGHTS, shaken, train

PAGES = 7000
SUM_STEPS, BORDER_STEPS = 14000, 5000

# One patch in this many is turned, so that a sum on its side is not taken for another sum.
PATCHES_PER_TURN = 16

# These sums look like a sum when they are upside down, so they are never turned.
SYMMETRIC_SUMS = torch.tensor([1, 6, 8, 9, 11])


def sum_loss(model: nn.Module, patches: Tensor, labels: Tensor) -> Tensor:
    patches = shaken(patches)
    is_turned = (torch.arange(len(labels)) % PATCHES_PER_TURN == 0) & ~torch.isin(labels, SYMMETRIC_SUMS)
    patches[is_turned] = patches[is_turned].rot90(int(torch.randint(1, 4, ())), (2, 3))
    outputs = model(patches.contiguous(memory_format=torch.channels_last))
    return F.cross_entropy(outputs, labels.masked_fill(is_turned, NO_SUM))


def border_loss(model: nn.Module, patches: Tensor, labels: Tensor) -> Tensor:
    """A border may be seen from either side, so half of the patches are mirrored."""
    patches = shaken(patches)
    patches[::2], labels[::2] = patches[::2].flip(3), labels[::2, [WALL, OUTLINE_AFTER, OUTLINE_BEFORE, HEAVY]]
    outputs = model(patches.contiguous(memory_format=torch.channels_last))
    return F.binary_cross_entropy_with_logits(outputs, labels.float())


def chosen(source: Cells, is_chosen: Tensor) -> Cells:
    return Cells(source.patches[is_chosen], source.labels[is_chosen])


def train_sums(cutter: Path, paths: list[Path], labels: list[Labels]) -> nn.Sequential:
    corners = cells.cut(cutter, paths, [page.sums for page in labels], [page.sum_window for page in labels])
    has_sum = corners.labels != NO_SUM
    model = network.build(1 + MAX_SUM).to(memory_format=torch.channels_last)
    # Most corners have no sum, but it is the sums that take long to learn.
    sources = [(chosen(corners, has_sum), BATCH - BATCH // 4), (chosen(corners, ~has_sum), BATCH // 4)]
    train(model, sum_loss, sources, SUM_STEPS)
    return model


def train_borders(cutter: Path, paths: list[Path], labels: list[Labels]) -> nn.Sequential:
    left = cells.cut(cutter, paths, [page.left_borders for page in labels], ["left-border"] * len(paths))
    top = cells.cut(cutter, paths, [page.top_borders for page in labels], ["top-border"] * len(paths))
    model = network.build(left.labels.shape[1]).to(memory_format=torch.channels_last)
    sources = [(chosen(borders, borders.labels[:, WALL] != UNKNOWN), BATCH // 2) for borders in (left, top)]
    train(model, border_loss, sources, BORDER_STEPS)
    return model


def main(cutter: Path) -> None:
    torch.manual_seed(SEED)
    with tempfile.TemporaryDirectory() as folder, Pool() as pool:
        paths = [Path(folder, f"{seed}.jpg") for seed in range(PAGES)]
        labels = pool.starmap(killer_pages.make, enumerate(paths))
        for name, train_model in [("borders.bin", train_borders), ("sums.bin", train_sums)]:
            WEIGHTS.with_name(name).write_bytes(network.export(train_model(cutter, paths, labels)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
