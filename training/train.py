"""Trains the classifier of cells, and writes `src/parser/picture/network/cells.bin`.

It needs Python 3.11 or later with torch, numpy and pillow, and Debian's fonts:

    apt-get install $(python training/fonts.py)
    cargo build --release --example cut_cells
    python training/train.py target/release/examples/cut_cells PHOTOS

PHOTOS holds the two sets of photographs that docs/pictures.md credits, and `expected.tsv` with the
columns `file`, `kind` (`newspaper` or `training`), `givens` and `with_player`. The files of the
second set's own training part are named `handtrain-*`. Every random choice is seeded, but another
CPU, or other versions of the fonts and libraries, give slightly different weights.
"""

import sys
from collections.abc import Callable
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor, nn

import cells
import network
from cells import SIDE, Cells
from pages import BLANK, CAGE, HAND, MARKS, OTHER, SYMBOL, UNKNOWN

SEED = 1
PAGES = 5000
BATCH = 256
FIRST_STEPS, LAST_STEPS = 1500, 17000
FULL_INK = 64  # As in examples/cut_cells.rs.

# A photograph is kept if the half-trained model agrees with its labels in this many of its 81 cells.
LEAST_AGREEMENT = 60

# The model's own verdict on handwriting becomes a label if its logit is further than this from 0.
SURE_LOGIT = 2

WEIGHTS = Path(__file__).parent.parent / "src/parser/picture/network/cells.bin"


def shaken(patches: Tensor) -> Tensor:
    """Moved, stretched and dimmed a little, as a frame that is off would leave them."""
    count = len(patches)
    bends = torch.eye(2, 3) + torch.randn(count, 2, 3) * torch.tensor([0.035, 0.035, 0.05])
    places = F.affine_grid(bends, [count, 1, SIDE, SIDE], align_corners=False)
    moved = F.grid_sample(patches / FULL_INK, places, padding_mode="border", align_corners=False)
    return moved * (1 + 0.08 * torch.randn(count, 1, 1, 1))


def masked(losses: Tensor, mask: Tensor) -> Tensor:
    return (losses * mask).sum() / len(losses)


def loss(model: nn.Module, patches: Tensor, labels: Tensor) -> Tensor:
    """A few cells are turned. Of those, only the turn and whether they are blank must be told."""
    turns, patches = torch.zeros(len(patches), dtype=torch.long), shaken(patches)
    for turn in (1, 2, 3):
        patches[turn::20], turns[turn::20] = patches[turn::20].rot90(-turn, (2, 3)), turn
    outputs = model(patches.contiguous(memory_format=torch.channels_last))
    symbol, turn, hand, cage, marks = outputs.split(network.HEADS, 1)
    is_upright, is_blank = turns == 0, labels[:, SYMBOL] == BLANK
    is_digit = ~is_blank & (labels[:, SYMBOL] != OTHER)

    def flag(logits: Tensor, truth: Tensor) -> Tensor:
        return F.binary_cross_entropy_with_logits(logits, truth.float(), reduction="none").sum(1)

    bits = labels[:, MARKS, None] >> torch.arange(9) & 1
    return (
        masked(F.cross_entropy(symbol, labels[:, SYMBOL], reduction="none"), is_upright | is_blank)
        + masked(-symbol.log_softmax(1)[:, 1:].logsumexp(1), ~is_upright & ~is_blank)
        + 0.3 * masked(F.cross_entropy(turn, turns, reduction="none"), is_digit)
        + 0.7 * masked(flag(hand, labels[:, HAND, None]), is_upright & is_digit & (labels[:, HAND] != UNKNOWN))
        + 0.3 * flag(cage, labels[:, CAGE, None]).mean()
        + 0.2 * masked(flag(marks, bits), is_upright & is_blank)
    )


def train(model: nn.Module, loss: Callable[[nn.Module, Tensor, Tensor], Tensor], sources: list[tuple[Cells, int]], steps: int) -> None:
    """Each source comes with the number of cells that it gives to every batch."""
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.02)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps, pct_start=0.1)
    model.train()
    for step in range(steps):
        picks = [(source, torch.randint(len(source.labels), (count,))) for source, count in sources]
        patches = torch.cat([source.patches[nth] for source, nth in picks])
        error = loss(model, patches, torch.cat([source.labels[nth] for source, nth in picks]))
        optimiser.zero_grad()
        error.backward()
        optimiser.step()
        schedule.step()
        if step % 500 == 0:
            print(f"step {step}: loss {error.item():.3f}", flush=True)
    model.eval()


@torch.no_grad()
def righted(model: nn.Module, photos: Cells) -> Cells:
    """Turns each grid so that it agrees with its labels, and labels the handwriting that is beyond doubt."""
    kept: list[Cells] = []
    for patches, labels in zip(photos.patches.split(81), photos.labels.split(81)):
        grid = patches.view(9, 9, SIDE, SIDE)
        turned = [grid.rot90(turn, (0, 1)).rot90(turn, (2, 3)).reshape(patches.shape) for turn in range(4)]
        outputs = [model(it / FULL_INK).split(network.HEADS, 1) for it in turned]
        agreed = [int((it[0].argmax(1) == labels[:, SYMBOL]).sum()) for it in outputs]
        best = agreed.index(max(agreed))
        hand = outputs[best][2][:, 0]
        is_sure = (labels[:, HAND] == UNKNOWN) & (hand.abs() > SURE_LOGIT)
        labels[:, HAND] = torch.where(is_sure, (hand > 0).long(), labels[:, HAND])
        if agreed[best] >= LEAST_AGREEMENT:
            kept.append(Cells(turned[best], labels))
    print(f"{len(kept)} photographs agree with their labels", flush=True)
    return Cells(*map(torch.cat, zip(*kept)))


def main(cutter: Path, folder: Path) -> None:
    torch.manual_seed(SEED)
    made_up, photos = cells.made_up(cutter, PAGES), cells.photographed(cutter, folder)
    model = network.build(sum(network.HEADS)).to(memory_format=torch.channels_last)
    # A first model, from made-up pictures alone, is needed to turn the photographs upright.
    train(model, loss, [(made_up, BATCH)], FIRST_STEPS)
    killers = cells.made_up_killers(cutter, PAGES)
    sources = [(made_up, 5 * BATCH // 8), (killers, BATCH // 4), (righted(model, photos), BATCH // 8)]
    train(model, loss, sources, LAST_STEPS)
    WEIGHTS.write_bytes(network.export(model))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
