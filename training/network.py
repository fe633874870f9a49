"""The layers that all the classifiers have. `src/parser/picture/network/layers.rs` runs the same layers."""

import torch
from torch import Tensor, nn

CHANNELS = [1, 16, 32, 48, 64]
HIDDEN = 80

# The outputs for a cell: a blank, a digit or something else; the quarter turns; by hand; in a cage; nine marks.
HEADS = [11, 4, 1, 1, 9]


def build(outputs: int) -> nn.Sequential:
    layers: list[nn.Module] = []
    for before, after in zip(CHANNELS, CHANNELS[1:]):
        layers += [nn.Conv2d(before, after, 3, padding=1, bias=False)]
        layers += [nn.MaxPool2d(2)] if after != CHANNELS[-1] else []
        layers += [nn.BatchNorm2d(after), nn.ReLU()]
    dense = [nn.Dropout(0.1), nn.Linear(16 * CHANNELS[-1], HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, outputs)]
    return nn.Sequential(*layers, nn.Flatten(), *dense)


@torch.no_grad()
def export(network: nn.Sequential) -> bytes:
    """Each layer's biases and then its weights, as little-endian bfloat16, with the output channel last."""
    convolutions = [it for it in network if isinstance(it, nn.Conv2d)]
    norms = [it for it in network if isinstance(it, nn.BatchNorm2d)]
    hidden, last = [it for it in network if isinstance(it, nn.Linear)]
    parts: list[Tensor] = []
    for convolution, norm in zip(convolutions, norms):
        gain = norm.weight / (norm.running_var + norm.eps).sqrt()
        assert (gain > 0).all(), "only a positive gain can be applied before the pooling"
        parts += [norm.bias - gain * norm.running_mean, convolution.weight.permute(2, 3, 1, 0) * gain]
    parts += [hidden.bias, hidden.weight.reshape(HIDDEN, -1, 4, 4).permute(2, 3, 1, 0), last.bias, last.weight.T]
    numbers = torch.cat([part.flatten() for part in parts]).to(torch.bfloat16)
    return numbers.view(torch.int16).numpy().astype("<i2").tobytes()
